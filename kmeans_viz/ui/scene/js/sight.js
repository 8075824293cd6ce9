import { dot } from "./maths.js";

// As in point.vert: the least radius in device pixels, and the size of a point that is set aside.
const LEAST_RADIUS = 0.9;
const SET_ASIDE_SIZE = 0.55;
// More than any depth, so that points set aside hide no others.
const SET_ASIDE_DEPTH = 10;
// How far the pointer may miss a point, in CSS pixels.
const PICK_SLACK = 6;

/**
 * Which point is nearest the camera at each device pixel. This answers a hover at once, and lets
 * the complete picture leave out what is hidden, which in a dense cloud is nearly everything.
 */
export class Sight {
  /** For each pixel, the index of its point plus one, or 0. */
  #owners;
  #visible;

  /** `setAside` says for each shade whether its points are. */
  constructor(cloud, camera, setAside) {
    const { positions, shades, count } = cloud;
    const { right, up, forward, eye, ratio } = camera;
    const [width, height] = [camera.width, camera.height].map((px) => Math.ceil(px * ratio));
    Object.assign(this, { width, height, ratio, count });
    const owners = new Uint32Array(width * height);
    const depths = new Float32Array(width * height).fill(Number.POSITIVE_INFINITY);
    const [[rx, , rz], [ux, uy, uz], [fx, fy, fz]] = [right, up, forward];
    const [r0, u0, f0] = [right, up, forward].map((axis) => dot(axis, eye));
    const [x0, y0] = [camera.middle.x, camera.middle.y].map((px) => px * ratio - 0.5);
    const [focal, size] = [camera.focal * ratio, cloud.radius(camera)];

    for (let i = 0; i < count; i++) {
      const x = positions[3 * i];
      const y = positions[3 * i + 1];
      const z = positions[3 * i + 2];
      const depth = x * fx + y * fy + z * fz - f0;
      const scale = focal / depth;
      const across = x0 + (x * rx + z * rz - r0) * scale;
      const down = y0 - (x * ux + y * uy + z * uz - u0) * scale;
      const aside = setAside[shades[i]];
      const rank = aside ? depth + SET_ASIDE_DEPTH : depth;
      const radius = Math.max(size * scale * (aside ? SET_ASIDE_SIZE : 1), LEAST_RADIUS);
      const left = Math.max(Math.ceil(across - radius), 0) | 0;
      const lastColumn = Math.min(Math.floor(across + radius), width - 1) | 0;
      const lastRow = Math.min(Math.floor(down + radius), height - 1) | 0;
      for (let row = Math.max(Math.ceil(down - radius), 0) | 0; row <= lastRow; row++) {
        const room = radius * radius - (row - down) * (row - down);
        for (let column = left; column <= lastColumn; column++) {
          const pixel = row * width + column;
          if (rank < depths[pixel] && (column - across) * (column - across) <= room) {
            depths[pixel] = rank;
            owners[pixel] = i + 1;
          }
        }
      }
    }
    this.#owners = owners;
  }

  /** The points that show, less those `drawn`. Being in the data's order, any run is well spread. */
  visibleBesides(drawn) {
    this.#visible ??= this.#findVisible();
    const skip = new Uint8Array(this.count);
    for (const index of drawn) skip[index] = 1;
    return this.#visible.filter((index) => !skip[index]);
  }

  #findVisible() {
    const [owners, shows] = [this.#owners, new Uint8Array(this.count + 1)];
    for (let pixel = 0; pixel < owners.length; pixel++) shows[owners[pixel]] = 1;
    const indices = [];
    for (let i = 0; i < this.count; i++) if (shows[i + 1]) indices.push(i);
    return Uint32Array.from(indices);
  }

  /** The index of the point seen at or next to a screen position, or null. */
  pick(pointer) {
    const { width, height, ratio } = this;
    const [x, y, slack] = [pointer.x, pointer.y, PICK_SLACK].map((px) => Math.floor(px * ratio));
    let [best, bestGap] = [null, slack];
    for (let row = Math.max(y - slack, 0); row < Math.min(y + slack, height); row++) {
      for (let column = Math.max(x - slack, 0); column < Math.min(x + slack, width); column++) {
        const owner = this.#owners[row * width + column];
        const gap = Math.hypot(column - x, row - y);
        if (owner && gap < bestGap) [best, bestGap] = [owner - 1, gap];
      }
    }
    return best;
  }
}
