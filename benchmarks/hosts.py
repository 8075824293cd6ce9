"""How fast each host starts and steps: `python -m benchmarks.hosts [start|site|large]`."""

import gzip
import re
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import nbformat

from kmeans_viz.data.options import Options
from kmeans_viz.hosts.site import export
from tests.browser.driving import (
    DESKTOP,
    LOAD_MS,
    Server,
    StaticSite,
    chromium,
    wait_until_idle,
    wait_until_ready,
)
from tests.browser.hosting import expect_caption, press

ROUNDS = 5
PROBE = Path(__file__).with_name("hosts-probe.js")
CUBE = """
from pythreejs import *
camera = PerspectiveCamera(position=[3, 3, 3])
scene = Scene(children=[Mesh(BoxGeometry(), MeshNormalMaterial()), camera])
Renderer(scene, camera, [OrbitControls(controlling=camera)], width=800, height=800)
"""


@contextmanager
def fresh_page(browser):
    with browser.new_context(**DESKTOP) as context:
        context.add_init_script(path=PROBE)
        yield context.new_page()


def seconds_to_first_frame(page, url, since):
    page.goto(url, wait_until="commit")
    page.wait_for_function("window.probe?.frames.length", timeout=LOAD_MS)
    return page.evaluate("performance.timeOrigin + probe.frames[0]") / 1000 - since


def start_ours(browser):
    with fresh_page(browser) as page:
        since = time.time()
        with Server() as server:
            return seconds_to_first_frame(page, server.url, since)


def start_stock(browser, notebook):
    command = [sys.executable, "-m", "voila", notebook, "--no-browser", "--Voila.ip=127.0.0.1"]
    with fresh_page(browser) as page:
        since = time.time()
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
            try:
                url = next(line for line in server.stderr if re.match("http://", line))
                return seconds_to_first_frame(page, url.strip(), since)
            finally:
                server.terminate()


def compare(measure, unit, names, rounds, target):
    """Print the median of each column of `rounds`, and the first's ratio to the second."""
    columns = list(zip(*rounds, strict=True))
    print(measure)
    for name, values in zip(names, columns, strict=True):
        print(f"  {name:26} {median(values):6.2f} {unit} ({min(values):.2f} to {max(values):.2f})")
    print(f"  ratio {median(columns[0]) / median(columns[1]):.2f}, target at most {target}")


def start(browser, folder):
    notebook = folder / "cube.ipynb"
    kernelspec = {"name": "python3", "language": "python", "display_name": "Python 3"}
    cells = [nbformat.v4.new_code_cell(CUBE)]
    nbformat.write(
        nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernelspec}), notebook
    )
    rounds = [(start_ours(browser), start_stock(browser, notebook)) for _ in range(ROUNDS)]
    compare("Command to first frame", "s", ["kmeans-viz", "stock Voila, bare cube"], rounds, 1)


def load_and_step(browser, host):
    """Seconds to the first frame, the median milliseconds of a Step, and what was requested."""
    with fresh_page(browser) as page:
        urls = set()
        page.on("request", lambda request: urls.add(request.url.partition("#")[0]))
        load = seconds_to_first_frame(page, f"{host.url}#n=2000&k=8&init=corner", time.time())
        requested = urls.copy()
        steps = []
        for _ in range(6):
            wait_until_idle(page)
            page.wait_for_selector('.kv-scene[data-resting="true"]')
            steps.append(page.evaluate("probe.timeStep()"))
        return load, median(steps), requested


def site(browser, folder):
    export(folder / "site", None, Options())
    with StaticSite(folder / "site") as static, Server() as voila:
        rounds = [[load_and_step(browser, host) for host in (static, voila)] for _ in range(ROUNDS)]
    for part, (measure, unit) in enumerate([("Page load to first frame", "s"), ("A Step", "ms")]):
        values = [[result[part] for result in pair] for pair in rounds]
        compare(measure, unit, ["site", "Voila"], values, 2)

    names = [url.removeprefix(static.url) for url in rounds[0][0][2] if url.startswith(static.url)]
    files = [(static.folder / (name or "index.html")).read_bytes() for name in names]
    compressed = sum(min(len(content), len(gzip.compress(content, 6))) for content in files)
    print(f"Bytes to the first frame, in {len(files)} files")
    print(f"  {compressed / 1e6:.1f} MB from a server that uses gzip, target at most 15")
    print(f"  {sum(map(len, files)) / 1e6:.1f} MB from one that does not")


def large(browser, folder):
    export(folder / "site", None, Options())
    with StaticSite(folder / "site") as static, fresh_page(browser) as page:
        page.goto(f"{static.url}#preset=overlapping&n=100000&k=8&init=corner")
        wait_until_ready(page)
        wait_until_idle(page)
        camera = "document.querySelector('.kv-scene').kvScene.state().camera"
        caption = page.locator('.kv-app [role="status"]').first
        before = page.evaluate("probe.frames.length")
        since = time.time()
        press(page, "Converge")
        page.mouse.move(350, 200)
        page.mouse.down()
        views = set()
        while "Converged" not in caption.inner_text() and time.time() < since + 100:
            page.mouse.move(360 + 40 * (time.time() - since), 200)
            views.add(str(page.evaluate(camera)))
        expect_caption(page, "Converged")
        seconds = time.time() - since
        frames = page.evaluate("probe.frames.length") - before
        print(f"100,000 points on the site: converged in {seconds:.1f} s while being dragged")
        print(f"  {len(views)} camera positions, {frames / seconds:.1f} frames a second")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (start, site, large)}
    with chromium() as browser, tempfile.TemporaryDirectory() as folder:
        for name in sys.argv[1:] or parts:
            parts[name](browser, Path(folder))
