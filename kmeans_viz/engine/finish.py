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
PATIENCE = 30  # Iterations.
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
    """The best fixed point on all points that `starts` (r, k, d) lead to.

    They take turns, so that only one holds its working memory at a time.
    """
    share = 1 / len(starts)
    best = yield from within(settle_job(start_at(cloud, starts[0], update)), 0, share)
    for turn, start in enumerate(starts[1:], 1):
        challenge = _challenge_job(start_at(cloud, start, update), best)
        best = yield from within(challenge, turn * share, (turn + 1) * share)
    return best


def _challenge_job(run: Lloyd, best: Lloyd) -> Job[Lloyd]:
    """The better of the two. `run` is given up once it falls too slowly to catch up."""
    before = math.inf
    while not run.state.finished:
        yield from within(run.step_job(), 0, 0)
        if run.state.last == "update":
            if run.inertia - PATIENCE * (before - run.inertia) > best.inertia:
                return best
            before = run.inertia
    yield from settle_job(run)
    return run if run.inertia < best.inertia else best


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
