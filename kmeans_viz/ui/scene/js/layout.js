import { DISTANCE } from "./camera.js";
import { apart, clamp } from "./maths.js";

// Markers this many half heights apart leave each other's numbers readable.
const SPACING = 1.25;
const ROUNDS = 12;

export const isCrowded = (centroids) => centroids.length > 16;

/**
 * The centroids from the furthest to the nearest, each with its marker's `x`, `y` and half height
 * `size`. A marker is at its centroid's `anchor` on screen, unless it would hide another's number.
 */
export function placeMarkers({ centroids, held }, camera) {
  const usual = clamp(camera.focal / camera.zoom / 68, 13, 19) * (isCrowded(centroids) ? 0.86 : 1);
  const markers = centroids
    .map((centroid) => {
      const anchor = camera.project(centroid.place);
      const size = usual * clamp(DISTANCE / anchor.depth, 0.8, 1.2) ** 0.5;
      return { ...centroid, ...anchor, anchor, size };
    })
    .filter(({ depth }) => depth > 0.1);
  const free = markers.filter(({ index }) => index !== held?.index);
  for (let round = 0; round < ROUNDS; round++) {
    for (let i = 0; i < free.length; i++) {
      for (let j = 0; j < i; j++) pushApart(free[i], free[j], SPACING * usual);
    }
  }
  return markers.sort((a, b) => b.depth - a.depth);
}

function pushApart(a, b, spacing) {
  const gap = apart(a, b);
  if (gap >= spacing) return;
  const angle = gap > 0 ? Math.atan2(a.y - b.y, a.x - b.x) : a.index;
  const [x, y] = [Math.cos(angle), Math.sin(angle)].map((share) => (share * (spacing - gap)) / 2);
  Object.assign(a, { x: a.x + x, y: a.y + y });
  Object.assign(b, { x: b.x - x, y: b.y - y });
}
