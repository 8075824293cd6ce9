"""Do the site's main job in the Firefox on PATH: `python -m scripts.check_firefox`.

Firefox has WebGL only in a window, so on a machine with no display put `xvfb-run` in front.
"""

import math
import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

import kmeans_viz as kv
from kmeans_viz.data.example import EXAMPLE
from kmeans_viz.data.options import Options
from kmeans_viz.hosts.site import export
from tests.browser.driving import StaticSite, wait_until_ready, watch
from tests.browser.hosting import converge, expect_caption, expect_text, figures, press


def check(page, url):
    problems = watch(page, url)
    page.goto(f"{url}#n=2000&k=5&init=corner&seed=7")
    wait_until_ready(page)
    press(page, "Step")
    expect_caption(page, "Iteration 1 · Assign")
    page.keyboard.press("ArrowRight")
    expect_caption(page, "Iteration 1 · Update")
    converge(page)
    run = kv.Lloyd(kv.blobs(n=2000).points, k=5, init="corner", seed=7)
    run.converge()
    assert math.isclose(float(figures(page)[0]), run.inertia, rel_tol=1e-3)

    page.wait_for_selector('.kv-scene[data-resting="true"]')
    box = page.locator(".kv-scene").bounding_box()
    left, top = box["x"] + 30, box["y"] + 120
    before = page.screenshot(clip=box)
    page.mouse.move(left, top)
    page.mouse.down()
    page.mouse.move(left + 120, top, steps=5)
    page.mouse.up()
    page.wait_for_selector('.kv-scene[data-resting="true"]')
    assert page.screenshot(clip=box) != before

    page.locator("input[type=file]").set_input_files(EXAMPLE)
    expect_text(page, ".kv-app", f"{EXAMPLE.name} · ")
    assert not problems, problems


def main():
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        export(Path(folder, "site"), None, Options())
        # This channel drives an ordinary Firefox, through WebDriver BiDi.
        browser = playwright.firefox.launch(
            channel="moz-firefox", executable_path=path, headless=False
        )
        with StaticSite(Path(folder, "site")) as site:
            check(browser.new_page(viewport={"width": 1440, "height": 900}), site.url)
        print(f"Firefox {browser.version} steps, converges, orbits and opens a table")


if __name__ == "__main__":
    main()
