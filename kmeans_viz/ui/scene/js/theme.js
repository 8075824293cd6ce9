import { dot, mix, mixEach } from "./maths.js";

const NAMES = ["glow", "edge", "bench", "grid", "frame", "ink", "label", "faint", "likely"];
// The emphasis of a point, as the shaders read it from its colour's alpha.
const PLAIN = 128;
// Many rings would hide the colours, so they grow fainter; below this, a tint takes their place.
const FAINTEST_RING = 0.35;
const TINT = 0.3;

export const toRgb = (hex) => [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));

export const brightness = (hex) => dot(toRgb(hex), [0.3, 0.6, 0.1]);

/** The stylesheet's colours and font at `element`, with the constants from Python. */
export function readTheme(element, constants) {
  const style = getComputedStyle(element);
  const read = (name) => style.getPropertyValue(`--kv-scene-${name}`).trim();
  return {
    ...constants,
    ...Object.fromEntries(NAMES.map((name) => [name, read(name)])),
    colours: constants.colours.map((hex) => noBrighterThan(Number(read("brightest")), hex)),
    shadow: Number(read("shadow")),
    font: style.fontFamily,
  };
}

/** A pale colour, such as yellow, needs darkening to show as a dot or a line on a light page. */
function noBrighterThan(limit, hex) {
  const scale = Math.min(limit / brightness(hex), 1);
  const digits = toRgb(hex).map((byte) =>
    Math.round(byte * scale)
      .toString(16)
      .padStart(2, "0"),
  );
  return `#${digits.join("")}`;
}

/** For each of the 256 shades that Python sends, four bytes: its colour and its emphasis. */
export function shadeTable(theme, isolated, { count, ringCount }) {
  const { colours, chance, ringed } = theme;
  const faint = toRgb(theme.faint);
  const ring = Math.min((3 * Math.sqrt(count)) / ringCount, 1) ** 0.5;
  const table = new Uint8Array(256 * 4);
  for (let byte = 0; byte < 256; byte++) {
    const shade = byte % ringed;
    const colour = toRgb(colours[shade - 1] ?? theme.unassigned);
    let look = [...colour, PLAIN];
    if (shade >= chance) {
      const likelihood = ((shade - chance) / (ringed - chance - 1)) ** 0.6;
      look = mixEach([...faint, PLAIN / 2], [...toRgb(theme.likely), PLAIN], likelihood);
    } else if (isolated !== null && shade !== isolated + 1) {
      look = [...mixEach(faint, colour, 0.15), 0];
    } else if (byte >= ringed && ring >= FAINTEST_RING) {
      look = [...colour, mix(PLAIN, 255, ring)];
    } else if (byte >= ringed) {
      look = [...mixEach(colour, toRgb(theme.ink), TINT), PLAIN];
    }
    table.set(look, byte * 4);
  }
  return new Uint32Array(table.buffer);
}

/** Whether an entry of a shade table is of a point that is set aside. */
export const isSetAside = (look) => look >>> 24 === 0;
