"""Each feature of the page, from the user's input to its result, on both hosts.

python -m benchmarks.page [--host voila|site] [CASE ...]
"""

import argparse
import tempfile
import time
from contextlib import contextmanager
from itertools import product
from pathlib import Path
from statistics import median

import numpy as np

from benchmarks.files import write_journal
from kmeans_viz.data.options import Options
from kmeans_viz.hosts.site import export
from tests.browser.driving import DESKTOP, Server, StaticSite, chromium, wait_until_ready

PATIENCE_MS = 300_000
LINKS = {
    "2k": "n=2000&blobs=7&k=7&init=corner&data_seed=5",
    "k=50": "n=20000&blobs=12&k=50&init=random&data_seed=6",
    "100k": "n=100000&blobs=8&k=8&init=corner&data_seed=7",
    "1M": "n=1000000&blobs=8&k=8&init=corner&data_seed=7",
}

CAPTION = "document.querySelector('.kv-caption').innerText"
SCENE = "document.querySelector('.kv-scene').kvScene"
PLAY = "document.querySelector('.kv-play').innerText"


def has(selector):
    return f"document.querySelector(`{selector}`)"


def says(words):
    return f"{CAPTION}.includes('{words}')"


def press(label):
    return f"[...document.querySelectorAll('button')].find(b => b.textContent == '{label}').click()"


def timed(page, act, done):
    """Seconds from the script `act` until `done` holds, by the page's own clock."""
    return page.evaluate(f"""async () => {{
        const start = performance.now();
        {act};
        while (!({done})) {{
            if (performance.now() - start > {PATIENCE_MS}) throw new Error('No result');
            await new Promise(again => setTimeout(again, 2));
        }}
        return (performance.now() - start) / 1000;
    }}""")


def rest(page):
    page.wait_for_timeout(200)
    page.wait_for_selector('.kv-app[data-busy="false"] .kv-scene[data-resting="true"]')


def interruptions(page):
    """Stopping each long job at several moments, by Pause and by a new k."""
    field = has('[aria-label="k value"]')
    new_k = f"{field}.value = 17 - {field}.value; {field}.dispatchEvent(new Event('change'))"
    times = {}
    for name, act in (("Pause", press("Pause")), ("New k", new_k)):
        waits = []
        for job, delay in product(
            ["Compare starts", "Best of 10", "Escape", "Converge"], (80, 300)
        ):
            timed(page, press("Restart"), says("Ready"))
            rest(page)
            page.evaluate(press(job))
            page.wait_for_timeout(delay)
            # In one script, so that the job cannot end between the look and the click.
            waits.append(
                timed(page, f"if ({PLAY} == 'Play') return null; {act}", f"{PLAY} == 'Play'")
            )
        waits = [wait for wait in waits if wait is not None]
        times |= {f"{name}, median": median(waits), f"{name}, slowest": max(waits)}
    return times


def on_open_data(page):
    """The features that do not depend on where the data came from."""
    times = {}
    timed(page, press("Restart"), says("Ready"))
    rest(page)
    times["Step"] = timed(page, press("Step"), says("1 · Assign"))
    scored = f"/\\d/.test({has('[data-metric=silhouette]')}.innerText) && {has('.kv-checks')}"
    times["Scores, checks, profile"] = timed(page, "", scored)
    rest(page)
    times["Converge"] = timed(page, press("Converge"), f"{says('onverged')}")
    rest(page)
    times["Rewind"] = timed(page, press("Back"), says("Update"))
    rest(page)

    spot = page.evaluate(f"{SCENE}.point(0)")
    start = time.perf_counter()
    page.mouse.move(spot["x"], spot["y"])
    timed(page, "", f"{has('.kv-scene-tooltip')}?.checkVisibility()")
    times["Hover"] = time.perf_counter() - start
    page.mouse.move(0, 0)

    walls = page.get_by_label("Cluster boundaries")
    if walls.is_enabled():
        tick = "[...document.querySelectorAll('label')].find(l => /boundaries/.test(l.innerText))"
        times["Boundaries"] = timed(page, f"{tick}.click()", f"{SCENE}.state().wallTriangles")
        walls.uncheck()
        rest(page)

    with page.expect_download() as download:
        start = time.perf_counter()
        page.evaluate(press("Labelled rows (CSV)"))
    download.value.path()
    times["Export rows"] = time.perf_counter() - start
    times["Escape"] = timed(page, press("Escape"), f"{says('Escape ·')} && {PLAY} == 'Play'")
    times["Best of 10"] = timed(page, press("Best of 10"), says("Best of 10"))
    rest(page)
    times["Compare starts"] = timed(page, press("Compare starts"), has(".kv-run"))
    return times


def generated(page, name):
    ready = has(".kv-app[data-ready=true]")
    page.evaluate(f"{has('.kv-app')}.dataset.ready = false")
    times = {"Open": timed(page, f"location.hash = '{LINKS[name]}&table=1'", ready)}
    times["Elbow"] = timed(page, "", has(".kv-target"))
    times |= on_open_data(page)
    return times | (interruptions(page) if name == "1M" else {})


def uploaded(page, path):
    start = time.perf_counter()
    page.set_input_files("input[type=file]", path)
    timed(page, "", f"{has('.kv-title')}.innerText.includes('{path.name}')")
    times = {"Open": time.perf_counter() - start}
    times["Elbow"] = timed(page, "", has(".kv-target"))
    timed(page, "", says("clusters ·"))
    return times | on_open_data(page)


def wide_table(folder):
    rng = np.random.default_rng(8)
    rows = rng.normal(rng.normal(size=(6, 200))[rng.integers(6, size=5000)])
    path = folder / "wide.csv"
    header = ",".join(f"sensor {column}" for column in range(200))
    np.savetxt(path, rows, "%.4f", ",", header=header, comments="")
    return path


def long_study(folder):
    write_journal(folder / "study.log", 20_000)
    return folder / "study.log"


FILES = {"200 columns": wide_table, "20k trials": long_study}


@contextmanager
def serving(host, folder):
    if host == "site":
        export(folder / "site", None, Options())
    with StaticSite(folder / "site") if host == "site" else Server() as server:
        yield server.url


def report(host, results):
    features = dict.fromkeys(feature for times in results.values() for feature in times)
    print(f"\n| {host}, seconds |", " | ".join(results), "|\n|---|" + "---:|" * len(results))
    for feature in features:
        cells = (times.get(feature) for times in results.values())
        print(f"| {feature} |", " | ".join("–" if t is None else f"{t:.2f}" for t in cells), "|")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--host", choices=["voila", "site"], action="append")
    parser.add_argument("cases", nargs="*", default=[*LINKS, *FILES])
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary, chromium() as browser:
        folder = Path(temporary)
        for host in arguments.host or ["voila", "site"]:
            with serving(host, folder) as url:
                page = browser.new_context(**DESKTOP).new_page()
                page.set_default_timeout(PATIENCE_MS)
                page.goto(url)
                wait_until_ready(page)
                results = {}
                for case in arguments.cases:
                    rest(page)
                    if case in LINKS:
                        results[case] = generated(page, case)
                    else:
                        results[case] = uploaded(page, FILES[case](folder))
                page.context.close()
            report(host, results)


if __name__ == "__main__":
    main()
