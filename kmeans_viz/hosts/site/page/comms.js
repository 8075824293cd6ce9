// Jupyter's comms, over a worker's messages in place of a websocket.

const copy = (buffer) =>
  ArrayBuffer.isView(buffer)
    ? buffer.buffer.slice(buffer.byteOffset, buffer.byteOffset + buffer.byteLength)
    : buffer.slice(0);

/** Join a promised widget manager to the worker. Returns the handler of the worker's messages. */
export function connect(managerLoaded, worker, onBroken) {
  const comms = new Map();
  const awaitingIdle = new Map();
  let sent = 0;

  function post(kind, commId, data, callbacks, buffers = []) {
    const id = String(++sent);
    const copies = buffers.map(copy);
    const content = JSON.stringify({ comm_id: commId, data });
    awaitingIdle.set(id, callbacks?.iopub?.status);
    worker.postMessage({ kind, id, content, buffers: copies }, copies);
    return id;
  }

  function createComm(id) {
    const comm = {
      comm_id: id,
      target_name: "jupyter.widget",
      send: (data, callbacks, _, buffers) => post("comm_msg", id, data, callbacks, buffers),
      close: () => comms.delete(id) && post("comm_close", id, {}),
      on_msg: (handler) => Object.assign(comm, { comm_msg: handler }),
      on_close: (handler) => Object.assign(comm, { comm_close: handler }),
    };
    comms.set(id, comm);
    return comm;
  }

  async function handle(manager, { kind, id, text, buffers }) {
    if (kind === "idle") {
      // A widget holds its next change back until it hears this.
      awaitingIdle.get(id)?.({ content: { execution_state: "idle" } });
      awaitingIdle.delete(id);
    } else if (kind === "show") {
      const view = manager.get_model(id).then((model) => manager.create_view(model));
      manager.display_view(view, document.getElementById("host-page")).catch(onBroken);
    } else {
      const message = { ...JSON.parse(text), buffers: buffers.map((each) => new DataView(each)) };
      const commId = message.content.comm_id;
      const comm = comms.get(commId);
      if (kind === "comm_close") comms.delete(commId);
      if (kind === "comm_open") await manager.handle_comm_open(createComm(commId), message);
      else await comm?.[kind](message);
    }
  }

  // As in Jupyter, each message waits for the one before, which may be creating its model.
  let queue = managerLoaded.catch(() => new Promise(() => {}));
  return (message) => {
    queue = queue.then(async (manager) => {
      await handle(manager, message).catch(console.error);
      return manager;
    });
  };
}
