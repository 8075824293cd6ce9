"""The site's third-party files: downloaded, trimmed and compiled once, then kept in a cache."""

import json
import os
import re
import tempfile
from collections.abc import Iterable
from pathlib import Path

from platformdirs import user_cache_path
from tqdm import tqdm

from kmeans_viz.hosts.site import pins, tools
from kmeans_viz.hosts.site.archives import (
    Files,
    fingerprint,
    packed,
    read_folder,
    unzip,
    write_folder,
    zip_stored,
)
from kmeans_viz.hosts.site.licences import licences

HERE = Path(__file__).parent
# What decides the runtime's contents; a change to any of these starts a new cache.
RECIPE = ["archives.py", "licences.py", "pins.py", "precompile.py", "runtime.py"]

NEVER_RUN = re.compile(
    r"""
    \.(pyi|pxd|pyx|pyd|[ach]|js|map|typed)$
    | /(tests|labextension|licenses)/
    | ^[^/]+\.data/
    | ^(numpy/(f2py|_pyinstaller|typing/mypy|random/_examples)|sqlalchemy/testing)
    | ^numpy/_core/(_simd|_\w+_tests)\.
    """,
    re.VERBOSE,
)
WIDGET_SCRIPT = re.compile(r"\.data/data/share/jupyter/nbextensions/(.+/(?:index|three)\.js)$")


def cached_runtime() -> Path:
    """A folder with the files to publish in `site`, and Pyodide for Node in `node_modules`."""
    cache = Path(os.environ.get("KMEANS_VIZ_CACHE") or user_cache_path("kmeans-viz")).absolute()
    recipe = fingerprint({name: (HERE / name).read_bytes() for name in RECIPE})
    runtime = cache / f"runtime-{recipe}"
    if not runtime.exists():
        cache.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            built = _build(Path(scratch))
            # Another export may have got there meanwhile.
            if not runtime.exists():
                built.rename(runtime)
    return runtime


def precompiled(runtime: Path, sources: Files) -> Files:
    """`sources` with bytecode in place of Python. It is cached too, so keep users' data out."""
    compiled = runtime / f"package-{fingerprint(sources)}.zip"
    if not compiled.exists():
        with tempfile.TemporaryDirectory(dir=runtime) as scratch:
            bundle = Path(scratch, compiled.name)
            bundle.write_bytes(zip_stored(sources))
            tools.run_in_pyodide(runtime, HERE / "precompile.py", bundle.parent)
            bundle.replace(compiled)
    return unzip(compiled.read_bytes())


def _build(scratch: Path) -> Path:
    runtime, bundles = scratch / "runtime", scratch / "bundles"
    groups = {"core": pins.CORE, **pins.READERS}
    with tqdm(total=4, bar_format="{bar:20} {n}/{total} {elapsed} {desc}") as progress:
        progress.set_description_str("Downloading with npm")
        npm = tools.download_npm(pins.NPM | pins.NPM_TOOLS, scratch)
        for name in ("pyodide", "ws"):
            write_folder(runtime / "node_modules" / name, npm[name])
        progress.update()

        progress.set_description_str("Downloading with pip")
        versions = {name: version for group in groups.values() for name, version in group.items()}
        paths = tools.download_wheels(versions, scratch)
        wheels = {name: unzip(paths[name].read_bytes()) for name in versions}
        progress.update()

        progress.set_description_str("Compiling")
        sources = {f"{name}.zip": _merge(wheels[each] for each in groups[name]) for name in groups}
        write_folder(bundles, sources | {"python_stdlib.zip": npm["pyodide"]["python_stdlib.zip"]})
        tools.run_in_pyodide(runtime, HERE / "precompile.py", bundles)
        progress.update()

        progress.set_description_str("Compressing")
        large = read_folder(bundles) | {"pyodide.asm.wasm": npm["pyodide"]["pyodide.asm.wasm"]}
        site = packed(large) | _scripts(npm, wheels) | {"LICENSES.txt": licences(npm, wheels)}
        write_folder(runtime / "site", site)
        progress.update()
    return runtime


def _merge(wheels: Iterable[Files]) -> bytes:
    return zip_stored(
        {name: wheel[name] for wheel in wheels for name in wheel if not NEVER_RUN.search(name)}
    )


def _scripts(npm: dict[str, Files], wheels: dict[str, Files]) -> Files:
    pyodide, manager = npm["pyodide"], npm["@jupyter-widgets/html-manager"]
    # With no packages listed, Pyodide has nothing that it could fetch from elsewhere.
    lock = json.loads(pyodide["pyodide-lock.json"]) | {"packages": {}}
    scripts = {
        # Not every server knows that .mjs is JavaScript.
        "pyodide.js": pyodide["pyodide.mjs"],
        "pyodide.asm.js": pyodide["pyodide.asm.mjs"],
        "pyodide-lock.json": json.dumps(lock).encode(),
        "require.js": npm["requirejs"]["require.js"],
        "widgets/manager.js": manager["dist/libembed-amd.js"],
    }
    for name, content in manager.items():
        if name.endswith(".woff2"):
            scripts[name.replace("dist/", "widgets/")] = content
    for wheel in wheels.values():
        for name, content in wheel.items():
            if script := WIDGET_SCRIPT.search(name):
                scripts[script[1]] = content
    return scripts
