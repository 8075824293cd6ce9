"""The user's own pip, npm and Node, which bring their mirrors, proxies and caches with them."""

import json
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path

from kmeans_viz.engine.errors import InputError
from kmeans_viz.hosts.site import pins
from kmeans_viz.hosts.site.archives import Files


def download_wheels(versions: Mapping[str, str], folder: Path) -> dict[str, Path]:
    """Download wheels for Pyodide. Their names are written as in the wheels' own file names."""
    pip = [sys.executable, "-m", "pip"] if find_spec("pip") else [_find("pip", "pip")]
    command = [*pip, "download", "--no-deps", "--only-binary=:all:", "--dest", str(folder)]
    command += ["--python-version", pins.PYTHON]
    command += ["--platform", pins.PLATFORM, "--platform", pins.SPARE_PLATFORM]
    command += [f"{name}=={version}" for name, version in versions.items()]
    _run(command, "pip could not download the site's Python packages")
    return {wheel.name.split("-")[0].lower(): wheel for wheel in folder.glob("*.whl")}


def download_npm(versions: Mapping[str, str], folder: Path) -> dict[str, Files]:
    """The files of each npm package. None of their scripts is run."""
    command = [_find("npm", "Node.js"), "pack", "--json", "--pack-destination", str(folder)]
    command += [f"{name}@{version}" for name, version in versions.items()]
    packed = json.loads(_run(command, "npm could not download the site's JavaScript packages"))
    return {package["name"]: _read_tarball(folder / package["filename"]) for package in packed}


def run_in_pyodide(runtime: Path, script: Path, *folders: Path) -> str:
    """Run a Python script under Node. It finds `folders` at the paths in its `sys.argv[1:]`."""
    runner = Path(__file__).with_name("run-in-pyodide.mjs")
    paths = [runner, runtime / "node_modules" / "pyodide", script, *folders]
    return _run([_find("node", "Node.js"), *map(str, paths)], "Node could not run Pyodide")


def _read_tarball(path: Path) -> Files:
    files = {}
    with tarfile.open(path) as archive:
        for member in archive:
            if member.isfile() and (content := archive.extractfile(member)):
                files[member.name.partition("/")[2]] = content.read()
    return files


def _find(program: str, product: str) -> str:
    path = shutil.which(program)
    if path is None:
        raise InputError(
            f"The export needs {program}, which is not on PATH. Install {product} and try again."
        )
    return path


def _run(command: list[str], failure: str) -> str:
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        said = "\n".join((done.stderr or done.stdout).strip().splitlines()[-8:])
        raise InputError(f"{failure}. Put right what it reports, and try again:\n{said}")
    return done.stdout
