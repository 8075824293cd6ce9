// The page's side of the site: starts the worker, loads the widget libraries and joins the two.
import { connect } from "./comms.js";

const WIDGET_MODULES = {
  anywidget: "anywidget/index",
  "jupyter-datawidgets": "jupyter-datawidgets/index",
  "jupyter-threejs": "jupyter-threejs/index",
  three: "jupyter-threejs/three",
};

export function start(settings, fail) {
  let received;
  const downloaded = new Promise((resolve) => {
    received = trackDownloads(settings.sizes, resolve);
  });
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onerror = () => fail("download");
  worker.postMessage(settings);

  // Python is the longer wait, so it gets the network first; these load while it starts.
  const manager = downloaded.then(() => loadManager(settings.root + settings.runtime));
  const comms = connect(manager, worker, (error) => fail("python", error.message));
  const hint = document.getElementById("host-hint");
  worker.onmessage = ({ data }) => {
    // Python cannot show progress while an import waits, so the page speaks for it until it is idle.
    if (data.kind === "idle") hint.hidden = true;
    if (data.kind === "progress") received(data.url, data.bytes);
    else if (data.kind === "failure") fail(data.failure, data.detail);
    else if (data.kind === "reader") hint.hidden = false;
    else comms(data);
  };
  return manager;
}

/** Show how much of the large files has come, and return a function to report a file's count. */
function trackDownloads(sizes, onComplete) {
  const sum = (counts) => Object.values(counts).reduce((total, count) => total + count, 0);
  const megabytes = (counts) => (sum(counts) / 1e6).toFixed(1);

  const done = {};
  return (url, bytes) => {
    done[url] = bytes;
    if (sum(done) >= sum(sizes)) {
      shell.progress("Starting Python…");
      onComplete();
    } else {
      const text = `Downloading ${megabytes(done)} of ${megabytes(sizes)} MB`;
      shell.progress(text, sum(done) / sum(sizes));
    }
  };
}

async function loadManager(runtime) {
  await new Promise((onload, onerror) => {
    const script = document.createElement("script");
    document.head.append(Object.assign(script, { onload, onerror, src: `${runtime}require.js` }));
  });
  const load = (...names) => new Promise((resolve, reject) => requirejs(names, resolve, reject));
  requirejs.config({
    baseUrl: runtime,
    // The manager looks for its icon fonts beside wherever these modules claim to be.
    paths: { ...WIDGET_MODULES, "@jupyter-widgets": "widgets" },
    waitSeconds: 0,
  });
  await load("widgets/manager");
  const { HTMLManager } = await load(
    "@jupyter-widgets/html-manager",
    ...Object.keys(WIDGET_MODULES),
  );
  // The manager's own loader would fall back to a CDN.
  return new HTMLManager({ loader: (name) => load(name) });
}
