"""A small, possibly weighted set of points, on which many candidates are compared at once."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from .arrays import Floats, Ints, product, squared_norms, sums_by_label
from .cloud import Cloud
from .distances import (
    label_mask,
    lift_centroids,
    lift_points,
    runner_up,
    squared_distances,
    tag,
)
from .jobs import Job, blocks
from .nearest import scale_of

# Single precision serves while J is at least this share of the squares about the centre.
RESOLUTION = 2e-5


@dataclass(eq=False)
class Sample:
    """Points (n, d) of a cloud, or stand-ins for them whose `weights` (n,) count the points.

    Its distances are approximate. They choose between candidates, and never give a label that
    anyone sees. Centroids come in batches (r, k, d), in the cloud's coordinates.
    """

    cloud: Cloud
    points: Floats
    weights: Floats | None
    lifted: Floats  # (d + 2, n)
    moments: Floats  # (d + 1, n) Summed by cluster, these give its total and its size.
    squares: float  # About the cloud's centre.
    gridded: bool = False  # Whether the points are the means of cells, and not a random draw.
    precise: bool = False

    @property
    def masses(self) -> Floats:
        """The weights (n,), which are ones if there are none."""
        return self.moments[-1]  # type: ignore[no-any-return]

    def sharpen(self, inertia: float) -> bool:
        """Leave single precision if it cannot resolve this J. Says whether that just happened."""
        needed = not self.precise and inertia < RESOLUTION * self.squares
        self.precise |= needed
        return needed

    def tiles(
        self, centroids: Floats, factors: Floats | None = None
    ) -> Iterator[tuple[slice, slice, Floats]]:
        """Some runs, some rows, and their squared distances (runs, k, rows), until all are done.

        Distances share one arbitrary unit, and are multiplied by `factors` (r, k) if given.
        """
        (r, k, d), n = centroids.shape, len(self.points)
        size = (1 << 17) if d < 64 else (1 << 23) // d
        if not self.precise:
            shifted = (centroids - self.cloud.centre) * scale_of(self.cloud)
            lifted = lift_centroids(shifted)
            if factors is not None:
                lifted *= factors[..., None].astype(np.float32)
        for rows in blocks(n, k, size):
            for runs in blocks(r, k * (rows.stop - rows.start), size):
                if self.precise:
                    tile = squared_distances(self.points[rows], centroids[runs].reshape(-1, d))
                    if factors is not None:
                        tile *= factors[runs].reshape(-1, 1)
                else:
                    tile = product(lifted[runs].reshape(-1, d + 2), self.lifted[:, rows])
                yield runs, rows, tile.reshape(runs.stop - runs.start, k, -1)

    def labels_job(self, centroids: Floats) -> Job[Ints]:
        """The nearest centroid of each point in each run, (r, n)."""
        labels = np.empty((len(centroids), len(self.points)), np.int32)
        for runs, rows, tile in self.tiles(centroids):
            labels[runs, rows] = tag(tile).min(axis=1)
            yield 0.0
        labels &= label_mask(centroids.shape[1])
        return labels

    def totals_job(self, labels: Ints, k: int) -> Job[Floats]:
        """The sums of `moments` by cluster, (r, k, d + 1), for labels (r, n)."""
        totals = np.empty((len(labels), k, len(self.moments)))
        for run, its_labels in enumerate(labels):
            totals[run] = sums_by_label(its_labels, self.moments.T, k)
            yield 0.0
        return totals

    def inertia(self, centroids: Floats, labels: Ints, totals: Floats) -> Floats:
        """J of each run, (r,), to nearly double precision."""
        if self.precise:
            pairs = zip(centroids, labels, strict=True)
            return np.array([self.errors(*pair).sum() for pair in pairs])
        shifted = centroids - self.cloud.centre
        explained = shifted * (2 * totals[..., :-1] - totals[..., -1:] * shifted)
        return self.squares - explained.sum(axis=(1, 2))  # type: ignore[no-any-return]

    def errors(self, centroids: Floats, labels: Ints) -> Floats:
        """Each point's part (n,) of the J of one run."""
        return self.masses * squared_norms(self.points - centroids.take(labels, axis=0))

    def utility_job(self, centroids: Floats) -> Job[tuple[Ints, Floats]]:
        """Labels (n,) for one run, and how far J would at first rise without each centroid."""
        k = len(centroids)
        labels, loss = np.empty(len(self.points), np.intp), np.empty(len(self.points))
        for _, rows, tile in self.tiles(centroids[None]):
            tagged = tag(np.abs(tile[0]))
            least = tagged.min(axis=0)
            labels[rows] = least & label_mask(k)
            second = runner_up(tagged, least) if k > 1 else least
            loss[rows] = second.view(tile.dtype) - least.view(tile.dtype)
            yield 0.0
        unit = 1 if self.precise else scale_of(self.cloud) ** -2
        return labels, np.bincount(labels, loss * self.masses, k) * unit


def sample_job(
    cloud: Cloud, points: Floats, weights: Floats | None = None, gridded: bool = False
) -> Job[Sample]:
    n, d = points.shape
    lifted, moments, squares = np.empty((d + 2, n), np.float32), np.empty((d + 1, n)), 0.0
    moments[-1] = 1 if weights is None else weights
    for rows in blocks(n, d):
        lift_points(points[rows], cloud.centre, scale_of(cloud), lifted[:, rows])
        shifted = points[rows] - cloud.centre
        np.multiply(shifted.T, moments[-1, rows], out=moments[:-1, rows])
        squares += float((moments[-1, rows] * squared_norms(shifted)).sum())
        yield 0.0
    return Sample(cloud, points, weights, lifted, moments, squares, gridded)
