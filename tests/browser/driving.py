"""Start a browser and the hosts, and watch a page. The benchmarks use this too."""

import functools
import os
import shutil
import subprocess
import sysconfig
import threading
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import psutil
from playwright.sync_api import sync_playwright

COMMAND = [shutil.which("kmeans-viz", path=sysconfig.get_path("scripts"))]
DESKTOP = {"viewport": {"width": 1440, "height": 900}, "color_scheme": "dark"}
LOAD_MS = 120_000
# Compositing the whole page in SwiftShader too would cost several times as much as the scene.
SOFTWARE_WEBGL = [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-gpu-compositing",
]
LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"


@contextmanager
def chromium():
    """A Chromium from PATH, or else Playwright's own. With neither, this raises."""
    names = ["chromium", "chromium-browser", "google-chrome"]
    path = next(filter(None, map(shutil.which, names)), None)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=path, args=[*SOFTWARE_WEBGL, LOOPBACK_ONLY]
        )


class Server:
    """The `kmeans-viz` command, running for the length of a `with` block."""

    name = "voila"

    def __init__(self, *arguments, command=COMMAND, cwd=None, env=None, stderr=None):
        self.process = subprocess.Popen(
            [*map(str, command), *map(str, arguments or ["--no-browser", "--port", 0])],
            stdout=subprocess.PIPE,
            stderr=stderr,
            text=True,
            cwd=cwd,
            env=os.environ | (env or {}),
        )

    def __enter__(self):
        self.url = self.process.stdout.readline().strip()
        assert self.url, f"kmeans-viz ended with status {self.process.wait()}"
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.communicate(timeout=30)

    def kernels(self):
        return psutil.Process(self.process.pid).children()


class _QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class StaticSite:
    """A plain file server for a `with` block. The site is under a sub-path, as on GitHub Pages."""

    name = "site"

    def __init__(self, folder):
        self.folder = folder
        handler = functools.partial(_QuietFiles, directory=folder.parent)
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}/{folder.name}/"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()


def watch(page, url):
    """A list that collects the page's errors, and its requests to any host but that of `url`."""
    problems = []

    def on_console(message):
        if message.type == "error":
            problems.append(f"console error: {message.text} ({message.location['url']})")

    def on_request(request):
        target = urlsplit(request.url)
        if target.scheme in ("http", "https") and target.netloc != urlsplit(url).netloc:
            problems.append(f"request to another host: {request.url}")

    page.on("console", on_console)
    page.on("pageerror", lambda error: problems.append(f"page error: {error.stack or error}"))
    page.on("request", on_request)
    return problems


def wait_until_ready(page):
    """Wait for the dashboard's first frame. Fail at once if the host reports a failure instead."""
    page.wait_for_selector(
        '.kv-app[data-ready="true"], #host-notice[open]', state="attached", timeout=LOAD_MS
    )
    notice = page.locator("#host-notice[open]")
    assert not notice.count(), notice.inner_text()


def wait_until_idle(page):
    page.wait_for_selector('.kv-app[data-busy="false"]', state="attached", timeout=LOAD_MS)
