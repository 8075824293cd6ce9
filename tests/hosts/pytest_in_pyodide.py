"""Run the engine's tests. A script for Pyodide, given the repository and a folder of wheels."""

import os
import sys
import sysconfig
from pathlib import Path
from zipfile import ZipFile

repository, wheels = sys.argv[1:]
for wheel in Path(wheels).glob("*.whl"):
    with ZipFile(wheel) as archive:
        archive.extractall(sysconfig.get_path("purelib"))

import numpy as np  # noqa: E402
import pytest  # noqa: E402

print(f"{sys.platform}, default integers: {np.array([1]).dtype}")
sys.dont_write_bytecode = True
os.environ["HYPOTHESIS_STORAGE_DIRECTORY"] = "/tmp/hypothesis"
os.chdir(repository)
# Pyodide has no file descriptors to redirect, and no threads for the fault handler.
options = ["--capture=sys", "-p", "no:faulthandler", "-p", "no:cacheprovider"]
# There is no scikit-learn for Pyodide.
options += ["--ignore", "tests/engine/test_against_sklearn.py"]
pytest.main(["tests/engine", "-q", "-rfEs", "--tb=short", *options])
