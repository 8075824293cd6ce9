// Runs Python. The first message brings the settings; all later ones are for the widgets.

const fail = (failure, detail) => postMessage({ kind: "failure", failure, detail });

function failOn(error) {
  const lastLine = String(error.message ?? error)
    .trim()
    .split("\n")
    .at(-1);
  if (/memory|allocat/i.test(lastLine)) fail("memory");
  else if (error instanceof WebAssembly.CompileError) fail("wasm");
  else fail("python", lastLine);
  console.error(error);
}

/** Report a failed download, and never settle, so that nothing after it runs. */
function downloadFailed() {
  fail("download");
  return new Promise(() => {});
}

const fetchFile = self.fetch.bind(self);

/** The expanded contents of a file that the export compressed. */
async function download(url) {
  const response = await fetchFile(`${url}.bin`);
  if (!response.ok) throw new Error(response.statusText);
  let bytes = 0;
  const counter = new TransformStream({
    transform(chunk, output) {
      bytes += chunk.length;
      postMessage({ kind: "progress", url, bytes });
      output.enqueue(chunk);
    },
  });
  const expanded = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return new Response(expanded).arrayBuffer();
}

async function loadPython(runtime, env) {
  const files = Object.fromEntries(
    ["pyodide.asm.wasm", "python_stdlib.zip"].map((name) => [
      runtime + name,
      download(runtime + name).catch(downloadFailed),
    ]),
  );
  const [{ loadPyodide }, { default: createPyodideModule }, lockFileContents] = await Promise.all([
    import(`${runtime}pyodide.js`),
    import(`${runtime}pyodide.asm.js`),
    fetchFile(`${runtime}pyodide-lock.json`).then((response) => response.json()),
  ]).catch(downloadFailed);

  // Pyodide fetches those two files itself, and waits for ever if it cannot instantiate the first.
  self.fetch = async (url) => new Response(await files[url]);
  WebAssembly.instantiateStreaming = async (response, imports) =>
    WebAssembly.instantiate(await (await response).arrayBuffer(), imports).catch((error) => {
      failOn(error);
      throw error;
    });
  return loadPyodide({
    indexURL: runtime,
    createPyodideModule,
    lockFileContents,
    env: { ...env, PYTHONDONTWRITEBYTECODE: "1" },
    stderr: console.error,
  });
}

/** What kernel.py calls. */
function pageFor(runtime, readers) {
  return {
    readers,
    noMemory: () => fail("memory"),
    publish(kind, text, pythonBuffers) {
      const buffers = pythonBuffers.toJs().map((array) => array.buffer);
      postMessage({ kind, text, buffers }, buffers);
    },
    // Synchronous, because an import statement is waiting for it.
    downloadReader(name) {
      postMessage({ kind: "reader" });
      const request = Object.assign(new XMLHttpRequest(), { responseType: "arraybuffer" });
      request.open("GET", `${runtime}${name}.zip.bin`, false);
      try {
        request.send();
      } catch {
        return undefined;
      }
      return request.status === 200 ? new Uint8Array(request.response) : undefined;
    },
  };
}

async function start({ root, runtime, app, env, readers }) {
  const bundles = Promise.all(
    [`${runtime}core.zip`, `${app}app.zip`].map((name) => download(root + name)),
  ).catch(downloadFailed);
  const pyodide = await loadPython(root + runtime, env);
  const [libraries, dashboard] = await bundles;
  const extractDir = pyodide.pyimport("sysconfig").get_path("purelib");
  pyodide.unpackArchive(libraries, "zip", { extractDir });
  // Into the working directory, where the page also looks for its table.
  pyodide.unpackArchive(dashboard, "zip");

  const { Kernel } = pyodide.pyimport("kmeans_viz.hosts.worker.kernel");
  const kernel = Kernel(pageFor(root + runtime, readers));
  const receive = kernel.receive.copy();
  self.onmessage = ({ data: { kind, id, content, buffers } }) => {
    try {
      receive(kind, id, content, buffers);
    } catch (error) {
      failOn(error);
    }
    postMessage({ kind: "idle", id });
  };
  postMessage({ kind: "show", id: kernel.start() });
}

self.onmessage = ({ data }) => start(data).catch(failOn);
