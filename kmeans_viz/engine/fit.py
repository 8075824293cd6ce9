"""The best of several starts."""

from dataclasses import dataclass

from numpy.typing import ArrayLike

from .arrays import Floats, Ints
from .cloud import Points, cloud_job
from .jobs import Job, drain, within
from .lloyd import Lloyd
from .search import escape_job
from .seeding import generator, starts_job
from .validate import as_count, as_k


@dataclass(frozen=True)
class Fit:
    centroids: Floats
    labels: Ints
    inertia: float
    converged: bool

    @property
    def mean_inertia(self) -> float:
        return self.inertia / len(self.labels)


def fit(
    points: Points,
    k: int,
    init: str | ArrayLike = "k-means++",
    runs: int = 10,
    update: str = "mean",
    escape: bool = True,
    seed: int | None = None,
) -> Fit:
    return drain(fit_job(points, k, init, runs, update, escape, seed))


def fit_job(
    points: Points,
    k: int,
    init: str | ArrayLike = "k-means++",
    runs: int = 10,
    update: str = "mean",
    escape: bool = True,
    seed: int | None = None,
) -> Job[Fit]:
    cloud = yield from within(cloud_job(points), 0, 0.02)
    k = as_k(k, len(cloud.points))
    rng = generator(seed, len(cloud.points), k)
    starts = yield from within(starts_job(cloud, k, init, as_count(runs, "runs"), rng), 0.02, 0.1)
    best = None
    for i, start in enumerate(starts):
        run = Lloyd(cloud, k, cloud.report(start), update)
        yield from within(run.converge_job(), 0.1 + 0.7 * i / runs, 0.1 + 0.7 * (i + 1) / runs)
        if best is None or run.inertia < best.inertia * (1 - 1e-12):
            best = run
    assert best is not None
    if escape and (
        moves := (yield from within(escape_job(cloud, best.centroids, update, seed), 0.8, 1))
    ):
        best.move(moves[-1].centroids)
        best.converge()
    assert best.labels is not None
    return Fit(best.centroids, best.labels, best.inertia, best.converged)
