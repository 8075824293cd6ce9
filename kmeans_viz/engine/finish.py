"""From optima found on a coarse sample to one fixed point on all points."""

import math

from .arrays import Floats
from .cloud import Cloud
from .distances import squared_distances
from .jobs import Job, within
from .lloyd import Lloyd, settle_job, start_at
from .race import Pace, Result, race_job
from .sample import Sample

FINE = Pace(patience=8, settled=5e-5, momentum=0.5)
SHORTLIST = 5
FINALISTS = 3
REACH = 0.015  # How far behind on the coarse sample an optimum may be, and still be the best.
PATIENCE = (60, 15)  # With the first finalist, and with the others.
# Shares of J by which a fine sample may misjudge two optima.
GRID_NOISE = 5e-4
DRAW_NOISE = 4e-3
ALIKE = 0.15  # Of the mean squared distance from a point to its centroid.


def refine_job(coarse: Sample, fine: Sample, found: Result) -> Job[Result]:
    """The promising optima of the coarse sample, converged again on the fine one."""
    shortlist = _distinct(coarse, found, [], REACH, SHORTLIST)
    return (yield from race_job(fine, shortlist, FINE))


def finalists(fine: Sample, found: Result, incumbent: int) -> Floats:
    """The optima (r, k, d) that the fine sample cannot tell from the best.

    The `incumbent`, which a search set out to beat, comes first unless it has clearly lost.
    """
    noise = GRID_NOISE if fine.gridded else DRAW_NOISE
    lost = found.inertia[incumbent] > found.inertia.min() * (1 + 3 * noise)
    return _distinct(fine, found, [] if lost else [incumbent], noise, FINALISTS)


def final_job(cloud: Cloud, starts: Floats, update: str) -> Job[Lloyd]:
    """Race exact runs from `starts` (r, k, d) on all points, and converge the winner."""
    runs = [start_at(cloud, start, update) for start in starts]
    first, gains = runs[0], dict.fromkeys(runs, math.inf)
    while len(runs) > 1:
        for run in runs:
            before = run.inertia if run.iteration else math.inf
            yield from within(run.step_job(), 0, 0)
            yield from within(run.step_job(), 0, 0)
            gains[run] = before - run.inertia
        leader = min(runs, key=lambda run: run.inertia)
        runs = [
            run
            for run in runs
            if run is leader
            or run.inertia - leader.inertia < PATIENCE[run is not first] * gains[run]
        ]
    return (yield from settle_job(runs[0]))


def _distinct(sample: Sample, found: Result, kept: list[int], reach: float, most: int) -> Floats:
    """Add to `kept` the best optima within `reach` of the lowest J, leaving out repeats."""
    lowest, d = found.inertia.min(), found.centroids.shape[2]
    # Two optima are the same if each centroid has a twin well inside its own cluster.
    close = ALIKE * lowest / sample.masses.sum() / max(1, d / 3)
    for run in found.inertia.argsort(kind="stable"):
        if len(kept) == most or found.inertia[run] > lowest + abs(lowest) * reach:
            break
        gaps = (squared_distances(found.centroids[run], found.centroids[other]) for other in kept)
        if all(max(gap.min(axis=0).max(), gap.min(axis=1).max()) > close for gap in gaps):
            kept = [*kept, run]
    return found.centroids[kept]
