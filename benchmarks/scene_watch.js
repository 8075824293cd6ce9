// Notes when each new WebGL picture is finished, in the same way for every library.
(() => {
  const watch = { clickedAt: 0, drawnAt: 0, pictures: [] };
  window.sceneWatch = watch;
  const digests = new WeakMap();
  const pending = new Set();

  /** Reading the canvas waits for all that was drawn on it. */
  function finish(gl) {
    pending.delete(gl);
    const { drawingBufferWidth: width, drawingBufferHeight: height } = gl;
    const pixels = new Uint8Array(4 * width * height);
    const bound = gl.getParameter(gl.FRAMEBUFFER_BINDING);
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    gl.bindFramebuffer(gl.FRAMEBUFFER, bound);
    watch.drawnAt = performance.now();
    const words = new Int32Array(pixels.buffer);
    let digest = 0;
    for (let i = 0; i < words.length; i++) digest = (Math.imul(digest, 31) + words[i]) | 0;
    if (digest !== digests.get(gl)) watch.pictures.push(watch.drawnAt);
    digests.set(gl, digest);
  }

  for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
    for (const name of Object.keys(prototype).filter((key) => /^draw(Arrays|Elements)/.test(key))) {
      const draw = prototype[name];
      prototype[name] = function (...values) {
        if (!pending.has(this)) queueMicrotask(() => finish(this));
        pending.add(this);
        return draw.apply(this, values);
      };
    }
  }

  const start = ({ timeStamp }) => Object.assign(watch, { clickedAt: timeStamp, pictures: [] });
  addEventListener("pointerup", start, { capture: true });
})();
