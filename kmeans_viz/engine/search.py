"""A way out of a local optimum, in moves that a person can follow."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats
from .cloud import Points, cloud_job
from .improve import POLISH, swap_count
from .jobs import Job, within
from .lloyd import settle_job, start_at
from .moves import swaps_job
from .race import Pace, race_job
from .sample import Sample
from .seeding import generator
from .summary import summary_job

# Plain assigns, so that a jump is judged by what Lloyd's algorithm makes of it.
JUMP = Pace(patience=10, settled=1e-5)
VISIBLE_GAIN = 1e-3  # A jump must save this share of J.
POLISH_GAIN = 1e-9
MAX_FAILURES = 3


@dataclass(frozen=True, eq=False)
class Move:
    """One accepted move. Both inertias are J on all points."""

    moved: tuple[int, ...]  # The centroids that jumped. Empty when single points were moved.
    start: Floats  # (k, d), just after the jump.
    centroids: Floats  # (k, d), the fixed point that follows.
    inertia_before: float
    inertia: float


def escape_job(
    points: Points, centroids: ArrayLike, update: str = "mean", seed: int | None = None
) -> Job[list[Move]]:
    """The moves that lower J from the fixed point that `centroids` (k, d) lead to.

    One centroid jumps at a time, for as long as that helps. Single points are moved last.
    """
    cloud = yield from within(cloud_job(points), 0, 0.02)
    start = cloud.accept(centroids)
    k = len(start)
    rng = generator(seed, len(cloud.points), k)
    best = yield from within(settle_job(start_at(cloud, start, update)), 0.02, 0.1)
    moves: list[Move] = []
    if k == 1:
        return moves
    coarse, fine = yield from within(summary_job(cloud, k, rng), 0.1, 0.15)

    def attempt(moved: tuple[int, ...], start: Floats, gain: float) -> Job[bool]:
        nonlocal best
        run = yield from settle_job(start_at(cloud, start, update))
        if run.inertia >= best.inertia * (1 - gain):
            return False
        moves.append(Move(moved, cloud.report(start), run.centroids, best.inertia, run.inertia))
        best = run
        return True

    turns = failures = 0
    while failures < MAX_FAILURES and best.inertia > 0:
        done = 0.95 - 0.8 * 6 / (turns + 6)
        current = cloud.accept(best.centroids)
        jump = yield from within(_best_jump_job(coarse, fine, current, rng), done, done)
        if jump is not None:
            moved = tuple((jump != current).any(axis=1).nonzero()[0].tolist())
            if (yield from within(attempt(moved, jump, VISIBLE_GAIN), done, done)):
                failures = -1
        turns, failures = turns + 1, failures + 1
    if fine.weights is None:
        last = cloud.accept(best.centroids)[None]
        at_means = (yield from within(race_job(fine, last, JUMP), 0.95, 0.95)).inertia[0]
        polished = yield from within(race_job(fine, last, POLISH), 0.95, 0.97)
        # The folded rule stops short of the means. Closing that gap alone is no move.
        if polished.inertia[0] < at_means * (1 - POLISH_GAIN):
            yield from within(attempt((), polished.centroids[0], POLISH_GAIN), 0.97, 1)
    return moves


def _best_jump_job(
    coarse: Sample, fine: Sample, centroids: Floats, rng: np.random.Generator
) -> Job[Floats | None]:
    """The centroids (k, d) just after the most promising of some jumps, if any shows promise."""
    starts = yield from swaps_job(
        coarse, centroids, max(12, swap_count(coarse, len(centroids))), rng
    )
    trials = yield from race_job(coarse, starts, JUMP)
    duel = yield from race_job(fine, np.stack([centroids, trials.best()[0]]), JUMP)
    promising = duel.inertia[1] < duel.inertia[0] * (1 - VISIBLE_GAIN)
    return starts[trials.winner] if promising else None
