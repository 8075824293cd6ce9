"""Validated points, with the facts about them that every algorithm needs."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats, frozen, middle
from .errors import InputError
from .jobs import Job, blocks
from .validate import as_table

# Between these magnitudes, sums of squares neither overflow nor vanish.
SAFE_MAGNITUDES = (1e-100, 1e100)


@dataclass(eq=False)
class Cloud:
    """Finite float64 points (n, d) and their box. Any engine function takes one as its points.

    The engine works in multiples of `unit`, a power of two, which changes no digit. It is 1
    unless the data's squares would leave the range of a float.
    """

    points: Floats
    low: Floats
    high: Floats
    unit: float = 1.0
    lifted: Floats | None = None  # Single-precision copy, kept here by `nearest`.

    @cached_property
    def extent(self) -> float:
        """The largest range of a column."""
        return float((self.high - self.low).max())

    @cached_property
    def centre(self) -> Floats:
        return middle(self.points[:: 1 + len(self.points) // 128])

    def accept(self, centroids: ArrayLike, k: int | None = None) -> Floats:
        """A caller's centroids, checked and copied into the engine's units."""
        table = as_table(centroids, "centroids")
        shape = (k or len(table), self.points.shape[1])
        if table.shape != shape:
            raise InputError(
                f"The centroids have the shape {table.shape}. Give {shape}: "
                "a row for each cluster and a column for each column of the points."
            )
        if not np.isfinite(table).all():
            raise InputError("The centroids hold NaN or infinity. Give finite numbers.")
        if float(np.abs(table).max()) / self.unit > 1e140:
            raise InputError("A centroid is too far away to measure. Put it nearer the points.")
        accepted: Floats = np.array(table, float, order="C") / self.unit
        return accepted

    def report(self, centroids: Floats) -> Floats:
        """Centroids in the caller's units."""
        return centroids * self.unit

    def report_inertia(self, inertia: float) -> float:
        return float(inertia) * self.unit * self.unit


Points: TypeAlias = ArrayLike | Cloud


def cloud_job(points: Points) -> Job[Cloud]:
    """Validate `points`. Contiguous float64 is used in place; anything else is copied."""
    if isinstance(points, Cloud):
        return points
    table = as_table(points, "points")
    n, d = table.shape
    usable = table.dtype == np.float64 and table.flags.c_contiguous
    clean = table if usable else np.empty((n, d))
    low, high = np.full(d, np.inf), np.full(d, -np.inf)
    for rows in blocks(n, d):
        if not usable:
            clean[rows] = table[rows]
        # NumPy reduces short rows slowly, so narrow tables are turned first.
        columns = clean[rows].T.copy() if d < 32 else clean[rows].T
        low, high = np.minimum(low, columns.min(axis=1)), np.maximum(high, columns.max(axis=1))
        if not np.isfinite([low, high]).all():
            row, column = np.argwhere(~np.isfinite(clean[rows]))[0]
            raise InputError(
                f"The points hold NaN or infinity, first in row {rows.start + row}, "
                f"column {column}. Drop or fill such rows."
            )
        yield rows.stop / n
    magnitude = float(np.abs([low, high]).max())
    if magnitude == 0 or SAFE_MAGNITUDES[0] < magnitude < SAFE_MAGNITUDES[1]:
        return Cloud(frozen(clean.view()), low, high)
    # Huge data is brought down no further than needed: its small values must survive too.
    unit = math.ldexp(1.0, math.frexp(magnitude)[1] - (330 if magnitude > 1 else 1))
    return Cloud(clean / unit, low / unit, high / unit, unit)
