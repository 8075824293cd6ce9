// Mouse, pen and touch. One pointer orbits or drags a centroid; two zoom and shift.
import { apart, clamp } from "./maths.js";

const RADIANS_PER_PIXEL = 0.007;
const WHEEL_LINE_PIXELS = 30;
// How far a press may stray and still be a click, and may miss a centroid and still take it.
const slackFor = (event) => (event.pointerType === "touch" ? 10 : 3);

export function listenToPointers(canvas, hands, signal) {
  const pointers = new Map();
  /** The gesture under way: where it began, the marker under it, and whether it has moved. */
  let press = null;

  const on = (type, handle) => canvas.addEventListener(type, handle, { signal, passive: false });
  const placeOf = (event) => {
    const { left, top } = canvas.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  };

  function hover(event) {
    const at = placeOf(event);
    const marker = hands.markerAt(at, slackFor(event));
    const point = marker ? null : hands.pointAt(at);
    canvas.dataset.over = marker ? "centroid" : point === null ? "" : "point";
    hands.hover(point);
    return point;
  }

  /** Zoom, and keep what is at `focus` in its place. */
  function zoomAt(focus, zoom) {
    const { camera } = hands;
    const before = { ...camera.middle, zoom: camera.zoom };
    hands.moveCamera({ zoom });
    const grown = camera.zoom / before.zoom;
    // Zooming out heads back to the middle, so the cube is never left at the side.
    const to = grown > 1 ? focus : { x: camera.width / 2, y: camera.height / 2 };
    hands.moveCamera({
      right: to.x + (before.x - to.x) * grown - camera.middle.x,
      down: to.y + (before.y - to.y) * grown - camera.middle.y,
    });
  }

  on("pointerdown", (event) => {
    const at = placeOf(event);
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, at);
    const shifts = event.button !== 0 || event.shiftKey;
    if (pointers.size === 1) {
      press = { at, shifts, marker: shifts ? null : hands.markerAt(at, slackFor(event)) };
    } else {
      if (press.marker) hands.letGo();
      press = { moved: true };
    }
  });

  on("pointermove", (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return event.buttons || hover(event);
    const at = placeOf(event);
    press.moved ||= apart(at, press.at) > slackFor(event);
    if (!press.moved) return;
    pointers.set(event.pointerId, at);
    const [right, down] = [at.x - last.x, at.y - last.y];
    const other = [...pointers.values()].find((place) => place !== at);
    if (other) {
      const between = { x: (at.x + other.x) / 2, y: (at.y + other.y) / 2 };
      hands.moveCamera({ right: right / 2, down: down / 2 });
      zoomAt(between, Math.max(apart(at, other), 1) / Math.max(apart(last, other), 1));
    } else if (press.marker) {
      const { marker } = press;
      hands.carry(marker, { x: marker.x + at.x - press.at.x, y: marker.y + at.y - press.at.y });
    } else if (press.shifts) {
      hands.moveCamera({ right, down });
    } else {
      hands.moveCamera({ turn: -right * RADIANS_PER_PIXEL, tilt: down * RADIANS_PER_PIXEL });
    }
  });

  on("pointerup", (event) => {
    if (!pointers.delete(event.pointerId) || press.shifts) return;
    if (press.moved) return press.marker && hands.drop();
    if (press.marker) return hands.send("centroid", { index: press.marker.index });
    const index = hover(event);
    hands.send(index === null ? "background" : "point", { index });
  });

  on("pointercancel", (event) => {
    if (pointers.delete(event.pointerId) && press.marker) hands.letGo();
  });

  // A finger leaves as it lifts, and the tooltip of its tap should stay.
  on("pointerleave", (event) => event.pointerType === "touch" || hands.hover(null));

  on("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? WHEEL_LINE_PIXELS : 1);
    // A pinch on a trackpad comes as small turns of the wheel with Ctrl.
    zoomAt(placeOf(event), Math.exp(-clamp(pixels * (event.ctrlKey ? 0.01 : 0.0015), -0.7, 0.7)));
  });

  on("dblclick", () => canvas.dataset.over || hands.moveCamera(null));

  on("contextmenu", (event) => {
    event.preventDefault();
    event.stopPropagation();
  });
}
