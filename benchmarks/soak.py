"""Two thousand random clicks and keys on the real page, with 200 changes of data.

It fails on any error, and on growth in widgets, GPU buffers or the kernel's memory.
"""

import random
import sys
import tempfile

import numpy as np

from kmeans_viz.data.generate import PRESETS
from tests.browser.driving import DESKTOP, Server, chromium, wait_until_ready, watch

ROUNDS = 200
INPUTS_A_ROUND = 10
WARM_UP = 50
MOST_GROWTH_MB = 15
KEYS = ["ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft", " ", "r", "Escape"]
CONTROLS = (
    ".kv-main :is(button, input[type=checkbox], input[type=range], g[role=button]), .kv-scene"
)
# Counted below three.js, so that a buffer which it has lost track of still shows.
COUNT_BUFFERS = """
    window.liveBuffers = 0;
    for (const [name, step] of [["createBuffer", 1], ["deleteBuffer", -1]]) {
        for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
            const original = prototype[name];
            prototype[name] = function (...given) {
                window.liveBuffers += step;
                return original.apply(this, given);
            };
        }
    }
"""
PICK_SPOT = """([selector, which, across, down]) => {
    const all = [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
    // A control is as likely as a whole chart, and the cube takes a quarter of the clicks.
    const plain = all.filter((each, index) => each.tagName !== "g" || index % 10 === 0);
    const control = which < 0.25
        ? document.querySelector(".kv-scene")
        : plain[Math.floor(((which - 0.25) / 0.75) * plain.length)];
    control.scrollIntoView({ block: "nearest" });
    const box = control.getBoundingClientRect();
    // The far end of the points slider is a million, which belongs to the other benchmarks.
    const reach = control.ariaLabel === "Points" ? 0.6 : 1;
    return [box.left + box.width * across * reach, box.top + box.height * down];
}"""


def random_input(page, rng):
    if rng.random() < 0.3:
        page.keyboard.press(rng.choice(KEYS))
        return
    draws = [rng.random(), rng.uniform(0.2, 0.8), rng.uniform(0.3, 0.7)]
    page.mouse.click(*page.evaluate(PICK_SPOT, [CONTROLS, *draws]))


def change_data(page, rng):
    if rng.random() < 0.25:
        rows = np.random.default_rng(rng.randrange(99)).normal(size=(80, rng.choice([1, 2, 3, 6])))
        text = "\n".join(",".join(f"{value:.3f}" for value in row) for row in rows)
        file = {"name": "table.csv", "mimeType": "text/csv", "buffer": text.encode()}
        page.set_input_files("input[type=file]", file)
    else:
        n = rng.choice([20, 300, 900, 6000])
        link = f"preset={rng.choice(list(PRESETS))}&n={n}&data_seed={rng.randrange(99)}"
        page.evaluate("link => { location.hash = link; }", link)


def census(page, server, widgets):
    """Taken in one and the same state each time, so that only a leak can differ."""
    page.evaluate("() => { location.hash = 'n=901&step=3'; }")
    page.wait_for_timeout(500)
    page.wait_for_selector('.kv-app[data-busy="false"] .kv-scene[data-resting="true"]')
    memory = max(kernel.memory_info().rss for kernel in server.kernels()) / 1e6
    return {"widgets": widgets["open"], "buffers": page.evaluate("liveBuffers"), "MB": memory}


def count_widgets(page):
    """How many more comms the kernel has opened than closed, from the socket's traffic."""
    widgets = {"open": 0}

    def on_frame(frame):
        text = frame if isinstance(frame, str) else frame[:2000].decode("latin-1")
        widgets["open"] += ('"comm_open"' in text) - ('"comm_close"' in text)

    page.on("websocket", lambda socket: socket.on("framereceived", on_frame))
    return widgets


def main():
    rng = random.Random(0)
    with tempfile.TemporaryFile("w+") as log, chromium() as browser, Server(stderr=log) as server:
        page = browser.new_context(**DESKTOP).new_page()
        page.set_default_timeout(120_000)
        problems, widgets = watch(page, server.url), count_widgets(page)
        page.on("websocket", lambda socket: socket.on("framereceived", watch_kernel(problems)))
        page.add_init_script(COUNT_BUFFERS)
        page.goto(server.url)
        wait_until_ready(page)
        counts = {}
        for done in range(1, ROUNDS + 1):
            change_data(page, rng)
            for _ in range(INPUTS_A_ROUND):
                random_input(page, rng)
            if done % WARM_UP == 0:
                counts[done] = census(page, server, widgets)
                print(f"after {done * INPUTS_A_ROUND:,} inputs:", counts[done], flush=True)
        log.seek(0)
        problems += [line for line in log if "Traceback" in line]
    first, last = counts[WARM_UP], counts[ROUNDS]
    allowed = {"widgets": 0, "buffers": 0, "MB": MOST_GROWTH_MB}
    problems += [f"{name} grew" for name in first if last[name] - first[name] > allowed[name]]
    print(*problems or ["No error and no growth."], sep="\n")
    sys.exit(bool(problems))


def watch_kernel(problems):
    """An exception in a widget's callback reaches the page only as the kernel's output."""

    def on_frame(frame):
        text = frame if isinstance(frame, str) else frame.decode("latin-1")
        if any(sign in text for sign in ('"ename"', '"stderr"')):
            problems.append(f"kernel: {text[-1500:]}")

    return on_frame


if __name__ == "__main__":
    main()
