"""The one way in for a user's data: a path, a file's bytes, an array, a frame or a study."""

import os
import re
from functools import partial
from pathlib import Path
from typing import Any

from kmeans_viz.data.dataset import Dataset
from kmeans_viz.data.options import Options
from kmeans_viz.data.parts import PartsSource
from kmeans_viz.data.readers.files import file_job, unpacked_job
from kmeans_viz.data.readers.frames import frame_job, read_npy
from kmeans_viz.data.readers.text import decode, not_a_table
from kmeans_viz.data.source import Source
from kmeans_viz.data.text_source import TextSource
from kmeans_viz.engine.jobs import Job, drain, within

# The share of the progress that opening takes. A table is parsed later, under its options.
OPENING = 0.2

_WORKBOOK = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SQLITE = b"SQLite format 3\0"
_JOURNAL = re.compile(r'(?:\s*+(?:#|//|```)[^\r\n]*+)*+\s*+\{[^\n]{0,4096}"op_code"')
# JSON, markup, PDF, and the control characters of any binary format.
_NO_TABLE = re.compile(
    r'\s*(\{\s*"|\[\s*[\[{]|<[?!]|<(html|table|svg)|%PDF)|(?:[^\1-\10]*+[\1-\10]){3}', re.IGNORECASE
)


def load(thing: Any, **options: Any) -> Dataset:
    """Read a path, an array, a pandas or Polars frame or an Optuna study, ready to cluster.

    The keywords are the data options of `kmeans-viz fit`; `notes` says what the defaults did.

    >>> load([[1.5, 20], [2.5, 40]]).points.tolist()
    [[-1.0, -1.0], [1.0, 1.0]]
    """
    return drain(load_job(thing, Options.from_keywords(options)))


def load_job(thing: Any, options: Options | None = None) -> Job[Dataset]:
    """`load` as a job."""
    source = yield from within(open_source_job(thing), 0, OPENING)
    return (yield from within(source.dataset_job(options), OPENING, 1))


def open_source(thing: Any, name: str | None = None) -> Source:
    """Open what `load` takes, or the bytes of a file called `name`."""
    return drain(open_source_job(thing, name))


def open_source_job(thing: Any, name: str | None = None) -> Job[Source]:
    """`open_source` as a job."""
    if isinstance(thing, Source):
        return thing
    if isinstance(thing, str | os.PathLike):
        path = Path(os.path.expanduser(thing))  # noqa: PTH111 (Path's own raises on ~$book.xlsx)
        content = yield from within(file_job(path), 0, 0.02)
        return (yield from within(_content_job(content, name or path.name, path), 0.02, 1))
    if isinstance(thing, bytes | bytearray | memoryview):
        return (yield from _content_job(bytes(thing), name or "File", None))
    if hasattr(thing, "get_trials") and hasattr(thing, "study_name"):
        from kmeans_viz.data.readers.studies import study_job

        trials = yield from study_job(thing)
        return PartsSource(name or thing.study_name, {thing.study_name: trials}, "study")
    return PartsSource(name or "Your data", {"": (yield from frame_job(thing))})


def _content_job(packed: bytes, name: str, path: Path | None) -> Job[Source]:
    """A file's kind is told from its content, as names are often wrong."""
    content = yield from within(unpacked_job(packed), 0, 0.05)
    if content.startswith(_WORKBOOK):
        from kmeans_viz.data.readers.workbook import Workbook

        book = Workbook(content)
        return PartsSource(name, {s: partial(book.table_job, s) for s in book.sheets}, "sheet")
    if content.startswith(_SQLITE):
        in_place = path is not None and content is packed and path.is_file()
        return (yield from within(_store_job(content, name, path if in_place else None), 0.05, 1))
    if content.startswith(b"\x93NUMPY"):
        return PartsSource(name, {"": (yield from within(frame_job(read_npy(content)), 0.05, 1))})

    decoded = decode(content)
    yield 0.05
    if _JOURNAL.match(decoded.text):
        from kmeans_viz.data.readers.stores import journal_job

        return PartsSource(name, (yield from within(journal_job(decoded.text), 0.05, 1)), "study")
    if _NO_TABLE.match(decoded.text[:2000]):
        raise not_a_table()
    return TextSource(name, content, decoded)


def _store_job(content: bytes, name: str, path: Path | None) -> Job[Source]:
    from kmeans_viz.data.readers.snapshot import uses_wal
    from kmeans_viz.data.readers.stores import sqlite_job

    note = ""
    if path is None and uses_wal(content):
        note = "A running study keeps its newest trials in a -wal file, which was not read."
    return PartsSource(name, (yield from sqlite_job(path or content)), "study", note)
