// A native range and a number field that share one value.

const LOG_STEP = 0.05;

function render({ model, el }) {
  const logarithmic = model.get("logarithmic");
  const toTrack = (value) => (logarithmic ? Math.log10(value) : value);
  const fromTrack = (at) => (logarithmic ? Number((10 ** at).toPrecision(2)) : at);
  const make = (name, properties) => Object.assign(document.createElement(name), properties);

  const label = make("span", { className: "kv-label", textContent: model.get("label") });
  const range = make("input", { type: "range", ariaLabel: model.get("label") });
  const field = make("input", { type: "number", ariaLabel: `${model.get("label")} value` });
  const unit = make("span", { className: "kv-unit", textContent: model.get("unit") });
  field.step = "any";
  range.step = logarithmic ? LOG_STEP : model.get("step");
  el.classList.add("kv-slider");
  el.append(label, range, field, unit);

  let isTyping = false;

  function show() {
    const [low, high, at] = ["low", "high", "value"].map((name) => toTrack(model.get(name)));
    Object.assign(range, { min: low, max: high, value: at });
    range.ariaValueText = `${model.get("value")}${model.get("unit")}`;
    range.style.setProperty("--kv-filled", `${(100 * (at - low)) / (high - low || 1)}%`);
    if (!isTyping) field.value = model.get("value");
  }

  function send(value) {
    isTyping = false;
    if (Number.isFinite(value)) {
      model.set("value", value);
      model.save_changes();
    }
    show();
  }

  range.addEventListener("input", () => send(fromTrack(range.valueAsNumber)));
  field.addEventListener("input", () => (isTyping = true));
  field.addEventListener("blur", () => isTyping && send(field.valueAsNumber));
  field.addEventListener("change", () => send(field.valueAsNumber));
  for (const name of ["value", "low", "high"]) model.on(`change:${name}`, show);
  show();
}

export default { render };
