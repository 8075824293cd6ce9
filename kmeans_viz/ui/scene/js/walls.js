/** Python's Voronoi walls for wherever the centroids are. One request is out at a time. */
export class Walls {
  /** { triangles, pairs } of the latest answer, or null. */
  geometry = null;
  #shown = null;
  #wanted = null;
  #asked = null;

  constructor(send) {
    this.send = send;
  }

  /** Whether the walls are those of the centroids. */
  get settled() {
    return this.#shown === this.#wanted;
  }

  follow({ centroids, layers, dataSerial }) {
    const places = centroids.map(({ place }) => place);
    const needed = layers.boundaries && places.length > 1;
    this.#wanted = needed ? `${dataSerial} ${places}` : null;
    if (!needed) this.geometry = this.#shown = this.#asked = null;
    if (this.settled || this.#asked) return;
    this.#asked = this.#wanted;
    this.send("walls", { centroids: places, request: this.#asked });
  }

  /** Walls across flat data are seen edge on, so their outlines are drawn again as lines. */
  outline(pen, { theme }, camera) {
    const triangles = this.geometry?.triangles ?? [];
    pen.strokeStyle = theme.label;
    pen.lineWidth = 1;
    pen.beginPath();
    for (let at = 0; at < triangles.length; at += 9) {
      const [from, to] = [3, 6].map((i) =>
        camera.project([...triangles.slice(at + i, at + i + 3)]),
      );
      pen.moveTo(from.x, from.y);
      pen.lineTo(to.x, to.y);
    }
    pen.stroke();
  }

  /** Take an answer, unless it is for another view. */
  receive({ request, triangles, pairs }) {
    if (request !== this.#asked) return;
    this.geometry = { triangles, pairs };
    this.#shown = request;
    this.#asked = null;
  }
}
