in vec3 position;
in vec2 uv;

out vec3 place;
out vec2 bakedAt;

void main() {
  place = position;
  bakedAt = uv;
  gl_Position = project(position);
}
