// Gives ipywidgets' plain elements their roles, and keeps the focus when markup is redrawn.

const ROLES = {
  ".kv-main": { role: "main" },
  ".kv-left": { role: "region", "aria-label": "Settings" },
  ".kv-right": { role: "region", "aria-label": "Scores and charts", tabindex: "0" },
  ".kv-header": { role: "banner" },
  ".kv-caption": { role: "status" },
  ".kv-notice": { role: "alert" },
  ".kv-transport": { role: "group", "aria-label": "Run" },
  ".kv-starts": { role: "group", "aria-label": "Start" },
  ".kv-columns": { role: "group", "aria-label": "Columns" },
  ".kv-step": { "aria-keyshortcuts": "ArrowRight" },
  ".kv-back": { "aria-keyshortcuts": "ArrowLeft" },
  ".kv-play": { "aria-keyshortcuts": "Space" },
  ".kv-restart": { "aria-keyshortcuts": "R" },
};

const STATES = [
  [".kv-starts button", "aria-pressed", "mod-active"],
  [".kv-fold", "aria-expanded", "kv-open"],
];

function setAttribute(element, name, value) {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

export function keepAccessible(root, signal) {
  let focused = null;

  function update() {
    for (const [selector, attributes] of Object.entries(ROLES)) {
      const element = root.querySelector(selector);
      for (const pair of element ? Object.entries(attributes) : []) setAttribute(element, ...pair);
    }
    for (const [selector, attribute, className] of STATES) {
      for (const element of root.querySelectorAll(selector)) {
        setAttribute(element, attribute, String(element.classList.contains(className)));
      }
    }
    if (focused && !focused.isConnected && document.activeElement === document.body) {
      const identity = (element) => element.dataset.focus ?? element.dataset.action;
      const all = [...root.querySelectorAll("[data-action]")];
      const successor = all.find((element) => identity(element) === identity(focused));
      (successor ?? root).focus({ preventScroll: true });
    }
  }

  root.addEventListener("focusin", (event) => (focused = event.target), { signal });
  const observer = new MutationObserver(update);
  observer.observe(root, { subtree: true, childList: true, attributeFilter: ["class"] });
  signal.addEventListener("abort", () => observer.disconnect());
  update();
}
