// anywidget loads one module, from a string. This one loads the rest, which travel the same way.

/** Import `entry` from `sources`, an object of file names and their text. */
async function importFrom(sources, entry) {
  const addresses = new Map();
  const addressOf = (name) => {
    if (!addresses.has(name)) {
      const text = sources[name].replace(/from "\.\/(.+)"/g, (_, to) => `from "${addressOf(to)}"`);
      const blob = new Blob([text, `//# sourceURL=${name}`], { type: "text/javascript" });
      addresses.set(name, URL.createObjectURL(blob));
    }
    return addresses.get(name);
  };
  try {
    return await import(addressOf(entry));
  } finally {
    for (const address of addresses.values()) URL.revokeObjectURL(address);
  }
}

export default {
  async render(context) {
    const { render } = await importFrom(context.model.get("modules"), "main.js");
    await render(context);
  },
};
