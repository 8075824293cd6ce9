// A point is a sphere drawn on a quad that faces the camera, or on a GL point.
// The alpha of its colours is its emphasis: 0 set aside, 1/2 plain, 1 ringed.
uniform float progress;
uniform float pointRadius;
uniform float cameraDistance;

#ifdef QUADS
// An instance is a batch of quads, one row of the tables, since software renderers spend far
// longer on starting an instance than on drawing a quad. z is the quad's place in its batch.
in vec3 position;
uniform highp sampler2D centreTable;
uniform sampler2D beforeTable;
uniform sampler2D afterTable;
out vec2 corner;
#else
in vec3 position;
in vec4 before;
in vec4 after;
#endif

flat out vec3 colour;
// The sprite's half width in radii, the radius, the mipmap, and the ring's strength.
flat out vec4 shape;

void main() {
#ifdef QUADS
  ivec2 cell = ivec2(position.z, gl_InstanceID);
  vec3 centre = texelFetch(centreTable, cell, 0).xyz;
  vec4 before = texelFetch(beforeTable, cell, 0);
  vec4 after = texelFetch(afterTable, cell, 0);
#else
  vec3 centre = position;
#endif
  vec4 look = mix(before, after, progress);
  float presence = min(2.0 * look.a, 1.0);
  float ring = max(2.0 * look.a - 1.01, 0.0);

  vec4 clip = project(centre);
  float radius = max(pointRadius * focal / clip.w * mix(0.55, 1.0, presence), 0.9);
  radius = mix(radius, max(radius, 2.0 * pixelRatio), ring);
  float reach = radius + 0.4 + (ring > 0.0 ? 2.6 * pixelRatio : 0.0);
  // Points set aside go behind all others, and far ones are a little darker.
  if (after.a == 0.0) clip.z = mix(clip.z, clip.w, 0.98);
  colour = look.rgb * (1.0 - 0.22 * max(clip.w - cameraDistance + 0.2, 0.0));
  shape = vec4(reach / radius, radius, detailFor(radius), ring);

#ifdef QUADS
  corner = position.xy;
  // The last batch is padded with places far outside the cube.
  gl_Position = centre.x < -99.0 ? vec4(2.0, 2.0, 2.0, 1.0) : nudge(clip, corner * reach);
#else
  gl_Position = clip;
  gl_PointSize = 2.0 * reach;
#endif
}
