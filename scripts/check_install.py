"""Install the last commit as a wheel and from a git URL, and use each in an empty folder.

python -m scripts.check_install PYTHON...
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.browser.driving import DESKTOP, Server, StaticSite, chromium, wait_until_ready, watch
from tests.browser.hosting import converge, figures

REPOSITORY = Path(__file__).parents[1]


def run(*command, cwd=None):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def converged_figures(browser, url):
    with browser.new_context(**DESKTOP) as context:
        page = context.new_page()
        problems = watch(page, url)
        page.goto(url)
        wait_until_ready(page)
        converge(page)
        assert not problems, problems
        return figures(page)


def check(browser, python, source):
    with tempfile.TemporaryDirectory() as name:
        environment, folder = Path(name, "environment"), Path(name, "empty folder")
        folder.mkdir()
        run(python, "-m", "venv", environment)
        scripts = environment / ("Scripts" if sys.platform == "win32" else "bin")
        run(scripts / "python", "-m", "pip", "install", "--quiet", source)
        command = scripts / "kmeans-viz"

        fitted = json.loads(run(command, "fit", "--example", "--json", cwd=folder))
        assert sum(fitted["sizes"]) == fitted["rows_used"] > 0
        run(command, "export", "site", cwd=folder)
        with Server(command=[command], cwd=folder) as voila, StaticSite(folder / "site") as site:
            assert converged_figures(browser, voila.url) == converged_figures(browser, site.url)


def main(pythons):
    url = f"git+{REPOSITORY.as_uri()}"
    with tempfile.TemporaryDirectory() as built, chromium() as browser:
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", built, url)
        (wheel,) = Path(built).glob("*.whl")
        for python in pythons:
            for kind, source in {"wheel": wheel, "git URL": url}.items():
                check(browser, python, source)
                version = run(python, "--version").strip()
                print(f"{version}, {kind}: the dashboard, fit and export work", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or [sys.executable])
