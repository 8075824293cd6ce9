import { DISTANCE } from "./camera.js";
import { mixEach } from "./maths.js";
import { toRgb } from "./theme.js";

// Up to this many points are instanced quads, in batches; more are GL points.
const BATCH = 256;
const BATCHES = 16;
const PADDING = -100;
// Always drawn, so that the first Step does not wait for the halos' shader to compile.
const NO_HALO = { place: [0.5, 0.5, 0.5], form: [0, 0], tint: [0, 0, 0, 0] };
// three.js's names for these are out of reach.
const FLOAT_TYPE = 1015;
const RGB_FORMAT = 1022;

/** Fills the pythreejs meshes from a picture, and draws them. It allocates no GPU buffer twice. */
export class Stage {
  constructor(parts, surface, { quad }) {
    this.parts = parts;
    this.surface = surface;
    this.quad = quad;
    this.meshes = Object.values(parts).filter((part) => part.isObject3D);
    this.Attribute = parts.bench.geometry.attributes.position.constructor;
    // Views of one scene share its objects, so only the first sets them up.
    if (!parts.bench.material.uniforms.markers) this.#setUp();
    this.uniforms = parts.bench.material.uniforms;
  }

  #setUp() {
    const { table, markers, benchLight, quads } = this.parts;
    const newTable = (...format) => new table.constructor(null, BATCH, BATCHES, ...format);
    const uniforms = {
      markers: { value: markers },
      benchLight: { value: benchLight },
      centreTable: { value: newTable(RGB_FORMAT, FLOAT_TYPE) },
      beforeTable: { value: newTable() },
      afterTable: { value: newTable() },
    };
    for (const mesh of this.meshes) mesh.material.uniforms = uniforms;
    const slots = Array.from({ length: BATCH }, (_, slot) => this.quad.map((at) => [...at, slot]));
    this.#fill(quads, "position", Float32Array.from(slots.flat(2)), 3);
  }

  /** Start a new picture, with the points at `indices`. */
  drawAll(picture, camera, walls, indices) {
    const { bench, frame } = this.parts;
    this.surface.resize(camera.width, camera.height, camera.ratio);
    const points = this.#loadPoints(picture, indices, picture.cloud.count <= BATCH * BATCHES);
    const meshes = [
      bench,
      frame,
      points,
      this.#loadHalos(picture),
      this.#loadWalls(picture, walls),
    ];
    this.#draw(picture, camera, meshes, true);
  }

  /** Add the points at `indices` to the picture. */
  drawMore(picture, camera, indices) {
    this.#draw(picture, camera, [this.#loadPoints(picture, indices, false)], false);
  }

  #draw({ theme, cloud, progress }, camera, meshes, clear) {
    const { width, height } = this.surface.renderer.domElement;
    const unit = (hex) => toRgb(hex).map((byte) => byte / 255);
    const values = {
      viewport: [width, height],
      focal: camera.focal * camera.ratio,
      pixelRatio: camera.ratio,
      cameraDistance: DISTANCE,
      progress,
      pointRadius: cloud.radius(camera),
      ink: unit(theme.ink),
      // Round flat data the frame steps back, as it would cross the labels of the data's own axes.
      frameColour: [...unit(theme.frame), camera.flat ? 0.22 : 1],
      benchColour: unit(theme.bench),
      gridColour: unit(theme.grid),
      viewMatrix: this.surface.camera.matrixWorldInverse,
      cameraPosition: camera.eye,
    };
    for (const [name, value] of Object.entries(values)) this.uniforms[name] = { value };
    for (const mesh of this.meshes) mesh.visible = meshes.includes(mesh);
    camera.aim(this.surface.camera);
    this.surface.draw(clear);
  }

  #loadPoints({ cloud, table, tableBefore }, indices, asQuads) {
    if (!indices.length) return null;
    const { positions, shades, shadesBefore } = cloud;
    const size = asQuads ? BATCH * BATCHES : indices.length;
    const centres = new Float32Array(3 * size).fill(PADDING, 3 * indices.length);
    const [before, after] = [new Uint32Array(size), new Uint32Array(size)];
    for (let slot = 0; slot < indices.length; slot++) {
      const i = indices[slot];
      centres[3 * slot] = positions[3 * i];
      centres[3 * slot + 1] = positions[3 * i + 1];
      centres[3 * slot + 2] = positions[3 * i + 2];
      before[slot] = tableBefore[shadesBefore[i]];
      after[slot] = table[shades[i]];
    }
    const [beforeBytes, afterBytes] = [before, after].map(({ buffer }) => new Uint8Array(buffer));

    const { quads, dots } = this.parts;
    if (asQuads) {
      const tables = { centreTable: centres, beforeTable: beforeBytes, afterTable: afterBytes };
      for (const [name, data] of Object.entries(tables)) {
        this.uniforms[name].value.image.data = data;
        this.uniforms[name].value.needsUpdate = true;
      }
      quads.geometry.maxInstancedCount = Math.ceil(indices.length / BATCH);
      return quads;
    }
    this.#fill(dots, "position", centres, 3);
    this.#fill(dots, "before", beforeBytes, 4);
    this.#fill(dots, "after", afterBytes, 4);
    return dots;
  }

  #loadHalos({ centroids, layers, theme }) {
    const shown = centroids.filter(({ radius, setAside }) => radius > 0 && !setAside);
    const shadows = shown.map(({ place, radius }) => {
      const height = Math.min(Math.max(place[1], 0), 1);
      const tint = [0, 0, 0, 255 * theme.shadow * (1 - 0.5 * height)];
      return { place, form: [radius * (0.7 + 0.3 * height), 1], tint };
    });
    const spheres = (layers.spheres ? shown : []).map(({ place, radius, colour }) => {
      return { place, form: [radius, 0], tint: [...toRgb(colour), 84] };
    });
    const corners = (values) =>
      [NO_HALO, ...shadows, ...spheres].flatMap((halo) =>
        this.quad.flatMap((at) => values(halo, at)),
      );
    const { halos } = this.parts;
    this.#fill(halos, "position", Float32Array.from(corners(({ place }) => place)), 3);
    this.#fill(halos, "form", Float32Array.from(corners(({ form }, at) => [...at, ...form])), 4);
    this.#fill(halos, "tint", Uint8Array.from(corners(({ tint }) => tint)), 4);
    return halos;
  }

  #loadWalls({ layers, theme, centroids }, walls) {
    if (!walls?.pairs.length) return null;
    const { triangles, pairs } = walls;
    const colours = theme.colours.map(toRgb);
    // A line of sight crosses more walls as clusters multiply, so each must hide less.
    const alpha = 255 * (layers.isolated === null ? Math.min(8 / centroids.length, 1) ** 0.5 : 1);
    const tints = new Uint8Array(6 * pairs.length);
    for (let triangle = 0; 2 * triangle < pairs.length; triangle++) {
      const [a, b] = pairs.subarray(2 * triangle, 2 * triangle + 2);
      if (![null, a, b].includes(layers.isolated)) continue;
      const tint = [...mixEach(colours[a], colours[b], 0.5), alpha];
      for (let corner = 0; corner < 3; corner++) tints.set(tint, 12 * triangle + 4 * corner);
    }
    this.#fill(this.parts.walls, "position", triangles, 3);
    this.#fill(this.parts.walls, "tint", tints, 4);
    return this.parts.walls;
  }

  /** Replace the contents of an attribute. Bytes reach the shader as fractions of 255. */
  #fill({ geometry }, name, array, width) {
    if (!geometry.attributes[name]) {
      geometry.addAttribute(name, new this.Attribute(array, width, array instanceof Uint8Array));
    }
    geometry.attributes[name].setArray(array).needsUpdate = true;
  }
}
