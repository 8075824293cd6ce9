"""A table and the data options, made into points that are ready to cluster."""

import numpy as np

from kmeans_viz.data.arrays import selected
from kmeans_viz.data.dataset import Dataset, Origin
from kmeans_viz.data.features import Features, named_columns
from kmeans_viz.data.options import Options
from kmeans_viz.data.rows import FEWEST_ROWS, table_rows, trial_rows_job
from kmeans_viz.data.table import Table
from kmeans_viz.data.trials import Trials
from kmeans_viz.data.truth import truth_job
from kmeans_viz.data.units import Units, offset_and_scale
from kmeans_viz.data.wording import count, listing, shorten
from kmeans_viz.engine.errors import InputError
from kmeans_viz.engine.jobs import Job, blocks, within

# Leaves room to add up a thousand columns in the projection.
_LARGEST = 1e304
_SCALING_NOTES = {
    "standard": "Columns are standardised to mean 0 and standard deviation 1.",
    "range": "Columns are scaled to run from 0 to 1.",
}


def prepare_job(
    content: Table | Trials, options: Options, name: str, notes: list[str]
) -> Job[Dataset]:
    """The dataset called `name`. Its notes follow on from `notes`."""
    table, trials = (content.table, content) if isinstance(content, Trials) else (content, None)
    notes = notes + table.notes
    if trials:
        rows = yield from within(trial_rows_job(trials, options, notes), 0, 0.1)
    elif (rows := table_rows(table, notes)).sum() < FEWEST_ROWS:
        raise InputError(
            f"The table has {count(int(rows.sum()), 'data row')}, and clustering needs at least"
            f" {FEWEST_ROWS}. Open one with more."
        )
    features = Features(table, trials, rows, options, notes)
    yield from within(features.choose_job(), 0.1, 0.4)

    columns, used = list(features.values), np.flatnonzero(features.rows)
    asked = [] if options.log is None else named_columns(table, options.log)
    scale = options.scale or "standard"
    points, units = np.empty((len(used), len(columns))), Units.identity(len(columns), scale)
    for index, column in enumerate(columns):
        values = selected(features.values.pop(column), features.rows)
        low, high = float(values.min()), float(values.max())
        if column in asked and low <= 0:
            raise InputError(f"{shorten(column.name)!r} has values of 0 or less, so it has no log.")
        if max(-low, high) > _LARGEST:
            raise InputError(f"Values of {shorten(column.name)!r} are too large. Rescale them.")
        if column in asked or (trials and column in trials.log and low > 0):
            values, units.log[index] = np.log10(values), True
        yield 0.4 + 0.5 * index / len(columns)
        units.offset[index], units.scale[index] = offset_and_scale(values, scale)
        for block in blocks(len(used), 1):
            yield 0.4 + 0.5 * (index + block.start / len(used)) / len(columns)
            points[block, index] = (values[block] - units.offset[index]) / units.scale[index]

    names = [column.name for column in columns]
    if logged := [name for name, log in zip(names, units.log, strict=True) if log]:
        notes.append(f"Clustered {listing(logged, len(logged))} on a log scale.")
    notes += [_SCALING_NOTES[scale]] if scale in _SCALING_NOTES else []
    truth = codes = None
    if features.truth:
        job = truth_job(table, features.truth, features.marks[features.truth], used, notes)
        truth, codes = yield from within(job, 0.9, 1)
    origin = Origin(table, used, columns, features.marks, features.truth, trials)
    return Dataset(points, names, name, units, truth, codes, notes, origin)
