import { dot } from "./maths.js";
import { isSetAside } from "./theme.js";

// A sample keeps at least these many points of each small box of the cube, and of each shade.
const BOXES = 10;
const PER_BOX = 3;
const PER_SHADE = 60;
// More than any depth, so that points set aside hide no others.
const SET_ASIDE_DEPTH = 10;
const PICK_PIXELS = 6;

/** The points, and which of them are worth drawing or lie under the pointer. */
export class Cloud {
  #sample;
  #spread;
  #front;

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
      const rank = seen[box]++;
      kept[i] = rank < PER_BOX || rank % stride === 0;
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

  /**
   * The points that can be seen: of those whose centres share a device pixel, the nearest hides
   * the rest. In a dense cloud that is a small part, so the complete picture is quick to draw.
   */
  visible(camera, table) {
    const front = this.#frontOf(camera, table);
    if (!front.indices) {
      // Left in the data's order, any run of them is spread over the whole picture.
      const shows = new Uint8Array(this.count + 1);
      const { owners } = front;
      for (let pixel = 0; pixel < owners.length; pixel++) shows[owners[pixel]] = 1;
      const indices = new Uint32Array(Math.min(this.count, owners.length));
      let found = 0;
      for (let i = 0; i < this.count; i++) if (shows[i + 1]) indices[found++] = i;
      front.indices = indices.subarray(0, found);
    }
    return front.indices;
  }

  /** The index of the point seen at a screen position, else of one very near it, else null. */
  pick(pointer, camera, table) {
    const { owners, depths, width, height } = this.#frontOf(camera, table);
    const { ratio, focal } = camera;
    const radius = this.radius(camera) * focal * ratio;
    const slack = PICK_PIXELS * ratio;
    const reach = Math.ceil(radius / 2 + slack);
    const [x, y] = [pointer.x * ratio, pointer.y * ratio];
    let [best, bestRank] = [null, Number.POSITIVE_INFINITY];
    for (let row = Math.max((y | 0) - reach, 0); row < Math.min(y + reach, height); row++) {
      for (
        let column = Math.max((x | 0) - reach, 0);
        column < Math.min(x + reach, width);
        column++
      ) {
        const pixel = row * width + column;
        if (!owners[pixel]) continue;
        const depth = depths[pixel];
        const gap =
          Math.hypot(column + 0.5 - x, row + 0.5 - y) - radius / (depth % SET_ASIDE_DEPTH);
        const rank = gap <= 0 ? depth : 2 * SET_ASIDE_DEPTH + gap;
        if (gap <= slack && rank < bestRank) [best, bestRank] = [owners[pixel] - 1, rank];
      }
    }
    return best;
  }

  /** For each device pixel, its nearest point's depth, and its index plus one or else 0. */
  #frontOf(camera, table) {
    const penalty = Float32Array.from(table, (look) => (isSetAside(look) ? SET_ASIDE_DEPTH : 0));
    // Shades matter only while some points are set aside.
    const [shades, key] = [this.shades, `${camera.version} ${penalty.join("")}`];
    const known = this.#front;
    if (known?.key === key && (known.shades === shades || !penalty.some(Boolean))) return known;

    const { positions, count } = this;
    const { right, up, forward, eye, ratio } = camera;
    const [width, height] = [Math.ceil(camera.width * ratio), Math.ceil(camera.height * ratio)];
    const owners = new Uint32Array(width * height);
    const depths = new Float32Array(width * height);
    const [[rx, , rz], [ux, uy, uz], [fx, fy, fz]] = [right, up, forward];
    const [r0, u0, f0] = [right, up, forward].map((axis) => dot(axis, eye));
    const [x0, y0, focal] = [camera.middle.x, camera.middle.y, camera.focal].map((v) => v * ratio);
    for (let i = 0; i < count; i++) {
      const x = positions[3 * i];
      const y = positions[3 * i + 1];
      const z = positions[3 * i + 2];
      const depth = x * fx + y * fy + z * fz - f0;
      const column = x0 + ((x * rx + z * rz - r0) * focal) / depth;
      const row = y0 - ((x * ux + y * uy + z * uz - u0) * focal) / depth;
      if (column < 0 || column >= width || row < 0 || row >= height) continue;
      const pixel = (row | 0) * width + (column | 0);
      const rank = depth + penalty[shades[i]];
      if (owners[pixel] === 0 || rank < depths[pixel]) {
        owners[pixel] = i + 1;
        depths[pixel] = rank;
      }
    }
    this.#front = { key, shades, owners, depths, width, height };
    return this.#front;
  }
}
