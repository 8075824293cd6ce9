// Precedes every shader. Lengths on screen are in device pixels.
precision highp float;

uniform mat4 projectionMatrix;
uniform mat4 viewMatrix;
uniform vec2 viewport;
// Pixels across a unit length, one unit from the camera.
uniform float focal;
uniform float pixelRatio;
uniform sampler2D markers;

const float POINT_TILE = 0.0;
const float ROD_TILE = 2.0;
const float JOINT_TILE = 3.0;
const float TILES = 4.0;
const float TILE_PIXELS = 128.0;

vec4 project(vec3 place) {
  return projectionMatrix * (viewMatrix * vec4(place, 1.0));
}

vec4 nudge(vec4 clip, vec2 pixels) {
  return clip + vec4(2.0 * pixels / viewport * clip.w, 0.0, 0.0);
}

// The mipmap that suits a marker of this radius, erring on the sharp side.
float detailFor(float radius) {
  return clamp(log2(0.5 * TILE_PIXELS * FILL / radius) - 0.6, 0.0, 4.0);
}

// A baked marker in `colour`, at a place measured in its radii. Alpha is its coverage.
vec4 marker(float tile, vec2 at, float detail, vec3 colour) {
  vec2 uv = 0.5 + 0.5 * clamp(at * FILL, -0.9, 0.9);
  vec3 baked = textureLod(markers, vec2((tile + uv.x) / TILES, uv.y), detail).rgb;
  vec2 light = baked.rg / max(baked.b, 0.01);
  return vec4(colour * (0.22 + 0.86 * light.x) + light.y, baked.b);
}
