import { along, clamp, dot } from "./maths.js";

// Zooming changes the focal length, so the camera never enters the cube.
export const DISTANCE = 3;
const NEAR = 1;
const FAR = 6;
// The cube's bounding sphere, as the tangent of the angle that its radius fills.
const BOUNDS = Math.tan(Math.asin(Math.sqrt(3) / 2 / DISTANCE));
// The page lays its caption and its buttons over these many pixels.
const TOP = 70;
const BOTTOM = 80;

const HOME = [1.05, 0.4, 1, 0, 0];
// The first of a table's columns or principal components matters most, so it runs across the view.
const HOME_FOR_COLUMNS = [0.5, 0.4, 1, 0, 0];
const HOME_FOR_FLAT_DATA = [0, 0.1, 1.22, 0, 0];

/** An orbit round the cube's middle. Screen places are CSS pixels from the canvas's top left. */
export class Camera {
  /** [turn, tilt, zoom, shift right, shift down], or null until the user moves it. */
  pose = null;
  width = 0;
  height = 0;
  ratio = 1;
  flat = false;
  #home = HOME;
  /** Rises with every change, so that others can keep what they derived from the camera. */
  version = 0;

  constructor(limits) {
    this.limits = limits;
    this.set({});
  }

  /** Take the opening view that suits data with these axes. */
  suit(axes) {
    this.flat = !axes[2];
    if (this.flat) this.#home = HOME_FOR_FLAT_DATA;
    else this.#home = axes[0].name === "x" ? HOME : HOME_FOR_COLUMNS;
    this.set({});
  }

  /** Change any of `pose`, `width`, `height` and `ratio`. */
  set(changes) {
    Object.assign(this, changes);
    const [turn, tilt, zoom, right, down] = this.#pose;
    const [sinTurn, cosTurn] = [Math.sin(turn), Math.cos(turn)];
    const [sinTilt, cosTilt] = [Math.sin(tilt), Math.cos(tilt)];
    this.right = [cosTurn, 0, -sinTurn];
    this.up = [-sinTurn * sinTilt, cosTilt, -cosTurn * sinTilt];
    this.forward = [-sinTurn * cosTilt, -sinTilt, -cosTurn * cosTilt];
    this.eye = along([0.5, 0.5, 0.5], this.forward, -DISTANCE);

    const top = Math.min(TOP, 0.16 * this.height);
    const room = this.height - top - Math.min(BOTTOM, 0.18 * this.height);
    const radius = Math.max(Math.min(0.45 * this.width, 0.54 * room, 0.45 * this.height), 1);
    this.zoom = zoom;
    this.fits = zoom <= HOME_FOR_FLAT_DATA[2] && Math.abs(right) < 0.05;
    this.focal = (zoom * radius) / BOUNDS;
    const unit = this.focal / DISTANCE;
    // Seen from above, the cube reaches further below its middle than above it.
    const lift = 0.15 * radius * Math.min(tilt / HOME[1], 1);
    this.middle = { x: this.width / 2 + right * unit, y: top + room / 2 - lift + down * unit };
    this.version += 1;
  }

  get #pose() {
    return this.pose ?? this.#home;
  }

  /** Turn and tilt by radians, zoom by a factor, and shift by pixels. */
  move({ turn = 0, tilt = 0, zoom = 1, right = 0, down = 0 }) {
    const was = this.#pose;
    const unit = this.focal / DISTANCE;
    const turned = Math.atan2(Math.sin(was[0] + turn), Math.cos(was[0] + turn));
    const pose = [
      turned,
      was[1] + tilt,
      was[2] * zoom,
      was[3] + right / unit,
      was[4] + down / unit,
    ];
    this.set({ pose: pose.map((value, i) => clamp(value, ...this.limits[i])) });
  }

  /** Where a place in the cube is on screen, and how many pixels a unit length covers there. */
  project(place) {
    const offset = along(place, this.eye, -1);
    const depth = dot(offset, this.forward);
    const scale = this.focal / depth;
    const x = this.middle.x + dot(offset, this.right) * scale;
    return { x, y: this.middle.y - dot(offset, this.up) * scale, depth, scale };
  }

  /** The place under a screen position, on the plane through `anchor` with this `normal`. */
  unproject({ x, y }, anchor, normal) {
    const sideways = along(this.forward, this.right, (x - this.middle.x) / this.focal);
    const ray = along(sideways, this.up, (this.middle.y - y) / this.focal);
    return along(this.eye, ray, dot(along(anchor, this.eye, -1), normal) / dot(ray, normal));
  }

  /** Make a three.js camera see the same. */
  aim(camera) {
    camera.position.fromArray(this.eye);
    camera.lookAt(0.5, 0.5, 0.5);
    const { x, y } = this.middle;
    const edges = [-x, this.width - x, y, y - this.height].map((px) => (px * NEAR) / this.focal);
    camera.projectionMatrix.makePerspective(...edges, NEAR, FAR);
  }
}
