"""Optuna's journals and SQLite stores, read through Optuna itself."""

import json
import logging
import sqlite3
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

from optuna.storages import BaseStorage, JournalStorage, RDBStorage
from optuna.storages.journal import BaseJournalBackend
from optuna.study import Study
from optuna.trial import FrozenTrial

from kmeans_viz.data.readers.snapshot import write_snapshot
from kmeans_viz.data.readers.studies import study_job
from kmeans_viz.data.trials import Trials
from kmeans_viz.data.wording import shorten
from kmeans_viz.engine.errors import InputError
from kmeans_viz.engine.jobs import Job, within

T = TypeVar("T")

# The characters of a journal, and the trials of a store, that are read between two yields.
_JOURNAL_SLICE = 200_000
_STORE_SLICE = 50


class _Replay(BaseJournalBackend):
    """A journal in memory that hands Optuna a slice at a time, and is never written to."""

    def __init__(self) -> None:
        self.pending: list[dict[str, Any]] = []

    def read_logs(self, log_number_from: int) -> Iterable[dict[str, Any]]:
        logs, self.pending = self.pending, []
        return logs

    def append_logs(self, logs: list[dict[str, Any]]) -> None:
        raise PermissionError("The journal is read-only.")


def journal_job(text: str) -> Job[dict[str, Trials]]:
    """The studies in a journal. A last line that is still being written is passed over."""
    text = text if "\n" in text else text.replace("\r", "\n")
    replay = _Replay()
    storage = JournalStorage(replay)
    start, end = 0, len(text.rstrip())
    while start < end:
        stop = min(text.find("\n", start + _JOURNAL_SLICE) + 1 or end, end)
        lines = text[start:stop].split("\n")
        for index, line in enumerate(lines):
            try:
                if line.strip() and not line.startswith(("#", "//", "```")):
                    replay.pending.append(json.loads(line))
            except (ValueError, RecursionError):
                if stop < end or index < len(lines) - 1:
                    number = text.count("\n", 0, start) + index + 1
                    raise InputError(
                        f"Line {number:,} of the journal is damaged. Restore it from a copy."
                    ) from None
        with _quietly("journal"):
            storage.get_all_studies()
        start = stop
        yield 0.9 * stop / end
    return (yield from within(_guarded(_studies_job(storage, study_job), "journal"), 0.9, 1))


def sqlite_job(store: Path | bytes) -> Job[dict[str, Trials]]:
    """The studies in a SQLite store. Optuna opens, and if need be upgrades, only a copy."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        copy = Path(folder, "store.db")
        write_snapshot(store, copy)
        yield 0.05
        with _quietly("store"):
            url = f"sqlite:///{copy.as_posix()}"
            storage = RDBStorage(url, skip_compatibility_check=True, skip_table_creation=True)
        try:
            with _quietly("store"):
                if storage.get_current_version() != storage.get_head_version():
                    storage.upgrade()
            job = _studies_job(storage, partial(_stored_study_job, storage, copy))
            return (yield from within(_guarded(job, "store"), 0.1, 1))
        finally:
            storage.remove_session()
            storage.engine.dispose()


def _stored_study_job(storage: RDBStorage, copy: Path, study: Study) -> Job[Trials]:
    """Optuna reads all of a study in one long call, so our copy shows it a few trials at a time."""
    study_id = storage.get_study_id_from_name(study.study_name)
    trials: list[FrozenTrial] = []
    with closing(sqlite3.connect(copy, isolation_level=None)) as database:
        database.executescript(
            "PRAGMA synchronous = OFF; DELETE FROM trial_intermediate_values;"
            " CREATE TABLE IF NOT EXISTS every_trial AS SELECT * FROM trials;"
            " CREATE INDEX IF NOT EXISTS every_trial_order ON every_trial (study_id, trial_id)"
        )
        members = "FROM every_trial WHERE study_id = ? AND trial_id >= ? ORDER BY trial_id"
        ids = [row[0] for row in database.execute(f"SELECT trial_id {members}", (study_id, 0))]
        for first in ids[::_STORE_SLICE]:
            database.execute("DELETE FROM trials")
            shown = study_id, first, _STORE_SLICE
            database.execute(f"INSERT INTO trials SELECT * {members} LIMIT ?", shown)
            trials += storage.get_all_trials(study_id, deepcopy=False)
            yield 0.95 * len(trials) / len(ids)
    return (yield from within(study_job(study, trials), 0.95, 1))


def _studies_job(
    storage: BaseStorage, read: Callable[[Study], Job[Trials]]
) -> Job[dict[str, Trials]]:
    names = [study.study_name for study in storage.get_all_studies()]
    if not names:
        raise InputError("The file holds no study, and so 0 trials. Run some trials first.")
    studies = {}
    for index, name in enumerate(names):
        share = index / len(names), (index + 1) / len(names)
        studies[str(name)] = yield from within(read(Study(name, storage)), *share)
    return studies


def _guarded(job: Job[T], kind: str) -> Job[T]:
    """Run each slice of `job` quietly, and leave logging as it was between them."""
    while True:
        with _quietly(kind):
            try:
                done = next(job)
            except StopIteration as finished:
                result: T = finished.value
                return result
        yield done


@contextmanager
def _quietly(kind: str) -> Iterator[None]:
    """Keep Optuna's logs and warnings from the user, and give its errors our type."""
    level, handler = logging.root.manager.disable, logging.NullHandler()
    # Where the root logger has no handler, an upgrade replaces the process's logging set-up.
    logging.root.addHandler(handler)
    logging.disable(logging.CRITICAL)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (InputError, MemoryError):
        raise
    # Optuna trusts its own files, so a damaged one fails in any number of ways.
    except Exception as error:
        raise InputError(
            f"Optuna cannot read this {kind} ({shorten(str(error) or type(error).__name__, 100)})."
            " It is cut short, damaged or from a newer Optuna: use a whole copy, or upgrade Optuna."
        ) from None
    finally:
        logging.disable(level)
        logging.root.removeHandler(handler)
