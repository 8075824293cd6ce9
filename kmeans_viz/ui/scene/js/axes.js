// Axis names and ticks, along whichever edges face the viewer.
import { apart, clamp } from "./maths.js";

const TICK_GAP = 12;
const LINE_HEIGHT = 14;
const SHORTEST_EDGE = 40;

export function drawAxes(pen, { axes, theme }, camera) {
  const used = axes.filter(Boolean).length;
  const taken = [];
  pen.save();
  pen.fillStyle = pen.strokeStyle = theme.label;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.lineWidth = 1;
  axes.forEach((axis, index) => {
    if (!axis) return;
    const edge = edgeFor(index, used, camera);
    const at = (value, place = edge) => camera.project(place.with(index, value));
    if (used < 3) {
      // Flat data gets a sheet of graph paper, or a ruler, through the middle of the cube.
      line(pen, at(0), at(1), 0.6);
      for (const value of used === 2 ? [...axis.ticks.map(([tick]) => tick), 0, 1] : []) {
        line(pen, at(value), at(value, edge.with(1 - index, 1 - edge[1 - index])), 0.14);
      }
    }
    if (apart(at(0), at(1)) > SHORTEST_EDGE) label(pen, axis, at, camera, theme.font, taken);
  });
  pen.restore();
}

/** A place on the edge that carries axis `index`, when `used` axes have data. */
function edgeFor(index, used, camera) {
  if (used === 1) return [0, 0.5, 0.5];
  const depths = used === 2 ? [0.5] : [0, 1];
  const feet = [0, 1].flatMap((x) => depths.map((z) => [x, 0, z]));
  const rank = (foot) => {
    const { x, y } = camera.project(foot.with(index, 0.5));
    return index === 1 ? x : -y;
  };
  return feet.reduce((best, foot) => (rank(foot) < rank(best) ? foot : best));
}

function line(pen, from, to, alpha) {
  pen.globalAlpha = alpha;
  pen.stroke(new Path2D(`M${from.x} ${from.y}L${to.x} ${to.y}`));
  pen.globalAlpha = 1;
}

/** Write an axis's ticks where they overlap none `taken`, and its name beyond them. */
function label(pen, { name, ticks }, at, camera, font, taken) {
  const [start, middle, end] = [at(0), at(0.5), at(1)];
  const length = apart(start, end);
  const across = { x: (start.y - end.y) / length, y: (end.x - start.x) / length };
  // Outwards from the cube, or downwards for a ruler through its middle.
  const side =
    across.x * (middle.x - camera.middle.x) + across.y * (middle.y - camera.middle.y + 1);
  const out = (from, pixels) => ({
    x: from.x + across.x * pixels * Math.sign(side),
    y: from.y + across.y * pixels * Math.sign(side),
  });

  pen.font = `11px ${font}`;
  let clearance = 0;
  for (const [value, text] of ticks) {
    const { width } = pen.measureText(text);
    const extent = Math.abs(across.x) * width + Math.abs(across.y) * LINE_HEIGHT;
    const box = { ...out(at(value), TICK_GAP - 2 + extent / 2), width };
    box.x = keepInside(box.x, width / 2 + 2 + (name.length > 1 ? LINE_HEIGHT : 0), camera);
    const overlaps = (other) =>
      Math.abs(other.x - box.x) < (other.width + width) / 2 + 4 &&
      Math.abs(other.y - box.y) < LINE_HEIGHT;
    if (taken.some(overlaps)) continue;
    taken.push(box);
    clearance = Math.max(clearance, extent);
    line(pen, at(value), out(at(value), 5), 0.7);
    pen.fillText(text, box.x, box.y);
  }

  const symbol = name.length === 1;
  const place = out(middle, TICK_GAP + clearance + LINE_HEIGHT - 3);
  const slope = Math.atan((end.y - start.y) / (end.x - start.x));
  pen.save();
  pen.font = `${symbol ? "italic 15px" : "600 12px"} ${font}`;
  pen.translate(keepInside(place.x, LINE_HEIGHT / 2, camera), place.y);
  // A name runs along its edge, and upwards where that is steep.
  if (!symbol) pen.rotate(slope > 1.3 ? slope - Math.PI : slope);
  pen.fillText(shortened(pen, name, Math.max(length, 120)), 0, 0);
  pen.restore();
}

/** On a narrow screen labels would be cut off. They leave it only if the user sends them off. */
function keepInside(x, margin, camera) {
  return camera.fits ? clamp(x, margin, camera.width - margin) : x;
}

function shortened(pen, text, room) {
  const { width } = pen.measureText(text);
  const letters = [...text];
  return width <= room
    ? text
    : `${letters.slice(0, (letters.length * room) / width - 1).join("")}…`;
}
