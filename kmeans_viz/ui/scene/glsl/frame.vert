// A rod is a ribbon from `position` to `end` that faces the camera. A joint has no length.
in vec3 position;
in vec3 end;
in vec2 corner;

out vec2 at;
flat out float tile;
flat out float detail;

void main() {
  bool joint = position == end;
  vec4 first = project(position);
  vec4 last = project(end);
  vec4 clip = corner.y < 0.0 ? first : last;
  float radius = max((joint ? JOINT : ROD) * focal / clip.w, 0.6);
  float reach = radius + 1.0;
  vec2 along = normalize((last.xy / last.w - first.xy / first.w) * viewport + 1e-6);

  gl_Position = nudge(clip, reach * (joint ? corner : corner.x * vec2(along.y, -along.x)));
  if (joint) gl_Position.z -= 0.015;
  at = reach / radius * vec2(corner.x, joint ? corner.y : 0.0);
  tile = joint ? JOINT_TILE : ROD_TILE;
  detail = detailFor(radius);
}
