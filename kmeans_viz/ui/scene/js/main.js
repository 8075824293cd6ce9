// Builds one view of the scene, and connects it to Python and to the page.
import { Camera } from "./camera.js";
import { Hands } from "./hands.js";
import { KEYS_HELP, listenToKeys } from "./keys.js";
import { placeMarkers } from "./layout.js";
import { Painter } from "./painter.js";
import { Picture } from "./picture.js";
import { listenToPointers } from "./pointer.js";
import { resolveParts, Surface } from "./pythreejs.js";
import { readTheme } from "./theme.js";
import { Walls } from "./walls.js";

const ARRAY_TYPES = { float32: Float32Array, uint32: Uint32Array, uint8: Uint8Array };

export async function render({ model, el: root, signal }) {
  const { overlay, tooltip, notice } = build(root);
  const constants = model.get("constants");
  const parts = await resolveParts(model);
  const picture = new Picture(readTheme(root, constants));
  const camera = new Camera(constants.cameraLimits);
  const send = (kind, fields) => model.send({ kind, data: picture.dataSerial, ...fields });
  const walls = new Walls(send);
  const surface = new Surface((message) => {
    notice.textContent = message;
    painter.redraw();
  }, signal);
  const painter = new Painter({ root, overlay, parts, surface, picture, camera, walls }, signal);
  const hands = new Hands({ picture, camera, painter, tooltip, send }, signal);

  const handlers = {
    data(message) {
      hands.hover(null);
      picture.setData(message);
      camera.suit(message.axes);
      painter.redraw();
    },
    frame(message) {
      const animated = !matchMedia("(prefers-reduced-motion: reduce)").matches;
      // A fade of a sample would only put off the complete picture.
      picture.setFrame(message, { animated, fades: picture.cloud.count <= painter.budget.sample });
      tooltip.replaceChildren();
      if (picture.hovered !== null) send("hovered", { index: picture.hovered });
      painter.whenShown(() => send("drawn", { frame: message.serial }));
      painter.redrawNow();
    },
    layers(message) {
      picture.layers = message;
      picture.restyle();
      painter.redraw();
    },
    walls(message) {
      walls.receive(message);
      painter.redraw();
    },
    camera(message) {
      camera.set({ pose: message.camera });
      painter.redraw();
    },
    picking(message) {
      root.dataset.picking = message.picking;
    },
    hold: ({ held }) => painter.hold(held),
    tooltip: (message) => hands.describe(message),
    png: ({ filename }) => download(painter.photograph(), filename),
  };

  // Python answers while the canvas opens.
  const opened = surface.open(parts.renderer, root);
  model.on("msg:custom", (message, buffers) => {
    opened.then(() => handlers[message.kind](unpack(message, buffers)));
  });
  send("hello");
  await opened;
  if (signal.aborted) return;
  watchPage(root, signal, () => {
    picture.theme = readTheme(root, constants);
    picture.restyle();
    camera.set({ width: root.clientWidth, height: root.clientHeight, ratio: devicePixelRatio });
    painter.redraw();
  });
  listenToPointers(overlay, hands, signal);
  listenToKeys(overlay, hands, signal);
  root.kvScene = probe({ root, picture, camera, painter, surface, walls });
}

function build(root) {
  const add = (tag, className, properties) =>
    root.appendChild(Object.assign(document.createElement(tag), { className, ...properties }));
  root.classList.add("kv-scene");
  const overlay = add("canvas", "kv-scene-overlay", { tabIndex: 0 });
  overlay.setAttribute("role", "application");
  overlay.setAttribute("aria-label", `3D view of the points and centroids. ${KEYS_HELP}`);
  overlay.dataset.lmSuppressShortcuts = true;
  add("div", "kv-scene-keys", { textContent: KEYS_HELP });
  const notice = add("div", "kv-scene-notice");
  notice.setAttribute("aria-live", "assertive");
  return { overlay, notice, tooltip: add("div", "kv-scene-tooltip") };
}

/** A message with its buffers as typed arrays. They are copied, as they arrive unaligned. */
function unpack(message, buffers) {
  const arrays = message.types.map(([name, type], i) => {
    const { buffer, byteOffset, byteLength } = buffers[i];
    return [name, new ARRAY_TYPES[type](buffer.slice(byteOffset, byteOffset + byteLength))];
  });
  return { ...message, ...Object.fromEntries(arrays) };
}

/** Call `changed` now, and when the size of `root`, the theme or the pixel ratio changes. */
function watchPage(root, signal, changed) {
  const observer = new ResizeObserver(changed);
  observer.observe(root);
  changed();
  signal.addEventListener("abort", () => observer.disconnect());
  matchMedia("(prefers-color-scheme: light)").addEventListener("change", changed, { signal });
  const watchRatio = () => {
    const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    query.addEventListener("change", () => [changed(), watchRatio()], { signal, once: true });
  };
  watchRatio();
}

function download(canvas, filename) {
  canvas.toBlob((blob) => {
    const href = URL.createObjectURL(blob);
    Object.assign(document.createElement("a"), { href, download: filename }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
}

/** A read-only account of the picture, for tests and recordings. Places are in the viewport. */
function probe({ root, picture, camera, painter, surface, walls }) {
  const inViewport = ({ x, y }) => {
    const { left, top } = root.getBoundingClientRect();
    return { x: left + x, y: top + y };
  };
  const onScreen = (place) => inViewport(camera.project(place));
  return {
    onScreen,
    centroid: (index) =>
      inViewport(placeMarkers(picture, camera).find((each) => each.index === index)),
    point: (index) => onScreen(picture.cloud.place(index)),
    shades: () => [...picture.cloud.shades],
    sample: () => [...picture.cloud.sample(painter.budget.sample)],
    state: () => ({
      points: picture.cloud.count,
      centroids: picture.centroids.map(({ place }) => place),
      camera: camera.pose,
      isolated: picture.layers.isolated,
      wallTriangles: (walls.geometry?.pairs.length ?? 0) / 2,
      frames: painter.frames,
      pointsDrawn: painter.pointsDrawn,
      gpu: { ...surface.renderer?.info.memory, programs: surface.renderer?.info.programs.length },
    }),
  };
}
