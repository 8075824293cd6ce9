import { placeMarkers } from "./layout.js";
import { apart, clamp } from "./maths.js";

// Python hears of the camera, and of the point under the pointer, once each has been still this long.
const CAMERA_MS = 100;
const HOVER_MS = 30;
// A dropped centroid waits this long for Python to accept its place, and then goes back.
const DROP_MS = 3000;
const TOOLTIP_GAP = 14;

/** What the user can do to the scene, by whichever device. */
export class Hands {
  #timers = {};

  constructor({ picture, camera, painter, tooltip, send }, signal) {
    Object.assign(this, { picture, camera, painter, tooltip, send });
    signal.addEventListener("abort", () => Object.values(this.#timers).map(clearTimeout));
  }

  /** Move the camera as `Camera.move` does, or with null take it home. */
  moveCamera(change) {
    if (change) this.camera.move(change);
    else this.camera.set({ pose: null });
    this.hover(null);
    this.painter.redraw({ byHand: true });
    this.#later("camera", CAMERA_MS, () => this.send("camera", { camera: this.camera.pose }));
  }

  /** The nearest marker within `slack` pixels of a screen position. */
  markerAt(pointer, slack) {
    const markers = placeMarkers(this.picture, this.camera);
    const covers = ({ x, y, size }) => Math.abs(x - pointer.x) + Math.abs(y - pointer.y) <= size;
    const near = markers.filter((marker) => apart(marker, pointer) <= 0.7 * marker.size + slack);
    return (
      markers.findLast(covers) ?? near.sort((a, b) => apart(a, pointer) - apart(b, pointer))[0]
    );
  }

  pointAt(pointer) {
    return this.picture.cloud.sight(this.camera, this.picture.table).pick(pointer);
  }

  /** Carry a centroid to a screen position: across the view, or along flat data's own plane. */
  carry({ index, place }, pointer) {
    const { camera, picture } = this;
    const onSheet = camera.flat && Math.abs(camera.forward[2]) > 0.2;
    const reached = camera.unproject(pointer, place, onSheet ? [0, 0, 1] : camera.forward);
    picture.held = { index, place: picture.confine(reached) };
    this.hover(null);
    this.painter.redraw({ byHand: true });
  }

  drop() {
    const { held } = this.picture;
    if (!held) return;
    held.dropped = true;
    this.send("dragged", { index: held.index, position: held.place });
    this.#later("drop", DROP_MS, () => this.picture.held === held && this.letGo());
  }

  /** Put a carried centroid back. */
  letGo() {
    this.picture.held = null;
    this.painter.redraw();
  }

  /** Mark the point `index` and ask for its description; null for none. */
  hover(index) {
    if (index === this.picture.hovered) return;
    this.picture.hovered = index;
    this.tooltip.replaceChildren();
    this.painter.redrawOverlay();
    this.#later("hover", HOVER_MS, () => index === null || this.send("hovered", { index }));
  }

  describe({ index, title, fields }) {
    const { tooltip, picture, camera } = this;
    if (index !== picture.hovered) return;
    const element = (tag, textContent) =>
      Object.assign(document.createElement(tag), { textContent });
    tooltip.replaceChildren(
      element("strong", title),
      ...fields.flat().map((text) => element("span", text)),
    );
    const { x, y } = camera.project(picture.cloud.place(index));
    const { offsetWidth: width, offsetHeight: height } = tooltip;
    const left = x + TOOLTIP_GAP + width < camera.width ? x + TOOLTIP_GAP : x - TOOLTIP_GAP - width;
    tooltip.style.left = `${Math.max(left, 0)}px`;
    tooltip.style.top = `${clamp(y - height / 2, 0, camera.height - height)}px`;
  }

  #later(name, milliseconds, action) {
    clearTimeout(this.#timers[name]);
    this.#timers[name] = setTimeout(action, milliseconds);
  }
}
