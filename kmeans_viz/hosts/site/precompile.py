"""Replace the source in each zip of a folder with bytecode, to spare visitors the compiling.

Bytecode belongs to one version of Python, so this is a script that runs in Pyodide.
"""

import marshal
import sys
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZipFile, ZipInfo

# Alembic looks for Optuna's schema upgrades among source files alone.
KEPT_AS_SOURCE = "optuna/storages/_rdb/alembic/"
# No flags, time or size (PEP 552): there is no source left to compare them with.
HEADER = MAGIC_NUMBER + bytes(12)


def precompile(path: Path) -> None:
    with ZipFile(path) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    with ZipFile(path, "w") as archive:
        for name, content in files.items():
            if name.endswith(".py") and not name.startswith(KEPT_AS_SOURCE):
                code = compile(content, name, "exec", dont_inherit=True)
                archive.writestr(ZipInfo(f"{name}c"), HEADER + marshal.dumps(code))
            else:
                archive.writestr(ZipInfo(name), content)


if __name__ == "__main__":
    for bundle in Path(sys.argv[1]).glob("*.zip"):
        precompile(bundle)
