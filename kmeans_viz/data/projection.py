"""Points of any dimension, placed in the unit cube with one scale factor for all three axes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from kmeans_viz.data.arrays import Floats
from kmeans_viz.data.dataset import Dataset
from kmeans_viz.data.moments import mean_and_reach_job
from kmeans_viz.data.ticks import linear_ticks, log_ticks
from kmeans_viz.data.wording import listing
from kmeans_viz.engine.arrays import product
from kmeans_viz.engine.errors import InputError
from kmeans_viz.engine.jobs import Job, blocks, drain, within

# The share of the cube's side that the longest axis takes, which keeps points off the faces.
FILL = 0.92


@dataclass(frozen=True)
class Axis:
    """An axis's name, and its ticks as (cube coordinate, text in real units)."""

    name: str
    ticks: list[tuple[float, str]]


@dataclass(frozen=True, eq=False)
class Projection:
    """`positions` (n, 3) in the cube, along `axes` x, y (up) and z; an unused axis is None.

    It is `exact` when distances in the cube are those that are clustered; otherwise `note` says
    what is shown. position = ½ + (point − centre) · basis / side, where the columns of `basis`
    (d, 3) are orthonormal or zero.
    """

    positions: NDArray[np.float32]
    axes: tuple[Axis | None, ...]
    exact: bool
    note: str
    centre: Floats
    basis: Floats
    side: float

    def to_cube(self, points: Floats) -> Floats:
        """(k, d) points as (k, 3) cube coordinates."""
        return 0.5 + (np.asarray(points) - self.centre) @ self.basis / self.side

    def from_cube(self, position: Sequence[float] | Floats, like: Floats) -> Floats:
        """The (d,) point that is drawn at `position`, and equals `like` in all that is hidden."""
        moved: Floats = like + self.basis @ (np.asarray(position) - self.to_cube(like)) * self.side
        return moved


def project(dataset: Dataset, columns: Sequence[str] | None = None) -> Projection:
    """Show up to three `columns`; by default all of them, or three principal components."""
    return drain(project_job(dataset, columns))


def project_job(dataset: Dataset, columns: Sequence[str] | None = None) -> Job[Projection]:
    """`project` as a job."""
    points = dataset.points
    n, d = points.shape
    if dataset.generated and columns is None:
        axes = tuple(Axis(name, [(0.0, "0"), (0.5, "0.5"), (1.0, "1")]) for name in "xyz")
        return Projection(points.astype(np.float32), axes, True, "", np.full(3, 0.5), np.eye(3), 1)

    shown = None if columns is None and d > 3 else _column_numbers(dataset, columns)
    if shown is None:
        anchor, basis, shares = yield from within(_principal_axes_job(points), 0, 0.7)
    else:
        anchor, basis = points[0], np.zeros((d, 3))
        basis[shown, range(len(shown))] = 1

    # Measured from a point among the data, so that a large offset costs no precision.
    along = np.empty((3, n))
    for block in blocks(n, d):
        along[:, block] = product(basis.T, (points[block] - anchor).T)
        yield 0.7 + 0.2 * block.stop / n
    low, high = along.min(axis=1), along.max(axis=1)
    middle, side = (low + high) / 2, float((high - low).max()) / FILL or 1.0
    positions = np.empty((n, 3), dtype=np.float32)
    for block in blocks(n, 3):
        positions[block] = (0.5 + (along[:, block] - middle[:, None]) / side).T
        yield 0.9 + 0.1 * block.stop / n

    def axis(index: int) -> Axis | None:
        if shown is None:
            name = f"PC {index + 1} ({shares[index]:.0%})"
            ticks = linear_ticks(low[index], high[index], _room(high[index] - low[index], side))
        elif index < len(shown):
            name = dataset.columns[shown[index]]
            ticks = _column_ticks(dataset, shown[index], low[index], high[index], side)
        else:
            return None
        return Axis(name, [(float(0.5 + (at - middle[index]) / side), text) for at, text in ticks])

    exact = shown is not None and len(shown) == d
    if shown is None:
        note = f"Projection of {d} columns by PCA, keeping {shares.sum():.0%} of the variance."
    else:
        note = "" if exact else f"Projection onto {len(shown)} of the {d} columns."
    note += "" if exact else " Clusters and scores use them all."
    centre = anchor + basis @ middle
    return Projection(positions, tuple(map(axis, range(3))), exact, note, centre, basis, side)


def _column_numbers(dataset: Dataset, columns: Sequence[str] | None) -> list[int]:
    names = dataset.columns if columns is None else list(columns)
    if not 1 <= len(set(names) & set(dataset.columns)) == len(names) <= 3:
        raise InputError(f"Show up to three different columns of: {listing(dataset.columns)}.")
    return [dataset.columns.index(name) for name in names]


def _room(extent: float, side: float) -> int:
    """How many ticks fit along data that spans `extent` of the cube's `side`."""
    return max(2, round(6 * extent / side))


def _column_ticks(
    dataset: Dataset, column: int, low: float, high: float, side: float
) -> list[tuple[float, str]]:
    """Ticks in the file's units; `low`, `high` and the places are measured from the first point."""
    units = dataset.units
    scale = units.scale[column]
    first = dataset.points[0, column] * scale + units.offset[column]
    choose = log_ticks if units.log[column] else linear_ticks
    ticks = choose(first + low * scale, first + high * scale, _room(high - low, side))
    return [((value - first) / scale, text) for value, text in ticks]


def _principal_axes_job(points: Floats) -> Job[tuple[Floats, Floats, Floats]]:
    """The mean (d,), the first three principal axes (d, 3) and their shares of the variance."""
    n, d = points.shape
    mean, reach = yield from within(mean_and_reach_job(points), 0, 0.3)
    scatter = np.zeros((d, d))
    for block in blocks(n, d):
        centred = (points[block] - mean) / (reach.max() or 1.0)
        scatter += centred.T @ centred
        yield 0.3 + 0.7 * block.stop / n
    variances, vectors = np.linalg.eigh(scatter)
    basis = vectors[:, :-4:-1]
    # An eigenvector's sign is arbitrary; fixing it gives every machine the same picture.
    basis = basis * np.sign(basis[np.abs(basis).argmax(axis=0), range(3)])
    return mean, basis, np.maximum(variances[:-4:-1], 0) / (np.trace(scatter) or 1.0)
