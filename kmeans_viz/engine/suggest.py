"""Which k to use, and whether the data has clusters at all."""

import math
from dataclasses import dataclass

import numpy as np

from .arrays import Floats
from .cloud import Cloud
from .distances import squared_distances
from .jobs import Job, within
from .nearest import assign_job
from .noise import noise_share_job
from .seeding import DETERMINISTIC_SEED
from .silhouette import silhouette_job

ROWS_PER_CLUSTER = 3
BEND_WEIGHT = 0.3
CLEAR_BEND = 1.5
MAX_BEND = 3  # Among bends as sharp as this, the score alone decides.
SILHOUETTE_ROWS = 1000


@dataclass(frozen=True, eq=False)
class Clustering:
    """The best found for one k, in the engine's units."""

    centroids: Floats
    inertia: float
    smallest: int  # The size of its smallest cluster.


@dataclass(frozen=True)
class Suggestion:
    k: int
    clear: bool


def suggestion_job(cloud: Cloud, clusterings: list[Clustering], k_max: int) -> Job[Suggestion]:
    """The k that stands out on the curve if it also beats noise, else the best silhouette.

    `clusterings` runs from k = 1 to one past `k_max`, unless J has reached zero by then.
    """
    n, d = cloud.points.shape
    largest = min(k_max, n // ROWS_PER_CLUSTER)
    allowed = [found for found in clusterings[1:largest] if found.smallest > 1]
    if not allowed:
        return Suggestion(1, False)
    curve = np.minimum.accumulate([found.inertia for found in clusterings])
    curve = np.maximum(curve / max(curve[0], 1e-300), 1e-200)
    curve += _rounding(clusterings[-1], n) / max(clusterings[0].inertia, 1e-300)
    ks = np.array([len(found.centroids) for found in allowed])
    # On a line, even noise has J ∝ 1 / k², and the usual divisor would reward any large k.
    parts = ks**2 - 1 if d == 1 else ks - 1
    calinski_harabasz = (curve[0] / curve[ks - 1] - 1) * (n - ks) / parts
    # How many times more the k-th centroid gains than the next. Without this, a curve that falls
    # smoothly, as for a ring or a streak, would suggest whichever k came last.
    gains = np.append(-np.diff(np.log(curve)), 0)
    bends = np.clip(gains[ks - 2] / np.maximum(gains[ks - 1], 1e-9), 1, MAX_BEND)
    best = int((calinski_harabasz * bends**BEND_WEIGHT).argmax())
    k = int(ks[best])
    rng = np.random.default_rng(DETERMINISTIC_SEED)
    if bends[best] >= CLEAR_BEND:
        bar = yield from within(noise_share_job(cloud, k, rng), 0, 0.6)
        if curve[k - 1] < bar * curve[0]:
            return Suggestion(k, True)
    return Suggestion((yield from within(_best_silhouette_job(cloud, allowed, rng), 0.6, 1)), False)


def _rounding(last: Clustering, n: int) -> float:
    """The J to add when the data is a few values repeated, so that J = 0 does not simply win.

    Such values are taken to be rounded to the least gap between them.
    """
    if last.inertia > 0 or len(last.centroids) > n // ROWS_PER_CLUSTER:
        return 0.0
    gaps = squared_distances(last.centroids, last.centroids)
    return n * float(gaps.min(where=gaps > 0, initial=math.inf)) / 12


def _best_silhouette_job(
    cloud: Cloud, allowed: list[Clustering], rng: np.random.Generator
) -> Job[int]:
    if len(cloud.points) > SILHOUETTE_ROWS:
        rows = rng.choice(len(cloud.points), SILHOUETTE_ROWS, replace=False)
        few = cloud.points[rows]
        cloud = Cloud(few, few.min(axis=0), few.max(axis=0))
    scores = []
    for i, found in enumerate(allowed):
        done = i / len(allowed)
        labels, _ = yield from within(assign_job(cloud, found.centroids), done, done)
        scores.append((yield from within(silhouette_job(cloud, labels), done, done)).mean)
    return len(allowed[int(np.nan_to_num(scores, nan=-2).argmax())].centroids)
