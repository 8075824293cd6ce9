"""Weighted stand-ins for a large cloud: a coarse one to search on, and a fine one to judge on."""

import numpy as np

from .arrays import Floats, Ints, squared_norms, sums_by_label
from .cloud import Cloud
from .jobs import Job, blocks, within
from .nearest import assign_job
from .sample import Sample, sample_job
from .seeding import starts_job

SMALL = 12_000  # Up to here, all points are used.
COARSE = 1500  # The size of the coarse sample, unless k calls for more.
PER_CLUSTER = 40
FINER = 10  # The fine sample is this many times larger.


def summary_job(cloud: Cloud, k: int, rng: np.random.Generator) -> Job[tuple[Sample, Sample]]:
    """The coarse and the fine sample for k clusters. For a small cloud both are all of it."""
    n, d = cloud.points.shape
    size = max(COARSE, PER_CLUSTER * k)
    if n <= max(SMALL, 2 * size):
        whole = yield from sample_job(cloud, cloud.points)
        return whole, whole
    if d <= 3 and (grids := (yield from within(_grids_job(cloud, k, size), 0, 0.3))):
        return grids
    odds = yield from within(_odds_job(cloud, k, size, rng), 0.3, 0.9)
    tickets = rng.random(n, np.float32)
    samples = []
    for expected in (size, FINER * size):
        rows = (tickets < odds * expected).nonzero()[0]
        weights = 1 / np.minimum(odds[rows].astype(float) * expected, 1)
        samples.append((yield from within(sample_job(cloud, cloud.points[rows], weights), 1, 1)))
    return samples[0], samples[1]


def _grids_job(cloud: Cloud, k: int, size: int) -> Job[tuple[Sample, Sample] | None]:
    """The means of the occupied cells of two grids, which have none of a random sample's noise.

    None if the cells are too large for the clusters, as when an outlier stretches the box.
    """
    n, d = cloud.points.shape
    side = _cell_side(cloud.high - cloud.low, min(FINER * size, n // 2))
    if side == 0:
        return None
    shape = ((cloud.high - cloud.low) / side).astype(np.intp) + 1
    totals = np.zeros((d + 1, int(shape.prod())))
    for rows in blocks(n, 1):
        columns = np.subtract(cloud.points[rows].T, cloud.low[:, None], order="C")
        cells = _cells(columns, side, shape)
        totals[-1] += np.bincount(cells, minlength=totals.shape[1])
        totals[:-1] += sums_by_label(cells, columns.T, totals.shape[1]).T
        yield rows.stop / n
    heaviest = n / (6 * k)
    if totals[-1].max() > heaviest:
        return None
    coarse = fine = totals[:, totals[-1] > 0]
    for factor in (2, 3, 4, 6):
        if coarse.shape[1] < 2 * size:
            break
        cells = _cells(fine[:-1] / fine[-1], side * factor, shape // factor + 1)
        merged = sums_by_label(cells, fine.T, int(cells.max()) + 1).T
        if merged[-1].max() > heaviest:
            break
        coarse = merged[:, merged[-1] > 0]
    samples = []
    for grid in (coarse, fine):
        job = sample_job(cloud, cloud.low + (grid[:-1] / grid[-1]).T, grid[-1], gridded=True)
        samples.append((yield from within(job, 1, 1)))
    return samples[0], samples[1]


def _cell_side(ranges: Floats, cells: int) -> float:
    """The side of a cube of which about `cells` fill a box. Thin directions take one layer."""
    longest = np.sort(ranges)[::-1]
    if longest[0] == 0:
        return 0.0
    sides = (np.cumprod(longest / longest[0]) / cells) ** (1 / np.arange(1, len(ranges) + 1))
    return float(sides.max() * longest[0])


def _cells(columns: Floats, side: float, shape: Ints) -> Ints:
    """The cell (m,) of each of some points (d, m), which are measured from the box's corner."""
    cells = np.zeros(columns.shape[1], np.intp)
    for column, count in zip(columns, shape, strict=True):
        cells *= count
        cells += (column / side).astype(np.intp)
    return cells


def _odds_job(cloud: Cloud, k: int, size: int, rng: np.random.Generator) -> Job[Floats]:
    """Each point's chance (n,) of being drawn once, judged by a rough clustering.

    A small, distant group is either far from every rough centroid, or has one nearly to itself.
    Both raise its chances, however far apart the rest of the data lies.
    """
    n, d = cloud.points.shape
    pilot = yield from sample_job(cloud, cloud.points[rng.integers(n, size=size)])
    rough = (yield from within(starts_job(cloud, k, "k-means++", 1, rng, pilot), 0, 0.1))[0]
    labels, _ = yield from within(assign_job(cloud, rough), 0.1, 0.8)
    errors = np.empty(n)
    for rows in blocks(n, d):
        errors[rows] = squared_norms(cloud.points[rows] - rough.take(labels[rows], axis=0))
        yield 0.8
    # A point is drawn at most once, so an outlier must not use up everyone's chances.
    total = errors.sum()
    while total and (rest := (errors * (errors < 8 * total / size)).sum()) < total / 2:
        total = rest
        yield 0.9
    sizes = np.maximum(np.bincount(labels, minlength=k), 1)
    total = max(total, 1e-300)
    odds: Floats = np.minimum(errors, total, out=errors)
    odds *= 0.4 / total
    odds += (0.5 / n + 0.1 / k / sizes).take(labels)
    return odds
