"""`kv.explore` in a real JupyterLab."""

import json
import os
import re
import secrets
import subprocess
import sys

import nbformat
import pytest
from playwright.sync_api import expect

import kmeans_viz as kv
from kmeans_viz.data.example import EXAMPLE
from kmeans_viz.engine.seeding import default_seed
from tests.browser.app import App
from tests.browser.driving import LOAD_MS

CELLS = [
    "import kmeans_viz as kv\nfirst = kv.explore(kv.blobs(n=300), k=3)\nfirst",
    f"second = kv.explore({str(EXAMPLE)!r}, k=4)\nsecond",
    "print([first.labels.tolist(), second.labels.tolist()])",
]
SETTINGS = {
    # Cells that are scrolled out of sight would leave the page.
    "notebook-extension/tracker": {"windowingMode": "none"},
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
}


@pytest.fixture
def notebook_url(tmp_path):
    """A notebook of `CELLS` in a JupyterLab on loopback, which has no files but these."""
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in CELLS])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, tmp_path / "two.ipynb")
    for name, values in SETTINGS.items():
        path = tmp_path / "lab/user-settings/@jupyterlab" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True)
        path.write_text(json.dumps(values))

    token = secrets.token_hex()
    folders = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    environment = os.environ | dict.fromkeys(folders, str(tmp_path)) | {"JUPYTER_TOKEN": token}
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"]
    command += ["--ip=127.0.0.1", "--port=0", "--LabApp.extension_manager=readonly"]
    with subprocess.Popen(
        command, cwd=tmp_path, env=environment, stderr=subprocess.PIPE, text=True
    ) as lab:
        try:
            found = (re.search(r"http://127\.0\.0\.1:\d+", line) for line in lab.stderr)
            yield f"{next(filter(None, found))[0]}/lab/tree/two.ipynb?token={token}"
        finally:
            lab.terminate()
            lab.communicate(timeout=60)


def test_two_dashboards_in_a_notebook_keep_to_themselves(notebook_url, open_url):
    page = open_url(notebook_url, ready=False, reduced_motion="reduce")
    editors = page.locator(".jp-Notebook .cm-content")
    expect(page.get_by_text("| Idle")).to_be_visible(timeout=LOAD_MS)
    editors.first.click()
    for _ in range(2):
        page.keyboard.press("Shift+Enter")
    expect(page.locator('.kv-app[data-ready="true"]')).to_have_count(2, timeout=LOAD_MS)
    first, second = (App(page, page.locator(".kv-app").nth(index)) for index in range(2))
    blobs, beams = kv.blobs(n=300), kv.load(EXAMPLE)
    run, fit = kv.Lloyd(blobs.points, 3), kv.fit(beams.points, 4)
    first.expect_run(blobs, run)
    second.expect_scores(beams, fit)

    # In a cell, the keys are the notebook's.
    editors.last.click()
    page.keyboard.press("End")
    page.keyboard.type(" # r")
    page.keyboard.press("ArrowRight")
    expect(editors.last).to_have_text(f"{CELLS[-1]} # r")

    # In a dashboard they are that one's alone. To the notebook, R would mean a raw cell.
    first.title.click()
    for key in ("ArrowRight", "ArrowRight", "r"):
        page.keyboard.press(key)
    first.press("Step")
    first.expect_half_step(1)
    run = kv.Lloyd(blobs.points, 3, seed=default_seed(300, 3) + 1)
    run.assign()
    first.expect_run(blobs, run)
    second.expect_scores(beams, fit)
    expect(page.locator(".jp-CodeCell")).to_have_count(len(CELLS))

    second.enter("k", 2)
    fit = kv.fit(beams.points, 2)
    second.expect_scores(beams, fit)
    first.expect_run(blobs, run)

    # JupyterLab swallows the change that Enter would cause in a field.
    first.unfold()
    first.seed.fill("12")
    first.seed.press("Enter")
    run = kv.Lloyd(blobs.points, 3, seed=12)
    first.expect_run(blobs, run)
    first.press("Step")
    run.assign()
    first.expect_run(blobs, run)

    editors.last.click()
    page.keyboard.press("Control+Enter")
    printed = page.locator(".jp-CodeCell").last.locator(".jp-OutputArea-output")
    expect(printed).to_have_text(str([run.labels.tolist(), fit.labels.tolist()]))
