"""A table whose rows are an optimiser's trials, and which of them count."""

from dataclasses import dataclass, field

import numpy as np

from kmeans_viz.data.arrays import Floats, Mask
from kmeans_viz.data.column import Column
from kmeans_viz.data.table import Table
from kmeans_viz.engine.jobs import Job


@dataclass(eq=False)
class Trials:
    """`complete` and `feasible` are (rows,). `maximise` is None where the file does not say."""

    table: Table
    objectives: list[Column]
    variables: list[Column]
    complete: Mask
    feasible: Mask
    numbers: Column | None = None
    maximise: list[bool] | None = None
    log: list[Column] = field(default_factory=list)

    @property
    def own_numbers(self) -> Floats | None:
        """(rows,) the study's number for each trial, if every one has it."""
        column = self.numbers
        return column.values() if column and column.numbers == self.table.rows else None

    @property
    def finite(self) -> Mask:
        """(rows,) whether the trial is complete and has a finite value for every objective."""
        finite = self.complete.copy()
        for objective in self.objectives:
            finite &= ~np.isnan(objective.values())
        return finite

    def usable(self, which: str | None) -> Mask:
        """(rows,) the trials that count, or from which the Pareto front is taken."""
        return self.finite if which == "all" else self.finite & self.feasible

    def default_space(self) -> str:
        return "objectives" if len(self.objectives) >= 2 else "combined"

    def space(self, name: str) -> list[Column]:
        """The columns of the objective, variable or combined space."""
        objectives = [] if name == "variables" else self.objectives
        return objectives + ([] if name == "objectives" else self.variables)


def pareto_job(costs: Floats) -> Job[Mask]:
    """(n,) whether no other row of the (n, m) `costs` is as low in all and lower in one."""
    # In sorted order only an earlier row can beat a later one, and equal rows share their fate.
    rows, inverse = np.unique(costs + 0.0, axis=0, return_inverse=True)
    kept = np.zeros(len(rows), dtype=bool)
    front = rows[:0]
    step = 256
    for start in range(0, len(rows), step):
        block = rows[start : start + step]
        beaten = _no_worse(front, block).any(axis=0) | np.triu(_no_worse(block, block), 1).any(0)
        kept[start : start + step] = ~beaten
        front = np.concatenate([front, block[~beaten]])
        yield start / len(rows)
    return kept[inverse.ravel()]


def _no_worse(earlier: Floats, later: Floats) -> Mask:
    """(len(earlier), len(later)). The first cost is known to be in order."""
    no_worse = np.ones((len(earlier), len(later)), dtype=bool)
    for ours, theirs in zip(earlier.T[1:], later.T[1:], strict=True):
        no_worse &= ours[:, None] <= np.ascontiguousarray(theirs)
    return no_worse
