// All use of pythreejs's private parts is here, and is why its version is pinned.

const NO_WEBGL =
  "The 3D view needs WebGL 2, which this browser has switched off or lacks. " +
  "Turn on graphics acceleration, or try another browser. The steps and scores still work.";
const LOST = "The browser took away the 3D view's graphics. Reload the page if it does not return.";

/** The live three.js objects behind the bridge's `parts`, and the renderer's model. */
export async function resolveParts(model) {
  const entries = Object.entries(model.get("parts")).map(async ([name, reference]) => {
    const part = await model.widget_manager.get_model(reference.replace("IPY_MODEL_", ""));
    await part.initPromise;
    return [name, part.obj ?? part];
  });
  return Object.fromEntries(await Promise.all(entries));
}

/** The WebGL canvas. Drawing goes straight to three.js, as pythreejs would log every frame. */
export class Surface {
  #view;
  #lost = false;
  #watched = new WeakSet();

  /** `changed` is called with a message when drawing stops working, and with "" when it can start. */
  constructor(changed, signal) {
    this.changed = changed;
    this.signal = signal;
  }

  async open(rendererModel, parent) {
    const probe = document.createElement("canvas").getContext("webgl2");
    if (!probe) return this.changed(NO_WEBGL);
    this.software = isSoftware(probe);
    probe.getExtension("WEBGL_lose_context")?.loseContext();

    // pythreejs draws once as it opens, before the bridge has given the shaders their inputs.
    const scene = rendererModel.get("scene").obj;
    scene.visible = false;
    const view = await rendererModel.widget_manager.create_view(rendererModel);
    scene.visible = true;
    view.tick = () => {};
    if (this.signal.aborted) return view.remove();
    this.signal.addEventListener("abort", () => view.remove());
    parent.prepend(view.el);
    this.#view = view;
    this.#watch();
    this.changed("");
  }

  get camera() {
    return this.#view.camera;
  }

  /** Whether `draw` will work. pythreejs lends its few contexts among all the views on a page. */
  claim() {
    if (!this.#view || this.#lost) return false;
    this.#view.unfreeze();
    this.#watch();
    return !this.renderer.context.isContextLost();
  }

  get renderer() {
    return this.#view?.renderer;
  }

  resize(width, height, ratio) {
    const { renderer } = this;
    const size = renderer.getSize();
    if (size.width === width && size.height === height && renderer.getPixelRatio() === ratio)
      return;
    renderer.setDrawingBufferSize(width, height, ratio);
    Object.assign(renderer.domElement.style, { width: "100%", height: "100%", display: "block" });
  }

  /** Draw the visible meshes, on a clean canvas or over what is there. */
  draw(clear) {
    this.renderer.autoClear = clear;
    this.renderer.render(this.#view.scene, this.camera);
    this.renderer.context.flush();
  }

  #watch() {
    const canvas = this.renderer.domElement;
    if (this.#watched.has(canvas)) return;
    this.#watched.add(canvas);
    const report = (lost) => () => {
      // The canvas may since have been lent to another view, which then still draws on its own.
      if (this.renderer && this.renderer.domElement !== canvas) return;
      this.#lost = lost;
      this.changed(lost ? LOST : "");
    };
    canvas.addEventListener("webglcontextlost", report(true), { signal: this.signal });
    canvas.addEventListener("webglcontextrestored", report(false), { signal: this.signal });
  }
}

function isSoftware(gl) {
  let name = gl.getParameter(gl.RENDERER);
  if (name === "WebKit WebGL") {
    const details = gl.getExtension("WEBGL_debug_renderer_info");
    if (details) name = gl.getParameter(details.UNMASKED_RENDERER_WEBGL);
  }
  return /swiftshader|llvmpipe|software|basic render/i.test(name);
}
