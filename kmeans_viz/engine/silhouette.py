"""The silhouette, exact or sampled."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats, Ints
from .cloud import Points, cloud_job
from .errors import InputError
from .jobs import Job, drain, within
from .labels import encode
from .members import Members, members_job
from .validate import as_count

SAMPLE = 200
# Above this many points, a sampled silhouette measures against a share of each large cluster.
FULL_CLUSTERS = 100_000
LEAST_MEMBERS = 2000


@dataclass(frozen=True, eq=False)
class Silhouette:
    """The `mean` over all points, and the `values` and `labels` of those that were scored."""

    mean: float
    values: Floats
    labels: Ints


def silhouette(points: Points, labels: ArrayLike, sample: int | None = None) -> float:
    """The mean silhouette, from −1 to 1: exact, or from about `sample` points.

    NaN with fewer than two clusters, or with one for each point.

    >>> round(silhouette([0, 2, 20], ["a", "a", "b"]), 4)
    0.5963
    """
    return drain(silhouette_job(points, labels, sample)).mean


def silhouette_job(points: Points, labels: ArrayLike, sample: int | None = None) -> Job[Silhouette]:
    cloud = yield from within(cloud_job(points), 0, 0.05)
    codes, sizes = encode(labels)
    n = len(cloud.points)
    if len(codes) != n:
        raise InputError(f"There are {n} points and {len(codes)} labels. Give one for each point.")
    share = 1.0 if sample is None else min(1, as_count(sample, "sample") / n)
    if not 1 < len(sizes) < n:
        return Silhouette(math.nan, np.empty(0), np.empty(0, int))
    yield 0.05
    order = codes.astype(np.min_scalar_type(len(sizes))).argsort(kind="stable")
    clusters, scored = [], []
    for rows in np.split(order, sizes.cumsum()[:-1]):
        scored.append(_evenly(rows, len(rows) * share))
        kept = len(rows) if share == 1 else max(LEAST_MEMBERS, len(rows) * FULL_CLUSTERS / n)
        clusters.append(
            (yield from within(members_job(cloud.points, _evenly(rows, kept)), 0.1, 0.1))
        )

    queries = np.concatenate(scored)
    own = codes[queries]
    a = yield from within(_own_distances_job(clusters, scored), 0.1, 0.4)
    a *= sizes[own] / np.maximum(sizes[own] - 1, 1)  # Leaves out the point itself.
    b = yield from within(_neighbour_distances_job(clusters, queries, own), 0.4, 1)
    defined = (sizes[own] > 1) & (a + b > 0)
    values = np.divide(b - a, np.maximum(a, b), out=np.zeros(len(a)), where=defined)
    mean = (np.bincount(own, values) / np.bincount(own) * sizes).sum() / n
    return Silhouette(float(mean), values, np.asarray(labels)[queries])


def _evenly(rows: Ints, count: float) -> Ints:
    """About `count` of `rows`, at least one, evenly spaced."""
    count = max(1, round(count))
    if count >= len(rows):
        return rows
    return rows[((np.arange(count) + 0.5) * (len(rows) / count)).astype(np.intp)]


def _own_distances_job(clusters: list[Members], scored: list[Ints]) -> Job[Floats]:
    means = []
    for j, (cluster, rows) in enumerate(zip(clusters, scored, strict=True)):
        sums = yield from within(cluster.sums_job(rows), j / len(scored), (j + 1) / len(scored))
        means.append(sums / len(cluster.rows))
    return np.concatenate(means)


def _neighbour_distances_job(clusters: list[Members], queries: Ints, own: Ints) -> Job[Floats]:
    """The least mean distance from each query to another cluster. Bounds rule out most of them."""
    points, k = clusters[0].points[queries], len(clusters)
    least = np.full(len(queries), np.inf)
    for j, cluster in enumerate(clusters):
        np.minimum(least, cluster.upper_bound(points), out=least, where=own != j)
        yield 0.0
    for j, cluster in enumerate(clusters):
        open_ = ((cluster.lower_bound(points) <= least) & (own != j)).nonzero()[0]
        sums = yield from within(cluster.sums_job(queries[open_]), j / k, (j + 1) / k)
        least[open_] = np.minimum(least[open_], sums / len(cluster.rows))
        yield (j + 1) / k
    return least
