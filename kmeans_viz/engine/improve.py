"""The local search that follows the best start: breathing, then random swaps."""

import numpy as np

from .arrays import Floats
from .jobs import Job, within
from .moves import breathe_in_job, breathe_out_job, could_gain_job, swaps_job
from .race import Pace, Result, race_job
from .sample import Sample

INHALE = Pace(patience=1e3, settled=3e-3, momentum=0.5)
EXHALE = Pace(patience=6, settled=4e-4, momentum=0.5, singly=True)
SWAP = Pace(patience=5, settled=5e-5, momentum=0.5, singly=True)
TINY_SWAP = Pace(patience=20, singly=True)
POLISH = Pace(singly=True)
DEPTH = 12  # The most centroids that one breath moves.
PROGRESS = 1e-3  # A round that saves a smaller share of J has failed.

# Sizes, in distances for each iteration. Up to these, NumPy's overhead outweighs the arithmetic,
# and several candidates cost little more than one.
TINY = 2000
BREATHS = 50_000
SWAPS = 200_000


def improve_job(sample: Sample, centroids: Floats, rng: np.random.Generator) -> Job[Result]:
    """The optima met on a search from `centroids` (k, d). The best is no worse than the start."""
    k = len(centroids)
    tiny = len(sample.points) * k <= TINY
    found = yield from within(race_job(sample, centroids[None], POLISH), 0, 0.1)
    if not (tiny or (yield from within(could_gain_job(sample, found.centroids[0]), 0.1, 0.1))):
        return found
    depth = first_depth = min(k // 3, DEPTH)
    while depth:
        done = 0.6 - 0.5 * depth / first_depth
        best, inertia = found.best()
        found += yield from within(_breaths_job(sample, best, inertia, depth, rng), done, done)
        if found.inertia.min() >= inertia * (1 - PROGRESS):
            depth //= 2
    # With many clusters, breathing has done most of what swaps can. On a sample of a large
    # cloud, what is left to find is mostly the sample's own noise.
    tolerated = 8 if tiny else 3 if k <= 2 * DEPTH and sample.weights is None else 1
    pace, rounds = TINY_SWAP if tiny else SWAP, 2 * tolerated
    failures = 0
    for turn in range(rounds):
        done = 0.6 + 0.4 * turn / rounds
        best, inertia = found.best()
        starts = yield from within(swaps_job(sample, best, swap_count(sample, k), rng), done, done)
        found += yield from within(race_job(sample, starts, pace, rival=inertia), done, done)
        failures = 0 if found.inertia.min() < inertia * (1 - PROGRESS) else failures + 1
        if failures == tolerated:
            break
    return found


def swap_count(sample: Sample, k: int) -> int:
    """How many swaps to try at once. On a small problem, many cost little more than one."""
    return int(np.clip(SWAPS // (len(sample.points) * k), 4, 48))


def _breaths_job(
    sample: Sample, centroids: Floats, inertia: float, depth: int, rng: np.random.Generator
) -> Job[Result]:
    """Add `depth` centroids and let them settle, then remove as many and converge."""
    count = int(np.clip(BREATHS // (len(sample.points) * len(centroids)), 1, 6))
    more = yield from breathe_in_job(sample, centroids, depth, count, rng)
    fewer = []
    for settled in (yield from race_job(sample, more, INHALE)).centroids:
        fewer.append((yield from breathe_out_job(sample, settled, depth)))
    return (yield from race_job(sample, np.array(fewer), EXHALE, rival=inertia))
