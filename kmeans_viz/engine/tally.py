"""Running totals for each cluster, from which its mean and its inertia follow."""

from typing import Literal

import numpy as np

from .arrays import Floats, Ints, frozen, sums_by_label
from .jobs import Job, blocks
from .rules import updated

# Totals are recounted before cancellation can cost more than about three digits.
MAX_CANCELLATION = 2000
BLOCK = 1 << 15


class Tally:
    """Totals of x − anchor, where a cluster's anchor is a point that was in it when counted.

    Measuring from a member keeps large offsets out of the sums, and keeps them exact for whole
    numbers and for duplicates. A tally is never changed.
    """

    def __init__(self, anchors: Floats, moments: Floats, traffic: Floats) -> None:
        """`moments` (k, d + 2) has each cluster's sum, sum of squares and size.

        `traffic` (k,) adds up every square that ever came or went: the scale of the rounding.
        """
        self._anchors, self._moments, self._traffic = anchors, moments, traffic
        self._sums, self._squares, self._counts = moments[:, :-2], moments[:, -2], moments[:, -1:]
        # From anchor to mean, and the squares about the mean.
        self._offsets = self._sums / np.maximum(self._counts, 1)
        self._scatter = self._squares - np.vecdot(self._offsets, self._sums)

    @property
    def sizes(self) -> Ints:
        return frozen(self._counts[:, 0].astype(np.intp))

    def inertia(self, centroids: Floats) -> float:
        gaps = centroids - self._anchors - self._offsets
        return max(0.0, float(self._scatter.sum() + np.vdot(gaps * self._counts, gaps)))

    def following(self, centroids: Floats, update: str) -> Floats:
        """The centroids (k, d) after an update."""
        totals = self._anchors * self._counts + self._sums
        moved = updated(centroids, totals, self._counts[:, 0], update)
        # Where the result is the anchor itself, as for duplicates, dividing would only round it.
        exact = self._sums == 0
        if exact.any():
            exact &= centroids == self._anchors if update == "folded" else self._counts > 0
            moved[exact] = self._anchors[exact]
        return moved

    def is_worn(self) -> bool:
        """Whether rounding has come to matter, as when a distant point has passed through."""
        return bool((self._traffic > MAX_CANCELLATION * self._scatter).any())

    def transfer_job(self, points: Floats, rows: Ints, old: Ints, new: Ints) -> Job["Tally"]:
        """The tally after `rows` of `points` have gone from the clusters `old` to `new`."""
        moments, traffic, k = self._moments, self._traffic, len(self._anchors)
        # Arrivals and departures are totalled in one go, as clusters j and k + j.
        anchors = np.concatenate([self._anchors, self._anchors])
        for part in blocks(len(rows), 2 * points.shape[1], BLOCK):
            movers = points.take(np.concatenate([rows[part], rows[part]]), axis=0)
            flow = _moments(movers, np.concatenate([new[part], old[part] + k]), anchors)
            moments = moments + (flow[:k] - flow[k:])
            traffic = traffic + (flow[:k, -2] + flow[k:, -2])
            yield part.stop / len(rows)
        return Tally(self._anchors, moments, traffic)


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
    anchors, moments = points[members], np.zeros((k, d + 2))
    for rows in blocks(n, d, BLOCK):
        moments += _moments(points[rows], labels[rows], anchors)
        yield rows.stop / n
    return Tally(anchors, moments, moments[:, -2])


def _moments(points: Floats, labels: Ints, anchors: Floats) -> Floats:
    m, d = points.shape
    # NumPy is fastest along the longer run of adjacent numbers.
    order: Literal["C", "F"] = "C" if d > 6 else "F"
    rows = np.empty((m, d + 2), order=order)
    offsets = np.subtract(points, anchors.take(labels, axis=0), out=rows[:, :-2], order=order)
    np.einsum("md,md->m", offsets, offsets, out=rows[:, -2])
    rows[:, -1] = 1
    return sums_by_label(labels, rows, len(anchors))
