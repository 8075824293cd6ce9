// Sends a chosen or dropped file to Python, and saves the files that Python makes.

// Small enough for any server's limit on one message.
const CHUNK_BYTES = 4 * 2 ** 20;

export function acceptFiles(root, model, signal) {
  let latest;

  async function upload(file) {
    latest = file;
    model.send(["upload_start", file.name, file.size]);
    if (file.size > model.get("max_bytes")) return;
    try {
      for (let start = 0; start < file.size; start += CHUNK_BYTES) {
        const chunk = await file.slice(start, start + CHUNK_BYTES).arrayBuffer();
        if (latest !== file) return;
        model.send(["upload_chunk"], undefined, [chunk]);
      }
    } catch {
      model.send(["upload_failed"]);
    }
  }

  const on = (type, listener) => root.addEventListener(type, listener, { signal });
  on("click", ({ target }) => {
    if (target.closest(".kv-open-file")) root.querySelector("input[type=file]").click();
  });
  on("change", ({ target }) => {
    if (target.type !== "file" || !target.files.length) return;
    upload(target.files[0]);
    // So that the same file can be chosen again once it has grown.
    target.value = "";
  });
  on("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    root.dataset.dropping = "true";
  });
  on("dragleave", () => delete root.dataset.dropping);
  on("drop", (event) => {
    delete root.dataset.dropping;
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    upload(event.dataTransfer.files[0]);
  });
}

export function saveFile(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "text/csv" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
