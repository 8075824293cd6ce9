// node run-in-pyodide.mjs PYODIDE SCRIPT FOLDER...
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [indexURL, script, ...folders] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(indexURL, "pyodide.mjs")));
const pyodide = await loadPyodide({ indexURL });

const argv = pyodide.pyimport("sys").argv;
for (const [number, folder] of folders.entries()) {
  pyodide.mountNodeFS(`/mounted/${number}`, folder);
  argv.append(`/mounted/${number}`);
}
try {
  pyodide.runPython(readFileSync(script, "utf8"), { filename: script });
} catch (error) {
  // Node would print the whole of Pyodide's minified source with it.
  console.error(error.message);
  process.exitCode = 1;
}
