"""Exact nearest centroids, found mostly in single precision."""

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats, Ints, product
from .cloud import Cloud, Points, cloud_job
from .distances import label_mask, lift_centroids, lift_points, runner_up, squared_distances, tag
from .jobs import Job, blocks, within

ROUNDING = 2.0**-24  # Of one float32 operation.
UNDERFLOW = 1e-30  # More than float32 can lose near zero.
FEW = 64  # Points.


def scale_of(cloud: Cloud) -> float:
    """The factor that brings the cloud to unit size, where float32 is safe."""
    return 1 / max(cloud.extent, 1e-150)


def lift_job(cloud: Cloud) -> Job[Floats]:
    """The cloud's lifted points (d + 2, n) in float32, made on first use."""
    if cloud.lifted is None:
        n, d = cloud.points.shape
        lifted = np.empty((d + 2, n), np.float32)
        for some in blocks(d + 2 if d > 32 else 0, n, 1 << 20):
            # The first block would otherwise wait for the system to provide all of this memory.
            lifted[some, ::1024] = 0
            yield 0.0
        for rows in blocks(n, d):
            part = lift_points(cloud.points[rows], cloud.centre, scale_of(cloud), lifted[:, rows])
            # Padding |u|² by its worst error makes each product an upper bound, never negative.
            part[-2] *= 1 + _error(d)
            part[-2] += UNDERFLOW
            yield rows.stop / n
        cloud.lifted = lifted
    return cloud.lifted


def _error(d: int) -> float:
    """A product of lifted u and v is off by at most this times (|u|² + |u − v|²).

    Its d + 2 terms and its inputs round by less than (2d + 8) · ROUNDING · (|u| + |v|)², and
    (|u| + |v|)² ≤ (2|u| + |u − v|)² ≤ 5 (|u|² + |u − v|²).
    """
    return 5 * (2 * d + 8) * ROUNDING


class Finder:
    """Finds the nearest of some centroids (k, d) for any rows of a cloud."""

    def __init__(self, cloud: Cloud, centroids: Floats) -> None:
        self._cloud, self._centroids = cloud, centroids
        k, d = centroids.shape
        shifted = (centroids - cloud.centre) * scale_of(cloud)
        fits = np.abs(shifted).max() < 1e15
        self._factors = lift_centroids(shifted) if fits else None
        self._error = _error(d)
        self._slack = self._error + 2 * ROUNDING * (label_mask(k) + 4)
        self.block_size = max(32, min(1 << 15, (1 << 18) // k, (1 << 23) // (k * d)))

    def find(self, lifted: Floats, rows: slice | Ints) -> tuple[Ints, Floats]:
        """Labels (m,) and margins (m,) for at most `block_size` rows, given their lifted points.

        A margin is a lower bound on how much farther the second centroid is than the first, in
        the units of `scale_of`.
        """
        if len(self._centroids) == 1:
            return np.zeros(lifted.shape[1], np.int32), np.full(lifted.shape[1], 1e30, np.float32)
        if self._factors is None:
            return self._by_definition(self._cloud.points[rows])
        tagged = tag(product(self._factors, lifted))
        least = tagged.min(axis=0)
        margins = self._margins(least, runner_up(tagged, least), lifted)
        labels = least & label_mask(len(self._centroids))
        unsure = (margins <= 0).nonzero()[0]
        if len(unsure):
            where = unsure + rows.start if isinstance(rows, slice) else rows[unsure]
            labels[unsure], margins[unsure] = self._by_definition(self._cloud.points[where])
        return labels, margins

    def confirm(self, lifted: Floats, labels: Ints) -> Floats:
        """The margins (m,) of the labels that points already have: 0 or less where in doubt.

        With many centroids this is quicker than `find`, as it takes one pass over the distances.
        """
        if self._factors is None:
            return np.zeros(len(labels), np.float32)
        distances = product(self._factors, lifted).view(np.int32)
        own = np.arange(len(labels)) + labels * len(labels)
        least = distances.take(own)
        distances.ravel()[own] = np.iinfo(np.int32).max
        return self._margins(least, distances.min(axis=0), lifted)

    def _margins(self, least: Ints, second: Ints, lifted: Floats) -> Floats:
        """From the bits of two upper bounds on squared distances. Spoils `second`."""
        lower = second.view(np.float32)
        lower *= 1 - 3 * self._slack
        lower -= lifted[-2] * (2 * self._error) + 2 * UNDERFLOW
        second &= ~(second >> 31)  # A negative bound has no root, and becomes 0.
        margins: Floats = np.sqrt(lower, out=lower)
        margins -= np.sqrt(least.view(np.float32))
        return margins

    def _by_definition(self, points: Floats) -> tuple[Ints, Floats]:
        distances = squared_distances(points, self._centroids)
        labels = distances.argmin(axis=0)
        if len(points) <= FEW:  # Looking at these again is cheaper than measuring their margins.
            return labels, np.zeros(len(points))
        least = distances.min(axis=0)
        distances[labels, np.arange(len(points))] = np.inf
        margins = np.sqrt(distances.min(axis=0)) * (1 - 4 * ROUNDING) - np.sqrt(least)
        return labels, np.clip(margins * scale_of(self._cloud), 0, 1e30)


def assign_job(cloud: Cloud, centroids: Floats) -> Job[tuple[Ints, Floats]]:
    """Labels (n,) and margins (n,) of all points, for centroids in the engine's units."""
    lifted = yield from within(lift_job(cloud), 0, 0.3)
    finder = Finder(cloud, centroids)
    n = len(cloud.points)
    labels, margins = np.empty(n, np.intp), np.empty(n, np.float32)
    for rows in blocks(n, 1, finder.block_size):
        labels[rows], margins[rows] = finder.find(lifted[:, rows], rows)
        yield 0.3 + 0.7 * rows.stop / n
    return labels, margins


def nearest_job(points: Points, centroids: ArrayLike) -> Job[Ints]:
    """The number of each point's nearest centroid; a tie goes to the lower. Returns (n,)."""
    cloud = yield from within(cloud_job(points), 0, 0.1)
    labels, _ = yield from within(assign_job(cloud, cloud.accept(centroids)), 0.1, 1)
    return labels
