// Inline in the page: says what has gone wrong even if no other file can load.
(() => {
  const FAILURES = {
    file: [
      "This page needs a web server",
      'Browsers do not run it from a file. In its folder, run "python -m http.server --bind 127.0.0.1", and open the address that this prints.',
    ],
    wasm: [
      "This browser cannot run the page",
      "It needs WebAssembly, which is switched off here or too old. Use a current Chrome, Edge, Firefox or Safari.",
    ],
    download: [
      "Part of the page did not download",
      "The connection failed, or the site has just been updated. Reload to try again.",
    ],
    memory: [
      "There is not enough memory",
      "Close other tabs and reload, or use fewer points or a device with more memory.",
    ],
    python: ["Python has stopped", "Reload to start again."],
  };

  function fail(kind, detail) {
    const [what, whatToDo] = FAILURES[kind];
    shell.fail(what, detail ? `${whatToDo}\n\n${detail}` : whatToDo);
  }

  if (location.protocol === "file:") return fail("file");
  if (!window.WebAssembly || !window.DecompressionStream) return fail("wasm");

  const settings = JSON.parse(document.getElementById("host-settings").textContent);
  settings.root = new URL(".", location).href;
  shell.progress("Downloading…", 0);
  import(`${settings.root}${settings.app}main.js`)
    .then(({ start }) => start(settings, fail))
    .catch(() => fail("download"));
})();
