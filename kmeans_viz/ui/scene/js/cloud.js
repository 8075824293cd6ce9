import { Sight } from "./sight.js";
import { isSetAside } from "./theme.js";

// A sample keeps a share of each of these many boxes a side, and at least one point of each.
const BOXES = 10;
// It also keeps at least these many points of each shade.
const PER_SHADE = 60;

/** The points, and which of them are worth drawing. */
export class Cloud {
  #sample;
  #spread;
  #seen;

  constructor(positions) {
    this.positions = positions;
    this.count = positions.length / 3;
    this.shades = new Uint8Array(this.count);
    this.shadesBefore = this.shades;
    this.ringCount = 0;
  }

  /** Take all new `shades`, those `at` some indices, or none. Those from `ringed` up are ringed. */
  reshade({ shades, at }, ringed) {
    this.shadesBefore = this.shades;
    if (!shades) return;
    const next = at ? this.shades.slice() : shades;
    if (at) for (let i = 0; i < at.length; i++) next[at[i]] = shades[i];
    let rings = 0;
    for (let i = 0; i < next.length; i++) if (next[i] >= ringed) rings++;
    this.shades = next;
    this.ringCount = rings;
    this.#sample = null;
  }

  place(index) {
    return [...this.positions.subarray(3 * index, 3 * index + 3)];
  }

  /** A point's radius in the cube. Zooming in parts the points faster than it swells them. */
  radius(camera) {
    return (0.0092 * Math.min((900 / this.count) ** 0.21, 1.4)) / Math.sqrt(camera.zoom);
  }

  /** About `size` indices, or all, that keep the cloud's shape, its outliers and small clusters. */
  sample(size) {
    if (this.#sample?.size === size) return this.#sample.indices;
    if (this.#spread?.size !== size) this.#spread = { size, kept: this.#spreadOut(size) };
    const { shades, count } = this;
    const { kept } = this.#spread;
    const taken = new Uint32Array(256);
    const indices = [];
    for (let i = 0; i < count; i++) {
      if (kept[i] || taken[shades[i]] < PER_SHADE) {
        taken[shades[i]]++;
        indices.push(i);
      }
    }
    this.#sample = { size, indices: Uint32Array.from(indices) };
    return this.#sample.indices;
  }

  #spreadOut(size) {
    const { positions, count } = this;
    const stride = Math.ceil(count / size);
    const kept = new Uint8Array(count);
    const seen = new Uint32Array((BOXES + 1) ** 3);
    const step = (at) => (positions[at] * BOXES) | 0;
    for (let i = 0; i < count; i++) {
      const box = (step(3 * i) * (BOXES + 1) + step(3 * i + 1)) * (BOXES + 1) + step(3 * i + 2);
      kept[i] = seen[box]++ % stride === 0;
    }
    return kept;
  }

  /** `indices` from the furthest to the nearest, the order in which soft edges blend properly. */
  backToFront(indices, { forward: [x, y, z] }) {
    const { positions, count } = this;
    const keys = Float64Array.from(indices, (i) => {
      const depth = positions[3 * i] * x + positions[3 * i + 1] * y + positions[3 * i + 2] * z;
      return Math.round((2 - depth) * 1e5) * count + i;
    });
    return Uint32Array.from(keys.sort(), (key) => key % count);
  }

  /** What the camera sees of the points, which is kept for as long as it holds. */
  sight(camera, table) {
    const setAside = Uint8Array.from(table, isSetAside);
    const key = `${camera.version} ${setAside.join("")}`;
    // Shades matter only while some points are set aside.
    const shades = setAside.includes(1) ? this.shades : null;
    if (this.#seen?.key !== key || this.#seen.shades !== shades) {
      this.#seen = { key, shades, sight: new Sight(this, camera, setAside) };
    }
    return this.#seen.sight;
  }
}
