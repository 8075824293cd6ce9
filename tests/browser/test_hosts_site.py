import re

import optuna
import pandas as pd
import pytest
from optuna.storages.journal import JournalFileBackend

import kmeans_viz as kv
from kmeans_viz.data.options import Options
from kmeans_viz.hosts.site import export
from tests.browser.driving import StaticSite, wait_until_idle
from tests.browser.hosting import expect_notice, expect_text, exported_labels

READERS = re.compile(r"(optuna|python_calamine)\.zip")


def failing_worker(prelude):
    """Run some JavaScript in the worker before its own."""

    def serve(route):
        route.fulfill(body=prelude + route.fetch().text(), content_type="text/javascript")

    return lambda page: page.route("**/worker.js", serve)


def test_a_page_opened_as_a_file_asks_for_a_server(site, open_url):
    page = open_url((site.folder / "index.html").as_uri(), ready=False)
    expect_notice(page, "needs a web server")


def test_missing_webassembly_is_named(site, open_url):
    page = open_url(
        site.url, ready=False, before=lambda page: page.add_init_script("delete window.WebAssembly")
    )
    expect_notice(page, "It needs WebAssembly")


@pytest.mark.parametrize(
    "name",
    ["main.js", "worker.js", "three.js", "pyodide.asm.js", "pyodide.asm.wasm.bin", "app.zip.bin"],
)
def test_a_failed_download_is_reported(site, open_url, name):
    def remove(page):
        page.context.route(f"**/{name}", lambda route: route.fulfill(status=404))

    page = open_url(site.url, ready=False, before=remove)
    expect_notice(page, "did not download")
    page.close()
    assert not [problem for problem in page.problems if "another host" in problem]
    page.problems.clear()


def test_too_little_memory_is_reported(site, open_url):
    prelude = """
    const instantiate = WebAssembly.instantiate;
    WebAssembly.instantiate = async (bytes, imports) => {
      if (bytes.byteLength > 1e6) throw new RangeError("Cannot allocate Wasm memory");
      return instantiate(bytes, imports);
    };
    """
    page = open_url(site.url, ready=False, before=failing_worker(prelude))
    expect_notice(page, "not enough memory")
    page.close()
    page.problems.clear()


def test_progress_counts_the_bytes_that_have_come(site, open_url):
    sizes = {path.name: path.stat().st_size for path in site.folder.glob("*/*.bin")}
    awaited = sum(size for name, size in sizes.items() if not READERS.search(name))
    arrived = awaited - sizes["pyodide.asm.wasm.bin"]
    held = []
    page = open_url(
        site.url,
        ready=False,
        before=lambda page: page.context.route("**/*.wasm.bin", lambda route: held.append(route)),
    )
    expect_text(page, "#host-stage", f"{arrived / 1e6:.1f} of {awaited / 1e6:.1f} MB")
    share = page.get_by_role("progressbar").evaluate("bar => bar.value")
    assert share == pytest.approx(arrived / awaited, abs=0.01)
    page.goto("about:blank")
    held[0].abort()


@pytest.fixture
def files(tmp_path):
    frame = pd.DataFrame(kv.blobs(n=60).points, columns=["width", "depth", "height"])
    frame.to_csv(tmp_path / "sizes.csv", index=False)
    frame[:50].to_excel(tmp_path / "sizes.xlsx", index=False)
    journal = optuna.storages.JournalStorage(JournalFileBackend(str(tmp_path / "study.log")))
    for trials, storage in [(12, journal), (14, f"sqlite:///{tmp_path / 'study.db'}")]:
        study = optuna.create_study(storage=storage, sampler=optuna.samplers.RandomSampler(0))
        study.optimize(lambda t: t.suggest_float("x", 0, 1) * t.suggest_int("y", 1, 9), trials)
    return tmp_path


def test_a_published_table_opens_and_other_readers_load_on_first_use(open_url, files):
    options = {"columns": ["height", "width"], "scale": "range"}
    export(files / "www" / "site", files / "sizes.csv", Options(**options))
    requests = []

    def open_file(name, shown):
        page.locator("input[type=file]").set_input_files(files / name)
        expect_text(page, ".kv-app", shown)

    def readers():
        return [found[1] for each in requests if (found := READERS.search(each.url))]

    with StaticSite(files / "www" / "site") as site:
        page = open_url(f"{site.url}#k=4", before=lambda page: page.on("request", requests.append))
        wait_until_idle(page)
        best = kv.fit(kv.load(files / "sizes.csv", **options).points, k=4)
        assert exported_labels(page) == best.labels.tolist()
        assert readers() == []

        def fail_once_it_shows(route):
            page.wait_for_selector("#host-hint")
            route.abort()

        page.context.route(READERS, fail_once_it_shows, times=1)
        open_file("sizes.xlsx", "could not be downloaded")
        page.problems[:] = [each for each in page.problems if "ERR_FAILED" not in each]
        open_file("sizes.xlsx", "50 rows")
        open_file("study.log", "12 trials")
        open_file("study.db", "14 trials")
        assert readers() == ["python_calamine", "python_calamine", "optuna"]
        page.wait_for_selector("#host-hint", state="hidden")
        assert {each.method for each in requests} == {"GET"}
