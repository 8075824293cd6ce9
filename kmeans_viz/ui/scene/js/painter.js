import { drawAxes } from "./axes.js";
import { Markers } from "./markers.js";
import { Stage } from "./stage.js";

// The points in a frame while the picture changes, and in each frame that completes it at rest.
// A software renderer takes about a microsecond over each.
const IN_SOFTWARE = { sample: 8_000, piece: 40_000 };
const IN_HARDWARE = { sample: 250_000, piece: 1_000_000 };
// How long the user's hand must be still before the picture is completed.
const REST_MS = 120;

/** Draws a frame when something has changed or a picture is unfinished, and at no other time. */
export class Painter {
  frames = 0;
  pointsDrawn = 0;
  #stale = true;
  #overlayStale = true;
  /** The points still to add; null when there are some, but they are not yet listed. */
  #rest = [];
  #sample = [];
  #restAt = 0;
  #able = false;
  #ahead = false;
  #held = false;
  #request = 0;
  #timer = 0;
  #whenShown = null;

  constructor({ root, overlay, parts, surface, picture, camera, walls }, signal) {
    Object.assign(this, { root, overlay, surface, picture, camera, walls, signal });
    this.stage = new Stage(parts, surface, picture.theme);
    this.markers = new Markers(parts.markers.image);
  }

  get budget() {
    return this.surface.software ? IN_SOFTWARE : IN_HARDWARE;
  }

  /** Draw everything again. A change `byHand` is likely to be followed by another at once. */
  redraw({ byHand = false } = {}) {
    this.#stale = true;
    if (byHand) this.#restAt = performance.now() + REST_MS;
    this.redrawOverlay();
  }

  /** Redraw without waiting for the browser's next frame, which then has only to show the result. */
  redrawNow() {
    const idle = !this.#request;
    this.redraw();
    if (!idle) return;
    this.#draw();
    this.#ahead = true;
  }

  /** While held, a large picture stays at its sample: completing it would hold up messages. */
  hold(held) {
    this.#held = held;
    if (!held && this.#unfinished) this.#schedule();
  }

  redrawOverlay() {
    this.#overlayStale = true;
    this.root.dataset.resting = false;
    this.#schedule();
  }

  /** Call back once the picture has stopped changing and is on screen, in place of any earlier callback. */
  whenShown(callback) {
    this.#whenShown = callback;
  }

  /** The complete picture with its background, as a canvas. */
  photograph() {
    const { width, height } = this.overlay;
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    const pen = canvas.getContext("2d");
    const glow = pen.createRadialGradient(0, 0, 0, 0, 0, 0.65);
    glow.addColorStop(0, this.picture.theme.glow);
    glow.addColorStop(1, this.picture.theme.edge);
    pen.fillStyle = glow;
    pen.setTransform(width, 0, 0, height, width / 2, height / 2);
    pen.fillRect(-0.5, -0.5, 1, 1);
    pen.resetTransform();
    if (this.surface.claim()) {
      this.#begin();
      while (this.#unfinished) this.#continue();
      pen.drawImage(this.surface.renderer.domElement, 0, 0);
    }
    this.#drawOverlay();
    pen.drawImage(this.overlay, 0, 0);
    return canvas;
  }

  get #unfinished() {
    return this.#rest?.length !== 0;
  }

  #schedule() {
    this.#request ||= requestAnimationFrame(() => this.#frame());
  }

  #frame() {
    this.#request = 0;
    clearTimeout(this.#timer);
    if (this.signal.aborted) return;
    if (!this.#ahead) this.#draw();
    this.#ahead = false;

    const wait = this.#restAt - performance.now();
    if (this.picture.progress < 1 || this.#overlayStale) return this.#schedule();
    if (this.#able && !this.walls.settled) return;
    // A timer set during a frame fires after the browser has painted it.
    if (this.#whenShown) setTimeout(this.#whenShown);
    this.#whenShown = null;
    if (!this.#unfinished) this.root.dataset.resting = true;
    else if (this.#held) return;
    else if (wait > 0) this.#timer = setTimeout(() => this.#schedule(), wait);
    else this.#schedule();
  }

  #draw() {
    const { picture, camera } = this;
    if (picture.progress < 1) {
      picture.advance();
      this.#stale = this.#overlayStale = true;
    }
    this.#able = camera.width > 0 && camera.height > 0 && this.surface.claim();
    if (!this.#able) this.#rest = [];
    else if (this.#stale) this.#begin();
    else if (this.#unfinished && !this.#held && performance.now() >= this.#restAt) this.#continue();
    if (this.#overlayStale) this.#drawOverlay();
    this.#stale = this.#overlayStale = false;
  }

  #begin() {
    const { picture, camera } = this;
    const { cloud } = picture;
    this.walls.follow(picture);
    const sample = cloud.sample(this.budget.sample);
    const whole = sample.length === cloud.count;
    // Beyond a few thousand, points are too small for the order of their edges to show.
    const ordered = cloud.count <= IN_SOFTWARE.sample ? cloud.backToFront(sample, camera) : sample;
    this.stage.drawAll(picture, camera, this.walls.geometry, ordered);
    this.#sample = sample;
    this.#rest = whole ? [] : null;
    this.pointsDrawn = sample.length;
    this.frames += 1;
  }

  #continue() {
    const { picture, camera } = this;
    this.#rest ??= picture.cloud.sight(camera, picture.table).visibleBesides(this.#sample);
    const piece = this.#rest.subarray(0, this.budget.piece);
    this.stage.drawMore(picture, camera, piece);
    this.#rest = this.#rest.subarray(piece.length);
    this.pointsDrawn += piece.length;
    this.frames += 1;
  }

  #drawOverlay() {
    const { overlay, picture, camera } = this;
    const [width, height] = [camera.width, camera.height].map((px) =>
      Math.floor(px * camera.ratio),
    );
    if (overlay.width !== width || overlay.height !== height)
      Object.assign(overlay, { width, height });
    // Canvas 2D is quicker on the CPU than on a GPU that is itself software.
    const pen = overlay.getContext("2d", { willReadFrequently: this.surface.software });
    pen.reset();
    if (!this.#able) return;
    pen.scale(camera.ratio, camera.ratio);
    drawAxes(pen, picture, camera);
    if (camera.flat) this.walls.outline(pen, picture, camera);
    this.markers.draw(pen, picture, camera);
  }
}
