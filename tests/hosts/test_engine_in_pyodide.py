import re
from importlib.metadata import version
from pathlib import Path

from kmeans_viz.hosts.site import pins, tools
from kmeans_viz.hosts.site.runtime import cached_runtime

HERE = Path(__file__).parent
TEST_TOOLS = [
    "hypothesis",
    "iniconfig",
    "packaging",
    "pluggy",
    "pygments",
    "pytest",
    "sortedcontainers",
]


def test_the_engines_tests_pass_in_pyodide(tmp_path):
    versions = {name: version(name) for name in TEST_TOOLS}
    versions |= {name: pins.CORE[name] for name in ("numpy", "charset_normalizer")}
    tools.download_wheels(versions, tmp_path)

    script = HERE / "pytest_in_pyodide.py"
    report = tools.run_in_pyodide(cached_runtime(), script, HERE.parents[1], tmp_path)

    print(report)
    assert report.startswith("emscripten, default integers: int32")
    assert re.fullmatch(r"\d+ passed(, \d+ skipped)? in .*", report.splitlines()[-1])
