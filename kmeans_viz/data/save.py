"""Writing a file so that it is whole or absent, and never in place of the input."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from kmeans_viz.engine.errors import InputError

# SQLite keeps part of a store in these, beside it.
_STORE_FILES = ("-wal", "-shm", "-journal")
_OTHER_KINDS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".npy", ".db", ".sqlite3", ".gz")


def check_target(target: Path, source: Path) -> None:
    """Refuse a `target` that cannot be written, before any long work is done."""
    with suppress(OSError):
        if target.samefile(source):
            raise InputError(f"{target} is the input file. Give the output another name.")
        if target.is_dir():
            raise InputError(f"{target} is a folder. Give the name of a file.")
    if os.path.realpath(target) in [os.path.realpath(source) + end for end in _STORE_FILES]:
        raise InputError(f"{target} is part of the input file. Give the output another name.")
    if target.suffix.lower() in _OTHER_KINDS:
        raise InputError(f"The output is CSV, not {target.suffix}. End its name in .csv.")
    if not os.path.isdir(target.parent):  # noqa: PTH112 (Path's own raises on some names)
        raise InputError(f"The folder {target.parent} does not exist. Create it first.")


def save(target: Path, content: bytes) -> None:
    """Write `content` beside `target`, then put it in place in one step."""
    try:
        if target.exists() and not target.is_file():
            # A pipe or a device takes the bytes, and must not be replaced.
            target.write_bytes(content)
        else:
            _replace(target.resolve(), content)
    except OSError as error:
        raise InputError(
            f"Cannot write {target}: {error.strerror}. Close it in other programs, or choose"
            " another place."
        ) from None


def _replace(target: Path, content: bytes) -> None:
    draft = target.with_name(f".{os.urandom(6).hex()}.part")
    try:
        with draft.open("xb") as stream:
            if target.exists():
                shutil.copymode(target, draft)
            stream.write(content)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
