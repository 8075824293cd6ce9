// The page's shortcuts. A control keeps the keys that it needs for itself.

const SHORTCUTS = {
  " ": "play",
  r: "restart",
  R: "restart",
  ArrowRight: "step",
  ArrowLeft: "back",
};
const TYPING = "textarea, select, [contenteditable], input:not([type=range], [type=checkbox])";

function actionFor(event) {
  const { target, key } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return undefined;
  if (target.closest?.(`${TYPING}, .kv-help`)) return undefined;
  if (key === " " && target.type === "checkbox") return undefined;
  if (key.startsWith("Arrow") && (target.type === "range" || event.shiftKey)) return undefined;
  return SHORTCUTS[key];
}

export function listenToKeys(scope, send, signal) {
  function pressed(event) {
    const action = actionFor(event);
    if (action) {
      event.preventDefault();
      event.stopPropagation();
      if (!event.repeat || event.key.startsWith("Arrow")) send(action);
    } else if (event.key === "Enter" && event.target.matches?.("g[data-action]")) {
      event.target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    } else if (event.key === "Enter" && event.target.type === "number") {
      // JupyterLab cancels the event by which Enter would commit a field.
      event.target.dispatchEvent(new Event("change", { bubbles: true }));
    }
  }

  // A focused button is pressed when Space comes up again.
  function released(event) {
    if (event.key === " " && actionFor(event)) event.preventDefault();
  }

  scope.addEventListener("keydown", pressed, { signal });
  scope.addEventListener("keyup", released, { signal });
}
