"""The best clustering that several starts and a local search can find."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats, Ints
from .cloud import Cloud, Points, cloud_job
from .finish import final_job, finalists, refine_job
from .improve import improve_job
from .jobs import Job, drain, within
from .lloyd import Lloyd, settle_job, start_at
from .race import Pace, race_job
from .rules import UPDATES
from .seeding import generator, starts_job
from .summary import summary_job
from .validate import as_choice, as_count, as_k

CHEAP = 5000  # Distances for each iteration. Up to here, no start is given up early.
WHOLE_RUNS = Pace(patience=1e15)
STARTS = Pace(patience=20, allowance=0.01, spare_first=True)
SAMPLED_STARTS = Pace(patience=10, settled=1e-4, momentum=0.5)


@dataclass(frozen=True, eq=False)
class Fit:
    centroids: Floats  # (k, d)
    labels: Ints  # (n,)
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
    """Cluster `points` (n, d): the best of `runs` starts and, with `escape`, a search from there.

    `init`, `update` and `seed` are those of `Lloyd`. The result is a fixed point on all points.

    >>> fit([0, 1, 10, 11], k=2).inertia
    1.0
    """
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
    k, runs = as_k(k, len(cloud.points)), as_count(runs, "runs")
    as_choice(update, "update rule", UPDATES)
    rng = generator(seed, len(cloud.points), k)
    if k == 1 or runs == 1 or not isinstance(init, str):
        run = yield from _single_job(cloud, k, init, update, escape and k > 1, rng)
    else:
        choice = _candidates_job(cloud, k, init, runs, update, escape, rng)
        candidates = yield from within(choice, 0.02, 0.6)
        run = yield from within(final_job(cloud, candidates, update), 0.6, 1)
    return Fit(run.centroids.copy(), np.array(run.labels), run.inertia, run.converged)


def _single_job(
    cloud: Cloud, k: int, init: str | ArrayLike, update: str, escape: bool, rng: np.random.Generator
) -> Job[Lloyd]:
    """With no starts to compare, this is the very run that `Lloyd` makes, and then the search."""
    start = yield from within(starts_job(cloud, k, init, 1, rng), 0.02, 0.1)
    run = yield from within(
        settle_job(start_at(cloud, start[0], update)), 0.1, 0.5 if escape else 1
    )
    if not escape:
        return run
    coarse, fine = yield from within(summary_job(cloud, k, rng), 0.5, 0.55)
    found = yield from within(improve_job(coarse, cloud.accept(run.centroids), rng), 0.55, 0.7)
    if coarse is not fine:
        found = yield from within(refine_job(coarse, fine, found), 0.7, 0.75)
    escaped = yield from within(settle_job(start_at(cloud, found.best()[0], update)), 0.75, 1)
    return escaped if escaped.inertia < run.inertia else run


def _candidates_job(
    cloud: Cloud, k: int, init: str, runs: int, update: str, escape: bool, rng: np.random.Generator
) -> Job[Floats]:
    """The centroids (r, k, d) that are worth running on all points."""
    coarse, fine = yield from within(summary_job(cloud, k, rng), 0, 0.2)
    starts = yield from within(starts_job(cloud, k, init, runs, rng, coarse), 0.2, 0.3)
    pace = STARTS if coarse is fine else SAMPLED_STARTS
    if len(cloud.points) * k <= CHEAP:
        pace = WHOLE_RUNS
    plain = yield from within(race_job(coarse, starts, pace, update=update), 0.3, 0.5)
    best, inertia = plain.best()
    if coarse is not fine:
        plain = yield from within(refine_job(coarse, fine, plain), 0.5, 0.6)
    if not escape:
        return plain.best()[0][None]
    searched = yield from within(improve_job(coarse, best, rng), 0.6, 0.9)
    if coarse is fine:
        return (plain + searched).best()[0][None]
    found, better = plain, searched.inertia < inertia * (1 - SAMPLED_STARTS.settled)
    if better.any():
        found += yield from within(refine_job(coarse, fine, searched[better]), 0.9, 1)
    return finalists(fine, found, plain.winner)
