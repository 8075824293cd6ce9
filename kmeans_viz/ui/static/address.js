// Keeps the address's fragment and the page's state in step, and copies links.

// Browsers limit how often a page may rewrite its address.
const REWRITE_DELAY_MS = 400;

// Without the query, which may hold a token.
const addressFor = (fragment) =>
  `${location.origin}${location.pathname}${fragment ? "#" : ""}${fragment}`;

export function followAddress(root, send, signal) {
  let rewriting;

  function opened(event) {
    clearTimeout(rewriting);
    root.dataset.ready = "false";
    send("fragment", new URL(event.newURL).hash.slice(1));
  }

  window.addEventListener("hashchange", opened, { signal });
  return (fragment) => {
    // Sent before Python heard of the new address.
    if (root.dataset.ready !== "true") return;
    clearTimeout(rewriting);
    const address = `${location.pathname}${location.search}${fragment ? "#" : ""}${fragment}`;
    rewriting = setTimeout(() => history.replaceState(null, "", address), REWRITE_DELAY_MS);
  };
}

export async function copyLink(root, fragment) {
  const dialog = root.querySelector(".kv-link");
  const field = dialog.querySelector("input");
  field.value = addressFor(fragment);
  const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  dialog.querySelector(".kv-local").hidden = !isLocal;
  let outcome = "Link copied";
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    outcome = "Copy this link";
  }
  dialog.querySelector("strong").textContent = outcome;
  dialog.showPopover({ source: root.querySelector(".kv-copy") });
  if (outcome !== "Link copied") field.select();
}
