"""Running totals for each cluster, from which its mean and its inertia follow."""

from dataclasses import dataclass

import numpy as np

from .arrays import Floats, Ints, squared_norms, sums_by_label
from .jobs import Job, blocks

# Totals are recounted before cancellation can cost more than about three digits.
MAX_CANCELLATION = 2000


@dataclass(frozen=True)
class Tally:
    """Totals of x − anchor, where a cluster's anchor is a point that was in it when counted.

    Measuring from a member keeps large offsets out of the sums, and keeps them exact for whole
    numbers and for duplicates.
    """

    anchors: Floats  # (k, d)
    sizes: Ints  # (k,)
    sums: Floats  # (k, d)
    squares: Floats  # (k,)
    traffic: Floats  # (k,) Every square ever added or removed: the scale of the rounding.

    def totals(self) -> Floats:
        """The sum of each cluster's points, (k, d)."""
        return self.anchors * self.sizes[:, None] + self.sums

    def inertia(self, centroids: Floats) -> float:
        offsets = centroids - self.anchors
        shift = (offsets * (self.sizes[:, None] * offsets - 2 * self.sums)).sum(axis=1)
        return float(np.maximum(self.squares + shift, 0).sum())

    def is_worn(self) -> bool:
        """Whether rounding has come to matter, as when a distant point has passed through."""
        scatter = self.squares - squared_norms(self.sums) / np.maximum(self.sizes, 1)
        return bool((self.traffic > MAX_CANCELLATION * scatter).any())

    def transfer_job(self, points: Floats, rows: Ints, old: Ints, new: Ints) -> Job["Tally"]:
        """The tally after `rows` of `points` have gone from the clusters `old` to `new`."""
        tally, k = self, len(self.sizes)
        both_anchors = np.concatenate([self.anchors, self.anchors])
        for part in blocks(len(rows), 2 * points.shape[1]):
            # Arrivals and departures are totalled in one go, as clusters j and k + j.
            movers = points.take(np.concatenate([rows[part], rows[part]]), axis=0)
            labels = np.concatenate([new[part], old[part] + k])
            sizes, sums, squares = _totals(movers, labels, both_anchors)
            tally = Tally(
                self.anchors,
                tally.sizes + (sizes[:k] - sizes[k:]),
                tally.sums + (sums[:k] - sums[k:]),
                tally.squares + (squares[:k] - squares[k:]),
                tally.traffic + (squares[:k] + squares[k:]),
            )
            yield part.stop / len(rows)
        return tally


def tally_job(points: Floats, labels: Ints, k: int) -> Job[Tally]:
    """Count from scratch."""
    n, d = points.shape
    members = np.full(k, -1)
    # A thin sample seldom holds an outlier, which would make a poor anchor.
    stride = 1 + n // 512
    members[labels[stride // 2 :: stride]] = np.arange(stride // 2, n, stride)
    if members.min() < 0:
        missed = (members < 0)[labels].nonzero()[0]
        members[labels[missed]] = missed
    anchors = points[members]
    sizes, sums, squares = np.zeros(k, np.intp), np.zeros((k, d)), np.zeros(k)
    for rows in blocks(n, d):
        more = _totals(points[rows], labels[rows], anchors)
        sizes, sums, squares = sizes + more[0], sums + more[1], squares + more[2]
        yield rows.stop / n
    return Tally(anchors, sizes, sums, squares, squares)


def _totals(points: Floats, labels: Ints, anchors: Floats) -> tuple[Ints, Floats, Floats]:
    k = len(anchors)
    offsets = anchors.take(labels, axis=0)
    np.subtract(points, offsets, out=offsets)
    squares = np.asarray(np.bincount(labels, squared_norms(offsets), k), float)
    return np.bincount(labels, minlength=k), sums_by_label(labels, offsets, k), squares
