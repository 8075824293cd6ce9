"""Optuna studies, live or stored, read through Optuna itself."""

import json
import logging
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from optuna.storages import BaseStorage, JournalStorage, RDBStorage
from optuna.storages.journal import BaseJournalBackend
from optuna.study import Study, StudyDirection
from optuna.trial import TrialState

from kmeans_viz.data.cells import Cell
from kmeans_viz.data.limits import MAX_COLUMNS
from kmeans_viz.data.readers.snapshot import write_snapshot
from kmeans_viz.data.table import column_table_job
from kmeans_viz.data.trials import Trials
from kmeans_viz.data.wording import shorten
from kmeans_viz.engine.errors import InputError
from kmeans_viz.engine.jobs import Job, within

_JOURNAL_SLICE = 200_000
# Tunny stores whole meshes as user attributes, which no table can show.
_LONGEST_ATTRIBUTE = 1_000


def study_job(study: Study) -> Job[Trials]:
    """The trials of a live study, as they are now."""
    trials = study.get_trials(deepcopy=False)
    maximise = [direction == StudyDirection.MAXIMIZE for direction in study.directions]
    plain = [f"values_{i}" for i in range(len(maximise))] if len(maximise) > 1 else ["value"]
    values = [t.values if t.values and len(t.values) == len(plain) else None for t in trials]
    distributions: dict[str, Any] = {}
    for trial in trials:
        distributions |= trial.distributions
    yield 0.1
    limits = [trial.constraints for trial in trials]
    yield 0.2

    columns: list[tuple[str, list[Cell]]] = [
        ("number", [trial.number for trial in trials]),
        ("state", [trial.state.name for trial in trials]),
    ]
    for index, name in enumerate(study.metric_names or plain):
        columns.append((name or plain[index], [row and row[index] for row in values]))
    for name in distributions:
        columns.append((name or "parameter", [trial.params.get(name) for trial in trials]))
        yield 0.3
    extras = _by_key("constraint_", limits) + _by_key("", [trial.user_attrs for trial in trials])
    columns += extras[: max(0, MAX_COLUMNS - len(columns))]

    headers, cells = zip(*columns, strict=True)
    table = yield from within(column_table_job(headers, cells), 0.4, 1)
    first = 2 + len(plain)
    variables = dict(zip(table.columns[first:], distributions.values(), strict=False))
    return Trials(
        table,
        objectives=table.columns[2:first],
        variables=list(variables),
        complete=np.array([trial.state == TrialState.COMPLETE for trial in trials], dtype=bool),
        feasible=np.array([all(v <= 0 for v in row.values()) for row in limits], dtype=bool),
        numbers=table.columns[0],
        maximise=maximise,
        log=[column for column, kind in variables.items() if getattr(kind, "log", False)],
        categorical=[column for column, kind in variables.items() if hasattr(kind, "choices")],
    )


def _by_key(prefix: str, records: Sequence[dict[str, Any]]) -> list[tuple[str, list[Cell]]]:
    keys = list(dict.fromkeys(key for record in records for key in record))[:MAX_COLUMNS]
    columns = [(prefix + key, [record.get(key) for record in records]) for key in keys]
    return [
        (name, cells)
        for name, cells in columns
        if all(type(cell) is float or len(str(cell)) <= _LONGEST_ATTRIBUTE for cell in cells)
    ]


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
    return (yield from within(_studies_job(storage, "journal"), 0.9, 1))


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
            return (yield from within(_studies_job(storage, "store"), 0.1, 1))
        finally:
            storage.remove_session()
            storage.engine.dispose()


def _studies_job(storage: BaseStorage, kind: str) -> Job[dict[str, Trials]]:
    with _quietly(kind):
        names = [study.study_name for study in storage.get_all_studies()]
    if not names:
        raise InputError(f"The {kind} holds no study, and so 0 trials. Run some trials first.")
    studies = {}
    for index, name in enumerate(names):
        job = study_job(Study(name, storage))
        share = index / len(names), (index + 1) / len(names)
        studies[str(name)] = yield from within(_guarded(job, kind), *share)
    return studies


def _guarded(job: Job[Trials], kind: str) -> Job[Trials]:
    """Run each slice of `job` quietly, and leave logging as it was between them."""
    while True:
        with _quietly(kind):
            try:
                done = next(job)
            except StopIteration as finished:
                trials: Trials = finished.value
                return trials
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
