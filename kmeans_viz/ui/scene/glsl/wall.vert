// Walls come as fans of triangles, each of which starts at its wall's middle.
in vec3 position;
in vec4 tint;

out float inwards;
flat out vec4 colour;

void main() {
  inwards = gl_VertexID % 3 == 0 ? 1.0 : 0.0;
  colour = tint;
  gl_Position = project(position);
}
