"""Recolouring, orbiting and stepping on the real page, beside K3D and plotly in the same browser.

python -m benchmarks.scene
"""

import math
import sys
import time
from pathlib import Path
from statistics import median
from urllib.parse import urlencode

from benchmarks.scene_peers import DATA, DATA_SEED, RADII, SEED, K
from tests.browser.driving import DESKTOP, LOAD_MS, Server, chromium, wait_until_ready

FIRST, COMPLETE = "Recolour, first new pixels (ms)", "Recolour, complete picture (ms)"
ORBIT, STEP = "Orbit (frames a second)", "Step, first new pixels (ms)"
TURN = "Turn, complete picture (ms)"
ORBIT_SECONDS = 3
# With no drawing for this long, a picture is taken to be complete.
QUIET_MS = 350


def open_page(browser, url):
    page = browser.new_context(**DESKTOP).new_page()
    page.set_default_timeout(LOAD_MS)
    page.add_init_script(path=Path(__file__).with_name("scene_watch.js"))
    page.goto(url)
    return page


def click(page, control):
    """Milliseconds from a click on `control` to the first new picture, and to the last."""
    control.click()
    quiet = f"sceneWatch.pictures.length && performance.now() - sceneWatch.drawnAt > {QUIET_MS}"
    page.wait_for_function(quiet, polling=100)
    times = page.evaluate("sceneWatch.pictures.map((time) => time - sceneWatch.clickedAt)")
    return times[0], times[-1]


def recolour(page, control, repeats):
    first, complete = zip(*(click(page, control) for _ in range(repeats)), strict=True)
    return {FIRST: median(first), COMPLETE: median(complete)}


def orbit(page):
    """New pictures a second while the mouse drags to and fro."""
    page.mouse.move(400, 130)
    page.mouse.down()
    start = page.evaluate("sceneWatch.pictures = [], performance.now()")
    end, moves = time.perf_counter() + ORBIT_SECONDS, 0
    while time.perf_counter() < end:
        moves += 1
        page.mouse.move(400 + 80 * math.sin(moves / 8), 130)
    pictures = page.evaluate("sceneWatch.pictures")
    page.mouse.up()
    return {ORBIT: 1000 * len(pictures) / (pictures[-1] - start)}


def turn(page):
    """Milliseconds from a key that turns the camera to the complete picture."""
    start = page.evaluate("performance.now()")
    page.keyboard.press("a")
    rest(page)
    return page.evaluate("sceneWatch.pictures.at(-1)") - start


def rest(page):
    page.wait_for_selector('.kv-app[data-busy="false"] .kv-scene[data-resting="true"]')


def ours(page, n):
    link = {"n": n, **DATA, "data_seed": DATA_SEED, "k": K, "init": "random", "seed": SEED}
    page.evaluate("(fragment) => (location.hash = fragment)", urlencode(link))
    page.wait_for_function(f"document.querySelector('.kv-scene').kvScene.state().points == {n}")
    rest(page)
    steps = []
    for _ in range(3 if n in RADII else 8):
        steps.append(click(page, page.get_by_role("button", name="Step"))[0])
        rest(page)
    if n not in RADII:
        return {STEP: median(steps)}
    figures = recolour(page, page.get_by_label("True groups"), 4) | {STEP: median(steps)}
    if n < max(RADII):
        return figures
    figures |= orbit(page)
    rest(page)
    page.locator(".kv-scene-overlay").focus()
    return figures | {TURN: median(turn(page) for _ in range(3))}


def peer(page, name, n):
    button = page.get_by_text(f"{name} at {n:,}")
    button.wait_for(state="attached")
    # The launcher's loading screen waits for a dashboard.
    page.evaluate("document.getElementById('host-loading').remove()")
    click(page, button)
    page.wait_for_timeout(1500)
    figures = recolour(page, page.get_by_text("Recolour"), 2 if name == "plotly" else 4)
    figures |= orbit(page) if n == max(RADII) else {}
    page.context.close()
    return figures


def main():
    # plotly takes seconds a picture at 100,000 points, and is spared the million.
    peers = [("K3D", n) for n in RADII] + [("plotly", min(RADII))]
    results = {}
    with chromium() as browser:
        print(f"Chromium {browser.version}, software WebGL; medians\n")
        with Server() as server:
            page = open_page(browser, server.url)
            wait_until_ready(page)
            for n in 2_000, *RADII:
                results["kmeans-viz", n] = ours(page, n)
            page.context.close()
        with Server(command=[sys.executable, "-m", "benchmarks.scene_peers"]) as server:
            for name, n in peers:
                results[name, n] = peer(open_page(browser, server.url), name, n)

    names = ["kmeans-viz", "K3D", "plotly"]
    print(f"| Measure | Points | {' | '.join(names)} |\n|---|--:|--:|--:|--:|")
    for measure in FIRST, COMPLETE, ORBIT, TURN, STEP:
        for n in 2_000, *RADII:
            row = [results.get((name, n), {}).get(measure) for name in names]
            if row[0] is not None:
                cells = ["" if x is None else f"{x:,.{1 if x < 10 else 0}f}" for x in row]
                print(f"| {measure} | {n:,} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
