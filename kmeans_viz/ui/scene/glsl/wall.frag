in float inwards;
flat in vec4 colour;
out vec4 pixel;

void main() {
  float fromEdge = inwards / length(vec2(dFdx(inwards), dFdy(inwards))) / pixelRatio;
  float outline = max(1.0 - abs(fromEdge - 1.0), 0.0);
  pixel = vec4(colour.rgb, colour.a * (0.13 * min(fromEdge, 1.0) + 0.6 * outline));
}
