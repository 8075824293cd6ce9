import { Cloud } from "./cloud.js";
import { clamp, mix, mixEach } from "./maths.js";
import { shadeTable } from "./theme.js";

// The radius of the influence sphere of a cluster that holds every point.
const WHOLE_SPHERE = 0.38;
// A tween starts this far in, so that its first frame already shows a change.
const HEAD_START_MS = 30;

/** What there is to show at this instant: Python's latest frame, part of the way through its tween. */
export class Picture {
  layers = { spheres: true, trails: true, boundaries: false, isolated: null };
  /** From 0 to 1 over the tween. */
  progress = 1;
  /** The centroid that the user holds or has just dropped, as { index, place }. */
  held = null;
  /** The index of the point under the pointer, and of the centroid chosen by keyboard. */
  hovered = null;
  chosen = null;
  #from = [];
  #to = [];
  #start = 0;
  #duration = 0;

  constructor(theme) {
    this.theme = theme;
    this.setData({ positions: new Float32Array(), axes: [null, null, null], serial: null });
  }

  setData({ positions, axes, serial }) {
    this.cloud = new Cloud(positions);
    this.axes = axes;
    this.dataSerial = serial;
    this.trailPlaces = new Float32Array();
    this.#to = [];
    this.held = this.hovered = this.chosen = null;
    this.progress = 1;
    this.restyle();
  }

  /** Start the change to `frame`. It jumps unless `animated`, and points fade only if `fades`. */
  setFrame(frame, { animated, fades }) {
    const shown = this.centroids;
    const before = this.#to;
    if (this.held?.dropped || this.held?.index >= frame.centroids.length) this.held = null;
    if (this.chosen >= frame.centroids.length) this.chosen = null;
    this.trailPlaces = frame.trails ?? this.trailPlaces;
    let stop = 0;
    this.#to = frame.centroids.map((place, index) => {
      const length = frame.trailLengths[index] ?? 0;
      const trail = Array.from({ length }, () => [
        ...this.trailPlaces.subarray(3 * stop, 3 * ++stop),
      ]);
      // A trail that has just grown follows its centroid, and does not run ahead of it.
      if (length > before[index]?.trail.length && same(trail.at(-1), place))
        trail[length - 1] = null;
      const share = frame.shares?.[index];
      const radius = WHOLE_SPHERE * Math.sqrt(share ?? 0);
      return {
        index,
        place,
        radius,
        trail,
        empty: share === 0,
        marked: frame.marked.includes(index),
      };
    });
    this.#from = this.#to.map((target, index) => shown[index] ?? target);

    const tableBefore = this.table;
    this.cloud.reshade(frame, this.theme.ringed);
    this.restyle();
    if (fades) this.tableBefore = tableBefore;
    else this.cloud.shadesBefore = this.cloud.shades;
    const glides = this.#to.some(({ place }, index) => !same(place, this.#from[index].place));
    this.#duration = animated && (fades || glides) ? 1000 * frame.seconds : 0;
    this.#start = performance.now() - HEAD_START_MS;
    this.progress = this.#duration ? 0 : 1;
  }

  /** Follow a change of theme or layers. */
  restyle() {
    this.table = shadeTable(this.theme, this.layers.isolated, this.cloud);
    this.tableBefore = this.table;
  }

  /** Move the tween on to the present. */
  advance() {
    const time = clamp((performance.now() - this.#start) / this.#duration, 0, 1);
    this.progress = 1 - (1 - time) ** 2;
  }

  get centroids() {
    return this.#to.map((target, index) => {
      const from = this.#from[index];
      const glided = this.progress < 1 ? mixEach(from.place, target.place, this.progress) : null;
      return {
        ...target,
        place: this.held?.index === index ? this.held.place : (glided ?? target.place),
        radius: mix(from.radius, target.radius, this.progress),
        colour: this.theme.colours[index % this.theme.colours.length],
        setAside: this.layers.isolated !== null && this.layers.isolated !== index,
      };
    });
  }

  /** The nearest place to `place` in the cube, and on the data's line or plane if it has one. */
  confine(place) {
    return place.map((value, axis) => (this.axes[axis] ? clamp(value, 0, 1) : 0.5));
  }
}

const same = (a, b) => a.every((value, i) => Math.abs(value - b[i]) < 1e-6);
