"""Tables that hold trials: Optuna's `trials_dataframe()`, Tunny Dashboard and Design Explorer."""

import re

import numpy as np

from kmeans_viz.data.arrays import Mask
from kmeans_viz.data.cells import narrowed, number_in
from kmeans_viz.data.column import Column
from kmeans_viz.data.table import Table
from kmeans_viz.data.trials import Trials
from kmeans_viz.engine.jobs import Job, within

_COMPLETE = re.compile(r"\bCOMPLETED?\b", re.IGNORECASE)
_RECORDED_CONSTRAINTS = r"(system_attrs_)?constraints([:_].*)?"
# Tunny also keeps constraints as a user attribute, which is all that its dashboard exports.
_CUSTOMARY_CONSTRAINTS = r"(UserAttribute |user_attrs_)Constraint"


def layout_job(table: Table) -> Job[Trials | None]:
    """The trials in `table`, if its headers are those of a known layout."""
    objectives, variables = _roles(table)
    objectives = [c for c in objectives if c.numeric or not c.words]
    states, numbers = table.find("state"), table.find("number")
    if states is None:
        # With no states to explain its gaps, an output that is mostly empty must not cost rows.
        objectives = [c for c in objectives if 2 * c.numbers >= table.rows]
    if not objectives or not variables:
        return None

    complete = np.ones(table.rows, dtype=bool)
    if states:
        texts = yield from within(table.texts_job(states), 0, 0.5)
        complete = np.array([bool(_COMPLETE.search(narrowed(t))) for t in texts], dtype=bool)
    recorded = _named(table, _RECORDED_CONSTRAINTS)
    constraints = recorded or _named(table, _CUSTOMARY_CONSTRAINTS)
    feasible = yield from within(_feasible_job(table, constraints), 0.5, 1)
    if not recorded and complete.any() and not (feasible & complete).any():
        table.notes.append(
            f"No trial is feasible by {constraints[0].name}, so that attribute is not applied."
        )
        feasible[:] = True
    return Trials(table, objectives, variables, complete, feasible, numbers)


def _roles(table: Table) -> tuple[list[Column], list[Column]]:
    """The objectives and the variables."""
    if variables := _named(table, "params_.+"):
        return _named(table, "values?(_.+)?"), variables
    if variables := _named(table, "in:.*"):
        return _named(table, "out:.*"), variables
    variables, state = _named(table, "Param .+"), table.find("state")
    if variables and state and table.find("number"):
        between = range(state.position + 1, variables[0].position)
        return [column for column in table.columns if column.position in between], variables
    return [], []


def _named(table: Table, pattern: str) -> list[Column]:
    return [column for column in table.columns if re.fullmatch(pattern, column.name, re.IGNORECASE)]


def _feasible_job(table: Table, constraints: list[Column]) -> Job[Mask]:
    """(rows,) whether no constraint is above zero. A cell holds one, or a list of them."""
    feasible = np.ones(table.rows, dtype=bool)
    for index, column in enumerate(constraints):
        if column.words:
            share = index / len(constraints), (index + 1) / len(constraints)
            texts = yield from within(table.texts_job(column), *share)
            feasible &= np.array([_satisfied(text) for text in texts], dtype=bool)
        else:
            feasible &= ~(column.values() > 0)
    return feasible


def _satisfied(text: str) -> bool:
    # NumPy's scalars print as np.float64(1.5), whose digits must not count as a constraint.
    items = re.findall(r"(?<![\w.])(?:-?(?:\d[\d.]*(?:e[-+]?\d+)?|inf)|nan)", text.lower())
    values = [number_in(item) if item[-1] not in "fn" else float(item) for item in items]
    return all(value is None or value <= 0 for value in values)
