(() => {
  // The cookie has taken over, so the token need not show in the address, or travel in a link.
  history.replaceState(null, "", location.pathname + location.hash);

  // Voila's stream calls this while a cell takes long.
  window.voila_heartbeat = () => {};

  let ended = false;
  addEventListener("beforeunload", () => {
    ended = true;
  });
  // Widgets that still write to a kernel that has gone throw errors, which add nothing.
  for (const kind of ["error", "unhandledrejection"]) {
    addEventListener(kind, (event) => ended && event.preventDefault());
  }
  // Leaving ended this page's kernel, so a page that Back brings out of the cache needs a new one.
  addEventListener("pageshow", (event) => event.persisted && location.reload());

  function lost(what) {
    if (ended) return;
    ended = true;
    shell.fail(
      what,
      "Reload to start again. If kmeans-viz has ended, run it again and open the address it prints.",
    );
  }

  function watch(kernel) {
    if (!kernel) return lost("Python has stopped");
    // Voila shows nothing of an exception in a widget's callback.
    kernel.iopubMessage.connect((_, { header, content }) => {
      if (header.msg_type === "error") console.error(content.traceback.join("\n"));
    });
    kernel.statusChanged.connect((_, status) => status === "dead" && lost("Python has stopped"));
    kernel.connectionStatusChanged.connect((_, status) => {
      if (status === "connected") return;
      // Messages may have gone missing, so carrying on could show figures that are out of date.
      lost("The connection to Python was lost");
      kernel.dispose();
    });
  }

  // Voila announces that it has started only by setting this property.
  Object.defineProperty(window, "jupyterapp", { set: (app) => watch(app.widgetManager?.kernel) });
})();
