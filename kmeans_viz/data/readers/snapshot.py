"""A consistent copy of a SQLite store that may be in use, made without touching its folder."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from kmeans_viz.data.limits import check_size
from kmeans_viz.data.wording import shorten
from kmeans_viz.engine.errors import InputError

_SIDE_FILES = ("-wal", "-journal")
_WAL_HEADER = 32
_ATTEMPTS = 50


def uses_wal(content: bytes) -> bool:
    """Whether the store that starts with `content` keeps new rows in a write-ahead log."""
    return content[18:19] == b"\2"


def write_snapshot(store: Path | bytes, copy: Path) -> None:
    """Write `store` to `copy`, and check that it is one of Optuna's."""
    try:
        if isinstance(store, bytes):
            copy.write_bytes(store)
        elif uses_wal(_read(store, 100)) or not _back_up(store.resolve(), copy):
            _copy_files(store.resolve(), copy)
        with closing(sqlite3.connect(copy)) as database:
            tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
    except (sqlite3.Error, OSError, UnicodeError) as error:
        raise InputError(
            f"The SQLite file is cut short or cannot be read ({shorten(str(error), 100)})."
            " Use a whole copy."
        ) from None
    if not {"studies", "trials"} <= tables:
        raise InputError(
            "This SQLite file holds no Optuna study. If it has a -wal file beside it, open it by"
            " its path; otherwise export its table as CSV."
        )


def _back_up(store: Path, copy: Path) -> bool:
    """Copy under SQLite's own read lock. That fails on a store that a crash left mid-write."""
    with (
        suppress(sqlite3.OperationalError),
        closing(sqlite3.connect(f"{store.as_uri()}?mode=ro", uri=True, timeout=2)) as source,
        closing(sqlite3.connect(copy)) as target,
    ):
        # Takes the lock, or gives up: `backup` alone would wait for ever.
        source.execute("BEGIN").execute("SELECT count(*) FROM sqlite_master")
        source.backup(target)
        return True
    return False


def _copy_files(store: Path, copy: Path) -> None:
    """Copy the store with its logs, as even a read-only connection would write beside a WAL.

    A log only grows until it is folded into the store, which changes the store or the log's header.
    """
    wal = Path(f"{store}-wal")
    for _ in range(_ATTEMPTS):
        header, content = _read(wal, _WAL_HEADER), store.read_bytes()
        sides = {suffix: _read(Path(f"{store}{suffix}")) for suffix in _SIDE_FILES}
        if content == store.read_bytes() and header == _read(wal, _WAL_HEADER):
            for suffix, data in {"": content, **sides}.items():
                Path(f"{copy}{suffix}").write_bytes(data)
            return
    raise InputError("The store changes too fast to be copied. Pause the study and try again.")


def _read(path: Path, size: int = -1) -> bytes:
    try:
        check_size(path.stat().st_size)
        with path.open("rb") as stream:
            return stream.read(size)
    except FileNotFoundError:
        return b""
