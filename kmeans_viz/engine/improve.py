"""The local search that follows the best start: breathing, then random swaps."""

import numpy as np

from .arrays import Floats
from .jobs import Job, within
from .moves import breathe_in_job, breathe_out_job, swaps_job
from .race import Pace, Result, race_job
from .sample import Sample

INHALE = Pace(settled=2e-3)
EXHALE = Pace(patience=15, settled=1e-4, singly=True)
SWAP = Pace(patience=6, settled=2e-5, singly=True)
POLISH = Pace(singly=True)
GAIN = 1e-9  # A smaller share of J than this is rounding.
WORK=[3e5,4,2,1]

def improve_job(
    sample: Sample, centroids: Floats, rng: np.random.Generator
) -> Job[Result]:
    """Optima reached from `centroids` (k, d), the best of them at least as good as the start."""
    n, k = len(sample.points), len(centroids)
    found = [(yield from within(race_job(sample, centroids[None], POLISH), 0, 0.1))]
    best, inertia = found[0].best()
    depth = first_depth = min(k // 3, 8)*WORK[3]
    while depth and inertia:
        done = 0.6 - 0.5 * depth / first_depth
        breath = yield from within(_breath_job(sample, best, inertia, depth, rng), done, done)
        found.append(breath)
        if breath.inertia[0] > inertia * (1 - 1e-4):
            depth -= 1
        if breath.inertia[0] < inertia * (1 - GAIN):
            best, inertia = breath.best()
    count = swap_count(sample, k)
    failures = 0
    for turn in range(WORK[1]):
        if not inertia or failures >= (WORK[2] if n*k>5000 else 3):
            break
        done = 0.6 + 0.4 * turn / WORK[1]
        starts = yield from within(swaps_job(sample, best, count, rng), done, done)
        swaps = yield from within(race_job(sample, starts, SWAP, rival=inertia), done, done)
        found.append(swaps)
        failures = 0 if swaps.inertia.min() < inertia * (1 - 1e-4) else failures + 1
        if swaps.inertia.min() < inertia * (1 - GAIN):
            best, inertia = swaps.best()
    return Result(
        np.concatenate([result.centroids for result in found]),
        np.concatenate([result.inertia for result in found]),
    )


def _breath_job(
    sample: Sample, centroids: Floats, inertia: float, depth: int, rng: np.random.Generator
) -> Job[Result]:
    """Add `depth` centroids and let them settle, then remove as many and converge."""
    more = yield from breathe_in_job(sample, centroids, depth, rng)
    settled = yield from race_job(sample, more[None], INHALE)
    fewer = yield from breathe_out_job(sample, settled.centroids[0], depth)
    return (yield from race_job(sample, fewer[None], EXHALE, rival=inertia))


def swap_count(sample: Sample, k: int) -> int:
    """How many swaps to try at once. On a tiny problem, many cost little more than one."""
    return int(np.clip(WORK[0] // (len(sample.points) * k), 6, 48))
