"""The elbow curve: the best J found for each k."""

import numpy as np

from .arrays import Floats, Ints, frozen
from .cloud import Cloud, Points, cloud_job
from .jobs import Job, blocks, drain, within
from .nearest import assign_job
from .race import Pace, race_job
from .rules import UPDATES
from .seeding import DETERMINISTIC_SEED
from .suggest import Clustering, Suggestion, suggestion_job
from .summary import summary_job
from .sweep import sweep_job
from .tally import tally_job
from .validate import as_choice, as_count

FINISH = Pace(settled=2e-5, momentum=0.5, singly=True)


class Elbow:
    """`inertia` (k_max,) holds the best J found for each of `ks`. It never rises."""

    def __init__(self, cloud: Cloud, clusterings: list[Clustering], k_max: int) -> None:
        self._cloud, self._clusterings = cloud, clusterings
        # A centroid more can always be left unused, so a k is at least as good as those below.
        self._curve = np.minimum.accumulate([found.inertia for found in clusterings[:k_max]])
        self._suggestion: Suggestion | None = None
        self.ks: Ints = frozen(np.arange(1, len(self._curve) + 1))
        self.inertia: Floats = frozen(np.array([cloud.report_inertia(j) for j in self._curve]))

    @property
    def suggested_k(self) -> int:
        """The k to use. Worked out on first use; see `clear` for how far to trust it."""
        return drain(self._suggestion_job()).k

    @property
    def clear(self) -> bool:
        """Whether `suggested_k` clusters fit distinctly better than they would in plain noise."""
        return drain(self._suggestion_job()).clear

    @property
    def second_difference_k(self) -> int | None:
        return second_difference_k(self._curve)

    def suggest_job(self) -> Job[None]:
        """Work out `suggested_k` and `clear`, which are then free to read."""
        yield from self._suggestion_job()

    def _suggestion_job(self) -> Job[Suggestion]:
        if self._suggestion is None:
            self._suggestion = yield from suggestion_job(
                self._cloud, self._clusterings, len(self.ks)
            )
        return self._suggestion


def second_difference_k(curve: Floats) -> int | None:
    """Tunny's elbow: the last k from 3 up at which `curve` (from k = 1) bends most."""
    bends = (curve[:-2] - 2 * curve[1:-1] + curve[2:])[1:]
    return len(bends) + 2 - int(bends[::-1].argmax()) if len(bends) else None


def elbow(points: Points, k_max: int = 20, update: str = "mean") -> Elbow:
    """The best J for k = 1 … `k_max`, or up to the number of distinct points if that is less.

    >>> elbow([0, 2, 4]).inertia.tolist()
    [8.0, 2.0, 0.0]
    """
    return drain(elbow_job(points, k_max, update))


def judged_elbow_job(points: Points, k_max: int = 20, update: str = "mean") -> Job[Elbow]:
    """`elbow_job`, with `suggested_k` and `clear` worked out too."""
    curve = yield from within(elbow_job(points, k_max, update), 0, 0.75)
    yield from within(curve.suggest_job(), 0.75, 1)
    return curve


def elbow_job(points: Points, k_max: int = 20, update: str = "mean") -> Job[Elbow]:
    # Both rules have the same fixed points, and so the same curve.
    as_choice(update, "update rule", UPDATES)
    cloud = yield from within(cloud_job(points), 0, 0.02)
    k_max = as_count(k_max, "k_max")
    # One k more shows whether the curve bends at `k_max` itself.
    top = yield from within(_distinct_job(cloud.points, k_max + 1), 0.02, 0.04)
    rng = np.random.default_rng(DETERMINISTIC_SEED)
    coarse, fine = yield from within(summary_job(cloud, top, rng), 0.04, 0.1)
    sweep = yield from within(sweep_job(coarse, top, rng), 0.1, 0.5)
    clusterings = []
    for k, rough in enumerate(sweep, 1):
        done = 0.5 + 0.5 * k / top
        refined = yield from within(race_job(fine, rough[None], FINISH), done, done)
        measured = yield from within(_measure_job(cloud, refined.centroids[0]), done, done)
        clusterings.append(measured)
    return Elbow(cloud, clusterings, k_max)


def _measure_job(cloud: Cloud, centroids: Floats) -> Job[Clustering]:
    """One exact assign and update on all points."""
    labels, _ = yield from assign_job(cloud, centroids)
    tally = yield from tally_job(cloud.points, labels, len(centroids))
    means = tally.following(centroids, "mean")
    return Clustering(means, tally.inertia(means), int(tally.sizes.min()))


def _distinct_job(points: Floats, enough: int) -> Job[int]:
    """The number of distinct points, counted no further than `enough`."""
    seen: set[object] = set()
    row = np.dtype((np.void, 8 * points.shape[1]))
    for rows in blocks(len(points), points.shape[1], 1 << 13):
        # Adding zero turns −0 into 0.
        seen.update((points[rows] + 0.0).view(row).ravel().tolist())
        if len(seen) >= enough:
            return enough
        yield rows.stop / len(points)
    return len(seen)
