// The loading screen and the notice, as `window.shell`. A classic script, since modules do not
// run on file:// pages, which need their notice too.
(() => {
  const [loading, bar, stage, notice, problem, remedy] = [
    "loading",
    "progress",
    "stage",
    "notice",
    "problem",
    "remedy",
  ].map((name) => document.getElementById(`host-${name}`));

  window.shell = {
    /** Say what is loading and, if it is known, the fraction of it that is done. */
    progress(text, fraction) {
      stage.textContent = text;
      if (fraction === undefined) bar.removeAttribute("value");
      else bar.value = fraction;
    },

    /** Say why the page has stopped. Later failures follow from the first, so that one stays. */
    fail(what, whatToDo) {
      if (problem.textContent) return;
      problem.textContent = what;
      remedy.textContent = whatToDo;
      bar.hidden = stage.hidden = true;
      notice.showModal();
    },
  };

  // anywidget gives up for good on a widget that takes over 2 s to start, as on a slow phone.
  const timeout = AbortSignal.timeout.bind(AbortSignal);
  AbortSignal.timeout = (milliseconds) => timeout(Math.max(milliseconds, 600_000));

  notice.querySelector("button").addEventListener("click", () => location.reload());
  notice.addEventListener("cancel", (event) => event.preventDefault());

  new MutationObserver((_, observer) => {
    if (!document.querySelector(".kv-app[data-greeted]")) return;
    loading.remove();
    observer.disconnect();
  }).observe(document.body, { subtree: true, childList: true, attributeFilter: ["data-greeted"] });
})();
