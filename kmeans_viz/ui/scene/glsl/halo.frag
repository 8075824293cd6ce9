in vec2 at;
flat in vec4 colour;
flat in float shadow;
out vec4 pixel;

void main() {
  float squared = dot(at, at);
  float edge = clamp((1.0 - squared) / fwidth(squared), 0.0, 1.0);
  float rim = 0.1 + 0.9 * squared * squared * squared;
  float blur = (1.0 - squared) * (1.0 - squared);
  pixel = vec4(colour.rgb, colour.a * edge * (shadow > 0.0 ? blur : rim));
}
