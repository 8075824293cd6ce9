"""An Optuna study as a table of trials."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from optuna.study import Study, StudyDirection
from optuna.trial import FrozenTrial, TrialState

from kmeans_viz.data.cells import Cell
from kmeans_viz.data.limits import MAX_COLUMNS
from kmeans_viz.data.table import column_table_job
from kmeans_viz.data.trials import Trials
from kmeans_viz.engine.jobs import Job, within

# Tunny stores whole meshes as user attributes, which no table can show.
_LONGEST_ATTRIBUTE = 1_000


def study_job(study: Study, trials: Sequence[FrozenTrial] | None = None) -> Job[Trials]:
    """The study's trials as they are now, unless `trials` has them already."""
    trials = study.get_trials(deepcopy=False) if trials is None else trials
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
    for column, kind in variables.items():
        column.categorical = hasattr(kind, "choices")
    return Trials(
        table,
        objectives=table.columns[2:first],
        variables=list(variables),
        complete=np.array([trial.state == TrialState.COMPLETE for trial in trials], dtype=bool),
        feasible=np.array([all(v <= 0 for v in row.values()) for row in limits], dtype=bool),
        numbers=table.columns[0],
        maximise=maximise,
        log=[column for column, kind in variables.items() if getattr(kind, "log", False)],
    )


def _by_key(prefix: str, records: Sequence[dict[str, Any]]) -> list[tuple[str, list[Cell]]]:
    keys = list(dict.fromkeys(key for record in records for key in record))[:MAX_COLUMNS]
    columns = [(prefix + key, [record.get(key) for record in records]) for key in keys]
    return [
        (name, cells)
        for name, cells in columns
        if all(type(cell) is float or len(str(cell)) <= _LONGEST_ATTRIBUTE for cell in cells)
    ]
