// Runs before any page: notes when each WebGL frame has been drawn to its last pixel.
(() => {
  const frames = [];
  let drawing = false;
  let onFrame = () => {};

  function finish(gl) {
    // Reading a pixel waits for all the drawing before it.
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    drawing = false;
    frames.push(performance.now());
    onFrame();
  }

  for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
    for (const name of ["drawArrays", "drawElements"]) {
      const draw = prototype[name];
      prototype[name] = function (...parts) {
        if (!drawing) queueMicrotask(() => finish(this));
        drawing = true;
        draw.apply(this, parts);
      };
    }
  }

  /** Milliseconds from a click on Step, with the scene at rest, to the next finished frame. */
  const timeStep = () =>
    new Promise((resolve) => {
      const since = performance.now();
      onFrame = () => resolve(performance.now() - since);
      [...document.querySelectorAll("button")]
        .find((each) => /^\s*Step/.test(each.textContent))
        .click();
    });

  window.probe = { frames, timeStep };
})();
