uniform vec3 ink;

#ifdef QUADS
in vec2 corner;
#endif
flat in vec3 colour;
flat in vec4 shape;
out vec4 pixel;

void main() {
#ifndef QUADS
  vec2 corner = (gl_PointCoord - 0.5) * vec2(2.0, -2.0);
#endif
  vec2 at = corner * shape.x;
  pixel = marker(POINT_TILE, at, shape.z, colour);
  if (shape.w > 0.0) {
    float offRing = abs((length(at) - 1.0) * shape.y - 1.4 * pixelRatio);
    float ring = shape.w * clamp(0.7 * pixelRatio + 0.5 - offRing, 0.0, 1.0);
    float alpha = max(pixel.a, ring);
    pixel = vec4(mix(pixel.rgb, ink, ring / max(alpha, 0.01)), alpha);
  }
  if (pixel.a < 0.2) discard;
}
