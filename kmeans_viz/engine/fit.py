"""The best clustering that several starts and a local search can find."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats, Ints
from .cloud import Cloud, Points, cloud_job
from .improve import improve_job
from .jobs import Job, drain, within
from .lloyd import Lloyd, settle_job
from .race import Pace, Result, race_job
from .rules import UPDATES
from .sample import Sample
from .seeding import generator, starts_job
from .summary import summary_job
from .validate import as_choice, as_count, as_k

STARTS = Pace(patience=40)
SAMPLED_STARTS = Pace(patience=10, settled=1e-4)
FINAL = Pace(patience=15, settled=1e-5)
FINALISTS = 4
REACH=.02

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
        choice = _choose_job(cloud, k, init, runs, update, escape, rng)
        centroids = yield from within(choice, 0.02, 0.6)
        run = yield from within(settle_job(cloud, centroids, update), 0.6, 1)
    return Fit(run.centroids.copy(), np.array(run.labels), run.inertia, run.converged)


def _single_job(
    cloud: Cloud, k: int, init: str | ArrayLike, update: str, escape: bool, rng: np.random.Generator
) -> Job[Lloyd]:
    """With no starts to compare, this is the very run that `Lloyd` makes, and then the search."""
    start = yield from within(starts_job(cloud, k, init, 1, rng), 0.02, 0.1)
    run = yield from within(settle_job(cloud, start[0], update), 0.1, 0.5 if escape else 1)
    if not escape:
        return run
    coarse, fine = yield from within(summary_job(cloud, k, rng), 0.5, 0.55)
    found = yield from within(improve_job(coarse, cloud.accept(run.centroids), rng), 0.55, 0.7)
    centroids = yield from within(_judge_job(coarse, fine, found), 0.7, 0.75)
    escaped = yield from within(settle_job(cloud, centroids, update), 0.75, 1)
    return escaped if escaped.inertia < run.inertia else run


def _choose_job(
    cloud: Cloud, k: int, init: str, runs: int, update: str, escape: bool, rng: np.random.Generator
) -> Job[Floats]:
    """The centroids (k, d) that are worth converging on all points."""
    coarse, fine = yield from within(summary_job(cloud, k, rng), 0, 0.2)
    starts = yield from within(starts_job(cloud, k, init, runs, rng, coarse), 0.2, 0.3)
    whole = coarse is fine
    race = race_job(coarse, starts, STARTS if whole else SAMPLED_STARTS, update=update, spare_first=whole)
    found = yield from within(race, 0.3, 0.5)
    if escape:
        more = yield from within(improve_job(coarse, found.best()[0], rng), 0.5, 0.9)
        found = Result(np.concatenate([found.centroids, more.centroids]), np.concatenate([found.inertia, more.inertia]))
    return (yield from within(_judge_job(coarse, fine, found), 0.9, 1))


def _judge_job(coarse: Sample, fine: Sample, found: Result) -> Job[Floats]:
    """The best of the optima found on the coarse sample, by their J on the fine one."""
    if coarse is fine:
        return found.best()[0]
    order = found.inertia.argsort(kind="stable")
    inertia = found.inertia[order]
    chosen = [order[0]]
    for i in order[1:]:
        if len(chosen)==FINALISTS or found.inertia[i] > inertia[0]*(1+REACH): break
        c=found.centroids[i]
        n=coarse.masses.sum()
        if all(((c[:,None]-found.centroids[j])**2).sum(-1).min(1).max() > 0.15*inertia[0]/n for j in chosen): chosen.append(i)
    final = yield from race_job(fine, found.centroids[chosen], FINAL)
    return final.best()[0]
