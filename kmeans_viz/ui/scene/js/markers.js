// Centroids and their trails are drawn in 2D over the WebGL canvas, so no cloud can hide them.
import { isCrowded, placeMarkers } from "./layout.js";
import { brightness, toRgb } from "./theme.js";

const GEM_TILE = 1;
// A diamond's width as a share of its height.
const SLIM = 0.84;
const SET_ASIDE_ALPHA = 0.25;
const DARK_NUMBER = "#0d1117";

/** Draws centroids with the baked gem of the `atlas` image. */
export class Markers {
  #gems = new Map();

  constructor(atlas) {
    this.atlas = atlas;
  }

  draw(pen, picture, camera) {
    const markers = placeMarkers(picture, camera);
    pen.lineJoin = pen.lineCap = "round";
    for (const marker of markers.filter(({ setAside }) => !setAside)) {
      pen.strokeStyle = marker.colour;
      drawDropLine(pen, marker, picture.theme, camera, isCrowded(markers) ? 0.3 : 0.6);
      if (picture.layers.trails) drawTrail(pen, marker, camera, isCrowded(markers) ? 1.2 : 2);
    }
    for (const marker of markers) {
      pen.save();
      pen.translate(marker.x, marker.y);
      pen.globalAlpha = marker.setAside ? SET_ASIDE_ALPHA : 1;
      const active = [picture.chosen, picture.held?.index].includes(marker.index);
      if (marker.marked || active)
        drawRing(pen, { x: 0, y: 0 }, marker.size + 6, picture.theme.ink);
      this.#drawDiamond(pen, marker, picture.theme);
      pen.restore();
    }
    if (picture.hovered !== null) {
      const at = camera.project(picture.cloud.place(picture.hovered));
      drawRing(pen, at, picture.cloud.radius(camera) * at.scale + 4, picture.theme.ink);
    }
  }

  #drawDiamond(pen, { index, colour, size, empty }, theme) {
    const width = size * (index > 9 ? 1 : SLIM);
    const outline = new Path2D(`M0 ${-size}L${width} 0L0 ${size}L${-width} 0Z`);
    pen.textAlign = "center";
    pen.fillStyle = empty ? theme.edge : colour;
    pen.fill(outline);
    if (empty) {
      pen.setLineDash([3, 4]);
      pen.fillStyle = theme.label;
      pen.font = `500 11px ${theme.font}`;
      pen.fillText("empty", 0, size + 13);
    } else {
      const [x, y] = [width / theme.tileFill, size / theme.tileFill];
      pen.drawImage(this.#gem(colour), -x, -y, 2 * x, 2 * y);
    }
    pen.strokeStyle = empty ? colour : theme.ink;
    pen.lineWidth = 1.75;
    pen.stroke(outline);

    const onColour = brightness(colour) < 112 ? "#ffffff" : DARK_NUMBER;
    const height = Math.round(size * 0.76);
    pen.fillStyle = empty ? theme.ink : onColour;
    pen.font = `700 ${height}px ${theme.font}`;
    pen.fillText(index, 0, 0.36 * height);
  }

  /** The baked gem in `colour`, as a canvas. */
  #gem(colour) {
    if (!this.#gems.has(colour)) {
      const side = this.atlas.height;
      const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
      const pen = canvas.getContext("2d", { willReadFrequently: true });
      pen.drawImage(this.atlas, -GEM_TILE * side, 0);
      const image = pen.getImageData(0, 0, side, side);
      const { data } = image;
      const rgb = toRgb(colour);
      for (let at = 0; at < data.length; at += 4) {
        const light = 0.2 + (0.9 * data[at]) / 255;
        const shine = data[at + 1] / 2;
        data[at + 3] = data[at + 2];
        for (let channel = 0; channel < 3; channel++)
          data[at + channel] = rgb[channel] * light + shine;
      }
      pen.putImageData(image, 0, 0);
      this.#gems.set(colour, canvas);
    }
    return this.#gems.get(colour);
  }
}

function drawDropLine(pen, { place, anchor, x, y }, theme, camera, alpha) {
  const foot = camera.project([place[0], theme.benchTop, place[2]]);
  pen.save();
  pen.globalAlpha = alpha;
  pen.lineWidth = 1;
  pen.setLineDash([2, 4]);
  pen.stroke(new Path2D(`M${foot.x} ${foot.y}L${anchor.x} ${anchor.y}`));
  pen.setLineDash([]);
  pen.stroke(new Path2D(`M${anchor.x} ${anchor.y}L${x} ${y}`));
  pen.beginPath();
  pen.ellipse(foot.x, foot.y, 3, 3 * Math.abs(camera.forward[1]), 0, 0, 2 * Math.PI);
  pen.stroke();
  pen.restore();
}

function drawTrail(pen, marker, camera, width) {
  const stops = marker.trail.filter(Boolean).map((place) => camera.project(place));
  if (!stops.length) return;
  pen.lineWidth = width;
  pen.beginPath();
  for (const { x, y } of [...stops, marker.anchor]) pen.lineTo(x, y);
  pen.stroke();
  drawRing(pen, stops[0], 2 + 1.25 * width, marker.colour, width);
}

function drawRing(pen, { x, y }, radius, colour, width = 2) {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.stroke();
}
