uniform sampler2D benchLight;
uniform vec3 benchColour;
uniform vec3 gridColour;
uniform vec3 cameraPosition;

in vec3 place;
in vec2 bakedAt;
out vec4 pixel;

const float SQUARES = 10.0;
const float SIDE_SHADE = 0.8;

void main() {
  vec3 slope = fwidth(place);
  vec2 offLine = abs(place.xz - clamp(round(place.xz * SQUARES) / SQUARES, 0.0, 1.0)) / slope.xz;
  vec2 fromMiddle = place.xz - 0.5;
  vec2 pastCore = max(abs(fromMiddle) - (HALF - CORNER), 0.0);
  float inset = CORNER - length(pastCore);
  float inside = min(inset / max(fwidth(inset), 1e-6), 1.0);
  float light = 0.45 + 0.6 * textureLod(benchLight, bakedAt, 0.0).r;

  if (place.y < TOP - 1e-5) {
    pixel = vec4(benchColour * light, min((place.y - BOTTOM) / slope.y, 1.0));
    return;
  }
  bool underCube = max(abs(fromMiddle.x), abs(fromMiddle.y)) < 0.501;
  float line = underCube ? max(1.0 - min(offLine.x, offLine.y) / pixelRatio, 0.0) : 0.0;
  vec3 colour = mix(benchColour, gridColour, line) * light;
  // The rim blends into the side where that shows, and otherwise into the background.
  bool sideShows = dot(pastCore * sign(fromMiddle), cameraPosition.xz - place.xz) > 0.0;
  pixel = sideShows ? vec4(colour * mix(SIDE_SHADE, 1.0, inside), 1.0) : vec4(colour, inside);
}
