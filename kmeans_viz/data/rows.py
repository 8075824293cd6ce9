"""Which rows of a table may be clustered, before any gap is looked at."""

import numpy as np

from kmeans_viz.data.arrays import Mask
from kmeans_viz.data.decimals import decimal_marks
from kmeans_viz.data.options import Options
from kmeans_viz.data.table import Table
from kmeans_viz.data.trials import Trials, pareto_job
from kmeans_viz.data.wording import count, listing
from kmeans_viz.engine.errors import InputError
from kmeans_viz.engine.jobs import Job

FEWEST_ROWS = 2


def table_rows(table: Table, notes: list[str]) -> Mask:
    """(rows,) the rows that are observations."""
    usable = np.ones(table.rows, dtype=bool)
    for reason, rows in table.unusable.items():
        usable[rows] = False
        notes.append(f"Left out {count(len(rows), 'row')} {reason}: {row_list(rows)}.")
    return usable


def trial_rows_job(trials: Trials, options: Options, notes: list[str]) -> Job[Mask]:
    """(rows,) the feasible trials, or all the complete ones, or the Pareto front."""
    which, observed = options.trials, table_rows(trials.table, notes)
    finite, usable = trials.finite, trials.usable(which) & observed
    left_out = {
        "not complete": ~trials.complete,
        "without a finite value": trials.complete & ~finite,
        "infeasible": finite & ~usable & observed,
    }
    if which == "pareto" and usable.any():
        maximise = trials.maximise or [False] * len(trials.objectives)
        if trials.maximise is None:
            notes.append("The file gives no directions, so every objective is taken as minimised.")
        marks = decimal_marks(trials.table, options.decimal)
        values = np.column_stack([c.values(marks[c])[usable] for c in trials.objectives])
        front = usable.copy()
        front[usable] = yield from pareto_job(np.where(maximise, -values, values))
        left_out["off the Pareto front"], usable = usable & ~front, front

    counts = {reason: int(rows.sum()) for reason, rows in left_out.items() if rows.any()}
    notes += [f"Left out {count(n, 'trial')}: {reason}." for reason, n in counts.items()]
    if usable.sum() < FEWEST_ROWS:
        reasons = listing([f"{n:,} {reason}" for reason, n in counts.items()])
        relax = (finite & observed).sum() >= FEWEST_ROWS
        raise InputError(
            f"The study has {count(int(usable.sum()), 'usable trial')} out of {trials.table.rows:,}"
            f"{f' ({reasons})' if reasons else ''}, and clustering needs at least {FEWEST_ROWS}."
            f" {'Use --trials all, or run' if relax else 'Run'} more trials."
        )
    return usable


def row_list(rows: list[int], trials: Trials | None = None) -> str:
    """'data rows 4 and 272' or 'trial 3', numbered as in the page's tooltips."""
    numbers = trials.own_numbers if trials else None
    noun = "data row" if numbers is None else "trial"
    shown = [f"{row + 1:,}" if numbers is None else f"{numbers[row]:.0f}" for row in rows[:5]]
    more = [f"{len(rows) - 5:,} more"] if len(rows) > 5 else []
    return f"{noun}{'s' if len(rows) > 1 else ''} {listing(shown + more)}"
