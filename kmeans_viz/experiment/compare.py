"""Many runs from each kind of start on the same data."""

from dataclasses import dataclass
from itertools import product

from kmeans_viz.engine.cloud import Cloud
from kmeans_viz.engine.jobs import Job, within
from kmeans_viz.engine.lloyd import Lloyd
from kmeans_viz.engine.seeding import start_job

STARTS = ("random", "k-means++", "corner")
# Runs that differ by a point or two on a boundary found the same clustering.
SAME_OPTIMUM = 1e-3


@dataclass(frozen=True)
class Outcome:
    init: str
    seed: int
    inertia: float
    iterations: int


@dataclass(frozen=True)
class Comparison:
    k: int
    outcomes: tuple[Outcome, ...]

    @property
    def best(self) -> float:
        return min(outcome.inertia for outcome in self.outcomes)

    def of(self, init: str) -> list[Outcome]:
        return [outcome for outcome in self.outcomes if outcome.init == init]

    def reached_best(self, outcome: Outcome) -> bool:
        return outcome.inertia <= self.best * (1 + SAME_OPTIMUM)


def seeds_for(cloud: Cloud) -> int:
    """Large data gets fewer runs, so that the answer still comes while one waits."""
    return 30 if cloud.points.size <= 100_000 else 10


def compare_job(cloud: Cloud, k: int, update: str) -> Job[Comparison]:
    runs = list(product(range(seeds_for(cloud)), STARTS))
    outcomes = []
    for index, (seed, init) in enumerate(runs):
        done = index / len(runs)
        start = yield from within(start_job(cloud, k, init, seed), done, done)
        lloyd = Lloyd(cloud, k, init=start, update=update)
        yield from within(lloyd.converge_job(), done, (index + 1) / len(runs))
        outcomes.append(Outcome(init, seed, lloyd.inertia, lloyd.iteration))
    return Comparison(k, tuple(outcomes))
