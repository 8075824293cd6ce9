"""Ways out of a local optimum."""

from dataclasses import dataclass

from numpy.typing import ArrayLike

from .arrays import Floats
from .cloud import Points, cloud_job
from .jobs import Job, within
from .lloyd import Lloyd
from .seeding import chances_job, generator


@dataclass(frozen=True)
class Move:
    moved: tuple[int, ...]
    start: Floats
    centroids: Floats
    inertia_before: float
    inertia: float


def escape_job(
    points: Points, centroids: ArrayLike, update: str = "mean", seed: int | None = None
) -> Job[list[Move]]:
    cloud = yield from within(cloud_job(points), 0, 0.02)
    n, k = len(cloud.points), len(cloud.accept(centroids))
    rng = generator(seed, n, k)
    best = Lloyd(cloud, k, centroids, update)
    yield from within(best.converge_job(), 0.02, 0.1)
    moves = []
    for trial in range(2 * k):
        done = 0.1 + 0.45 * trial / k
        start = best.centroids.copy()
        start[trial % k] = cloud.points[
            rng.choice(n, p=(yield from within(chances_job(cloud, start), done, done)))
        ]
        run = Lloyd(cloud, k, start, update)
        yield from within(run.converge_job(), done, done)
        if run.inertia < best.inertia * (1 - 1e-6):
            moves.append(Move((trial % k,), start, run.centroids, best.inertia, run.inertia))
            best = run
    return moves
