uniform vec4 frameColour;

in vec2 at;
flat in float tile;
flat in float detail;
out vec4 pixel;

void main() {
  // A rod is too thin for the baked coverage to give a smooth edge.
  float radii = length(at);
  float coverage = clamp(0.5 + (1.0 - radii) / length(vec2(dFdx(at.x), dFdy(at.x))), 0.0, 1.0);
  if (coverage < 0.03) discard;
  vec3 colour = marker(tile, 0.8 * at / max(radii, 1.0), detail, frameColour.rgb).rgb;
  pixel = vec4(colour, coverage * frameColour.a);
}
