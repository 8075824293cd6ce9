// Wires the page to Python. bridge.py puts the scripts that this one calls in front of it.

// A widget is rendered before it is put into its parent.
async function findRoot(el, signal) {
  while (!el.closest(".kv-app") && !signal.aborted)
    await new Promise((done) => setTimeout(done, 4));
  return el.closest(".kv-app");
}

function connect(model, root, signal) {
  const send = (...message) => model.send(message);
  const ownPage = model.get("own_page");
  const rewriteAddress = ownPage ? followAddress(root, send, signal) : () => {};
  const orders = {
    tick: (_, number) => send("tick", number),
    greeted: () => (root.dataset.greeted = "true"),
    ready: () => (root.dataset.ready = "true"),
    address: (_, fragment) => rewriteAddress(fragment),
    copy: (_, fragment) => copyLink(root, fragment),
    save: ([bytes], name) => saveFile(name, bytes),
  };
  const showBusy = () => (root.dataset.busy = model.get("busy"));

  function clicked({ target }) {
    const control = target.closest("[data-action]");
    if (!control) return;
    control.closest(".kv-menu")?.hidePopover();
    send(...JSON.parse(control.dataset.action));
  }

  // In a notebook, a click anywhere in the dashboard gives it the keys, and the notebook's own
  // shortcuts and its typesetting of dollar signs stay out.
  root.tabIndex = -1;
  root.dataset.lmSuppressShortcuts = "true";
  root.addEventListener("click", clicked, { signal });
  listenToKeys(ownPage ? document : root, send, signal);
  acceptFiles(root, model, signal);
  keepAccessible(root, signal);
  model.on("msg:custom", ([name, ...rest], buffers) => orders[name](buffers, ...rest));
  model.on("change:busy", showBusy);
  showBusy();
  send("hello", ownPage ? location.hash.slice(1) : "");
}

function render({ model, el }) {
  const lifetime = new AbortController();
  findRoot(el, lifetime.signal).then((root) => root && connect(model, root, lifetime.signal));
  return () => lifetime.abort();
}

export default { render };
