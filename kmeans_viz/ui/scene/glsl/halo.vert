// An influence sphere on a quad that faces the camera, or a cluster's shadow flat on the bench.
in vec3 position;
// A corner of the quad, the radius, and 1 for a shadow.
in vec4 form;
in vec4 tint;

out vec2 at;
flat out vec4 colour;
flat out float shadow;

void main() {
  at = form.xy;
  colour = tint;
  shadow = form.w;
  if (shadow > 0.0) {
    vec2 onBench = clamp(position.xz + at * form.z, 0.5 - HALF + CORNER, 0.5 + HALF - CORNER);
    at = (onBench - position.xz) / form.z;
    gl_Position = project(vec3(onBench.x, TOP, onBench.y));
  } else {
    vec4 clip = project(position);
    gl_Position = nudge(clip, at * form.z * focal / clip.w);
  }
}
