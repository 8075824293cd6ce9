// The keyboard, while the scene has the focus. Left, right, Space and R are the page's.
import { placeMarkers } from "./layout.js";

export const KEYS_HELP =
  "W A S D orbit, + and − zoom, and 0 resets the view.\n" +
  "N chooses a centroid, I J K L move it, and Enter clicks it.";

const TURN = 0.12;
const ZOOM = 1.2;
const NUDGE_PIXELS = 16;

const CAMERA_KEYS = {
  a: { turn: TURN },
  d: { turn: -TURN },
  w: { tilt: TURN },
  s: { tilt: -TURN },
  arrowup: { tilt: TURN },
  arrowdown: { tilt: -TURN },
  "+": { zoom: ZOOM },
  "=": { zoom: ZOOM },
  "-": { zoom: 1 / ZOOM },
  0: null,
  home: null,
};
const NUDGE_KEYS = { i: [0, -1], j: [-1, 0], k: [0, 1], l: [1, 0] };

export function listenToKeys(canvas, hands, signal) {
  const { picture, camera, painter } = hands;

  function choose(index) {
    picture.chosen = index < picture.centroids.length ? index : null;
    painter.redrawOverlay();
  }

  /** Act on `key`, and say whether it is the scene's. */
  function act(key) {
    const marker = placeMarkers(picture, camera).find(({ index }) => index === picture.chosen);
    if (key in CAMERA_KEYS) hands.moveCamera(CAMERA_KEYS[key]);
    else if (key === "n") choose((picture.chosen ?? -1) + 1);
    else if (marker && key === "enter") hands.send("centroid", { index: marker.index });
    else if (marker && key in NUDGE_KEYS) {
      const [right, down] = NUDGE_KEYS[key];
      hands.carry(marker, {
        x: marker.anchor.x + right * NUDGE_PIXELS,
        y: marker.anchor.y + down * NUDGE_PIXELS,
      });
    } else return false;
    return true;
  }

  const on = (type, handle) => canvas.addEventListener(type, handle, { signal });
  on("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !act(event.key.toLowerCase())) return;
    canvas.dataset.keyboard = true;
    event.preventDefault();
    event.stopPropagation();
  });
  on("keyup", (event) => event.key.toLowerCase() in NUDGE_KEYS && hands.drop());
  on("focus", () => {
    canvas.dataset.keyboard = canvas.matches(":focus-visible");
  });
  on("blur", () => picture.chosen === null || choose(Number.POSITIVE_INFINITY));
}
