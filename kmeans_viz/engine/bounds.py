"""Reassignment that skips the points whose label cannot have changed.

A point's own centroid and its rival are two different centroids. By the triangle inequality, its
margin therefore shrinks by at most the two longest moves together, the *drift*. The points with
the least margin are copied into a compact tier, and theirs into a smaller one. Each assign looks
only at the smallest tier that the drift has not yet outgrown.
"""

from dataclasses import dataclass

import numpy as np

from .arrays import Floats, Ints
from .cloud import Cloud
from .jobs import Job, blocks, within
from .nearest import Finder, scale_of

SHARE = 0.35  # Of its parent's points, the most that a tier takes by choice.
MAX_SHARE = 0.6
LIFETIMES = (2.0, 40.0)  # A tier is meant to last between this many steps of the present size.
SMALL = 10_000  # So few distances cost less than choosing among them.
# From here up it pays to confirm the old labels first, and to search only for those in doubt.
MANY_CLUSTERS = 10
LARGE = 60_000  # Distances.


@dataclass(eq=False)
class Tier:
    """Some of the points, in order, packed for the distance kernel."""

    lifted: Floats  # (d + 2, m)
    labels: Ints  # (m,)
    margins: Floats  # (m,) As of the tier's latest assign.
    rows: Ints | None = None  # In the cloud. None for the tier of all points.
    positions: Ints | None = None  # In the parent.

    def assign_job(self, finder: Finder) -> Job[tuple[Ints, Ints]]:
        """Renew the labels and margins. Returns the rows that changed, and their labels."""
        old, self.labels = self.labels, np.empty_like(self.labels)
        for part in blocks(len(old), 1, finder.block_size):
            rows = part if self.rows is None else self.rows[part]
            self.labels[part], self.margins[part] = finder.find(self.lifted[:, part], rows)
            yield part.stop / len(old)
        changed = (self.labels != old).nonzero()[0]
        return (changed if self.rows is None else self.rows[changed]), self.labels[changed]

    def subset_job(self, gap: float) -> Job["Tier"]:
        """The tier of the points whose margin is at most `gap`."""
        kept = (self.margins <= gap).nonzero()[0]
        lifted = np.empty((len(self.lifted), len(kept)), np.float32)
        for part in blocks(len(lifted), len(kept) + 1, 1 << 18):
            self.lifted[part].take(kept, axis=1, out=lifted[part], mode="clip")
            yield 0.0
        rows = kept if self.rows is None else self.rows.take(kept)
        return Tier(lifted, self.labels.take(kept), self.margins.take(kept), rows, kept)


class Bounds:
    """The tiers of one run, from all points down to those nearest a boundary."""

    def __init__(self, cloud: Cloud, centroids: Floats, labels: Ints, margins: Floats) -> None:
        """Start from an assign to `centroids` (k, d) that gave `labels` and `margins` (n,)."""
        assert cloud.lifted is not None
        self._cloud = cloud
        self._tiers = [Tier(cloud.lifted, labels.astype(np.int32), margins)]
        # Tier i + 1 stands while the drift from `_origins[i]` is below `_gaps[i]`.
        # The last origin is that of the latest assign.
        self._origins = [centroids]
        self._gaps: list[float] = []

    def reassign_job(self, centroids: Floats) -> Job[tuple[Ints, Ints]]:
        """The rows whose label changes, in order, and their new labels.

        The bounds are only valid afterwards if the job ran to its end.
        """
        yield from self._choose_tier_job(centroids)
        tier = self._tiers[-1]
        finder = Finder(self._cloud, centroids)
        self._origins[-1] = centroids
        if len(centroids) < MANY_CLUSTERS or len(tier.labels) * len(centroids) < LARGE:
            return (yield from tier.assign_job(finder))
        for part in blocks(len(tier.labels), 1, finder.block_size):
            tier.margins[part] = finder.confirm(tier.lifted[:, part], tier.labels[part])
            yield 0.9 * part.stop / len(tier.labels)
        doubtful = yield from within(tier.subset_job(0), 0.9, 0.9)
        changes = yield from within(doubtful.assign_job(finder), 0.9, 1)
        tier.labels[doubtful.positions] = doubtful.labels
        tier.margins[doubtful.positions] = doubtful.margins
        return changes

    def _choose_tier_job(self, centroids: Floats) -> Job[None]:
        tiers, origins, gaps = self._tiers, self._origins, self._gaps
        moves = centroids - np.array(origins)
        lengths = np.sqrt(np.vecdot(moves, moves))
        lengths.sort()
        # The allowance covers the rounding of margins and gaps to float32.
        drifts = (lengths[:, -2:].sum(axis=1) * (scale_of(self._cloud) * (1 + 1e-6))).tolist()
        rooms = [gap - drift for gap, drift in zip(gaps, drifts, strict=False)]
        outgrown = next((i for i, room in enumerate(rooms) if room <= 0), None)
        if outgrown is not None:
            while len(gaps) > outgrown:
                child = tiers.pop()
                tiers[-1].labels[child.positions] = child.labels
                del origins[-1], gaps[-1]
            return
        step = drifts[-1]
        # A tier is of no use once any tier above it has been outgrown.
        widest = min(LIFETIMES[1] * step, step + min(rooms, default=np.inf), 1e30)
        while len(tiers[-1].labels) * len(centroids) > SMALL:
            gap = _choose_gap(tiers[-1].margins, LIFETIMES[0] * step, widest)
            if gap is None:
                return
            tiers.append((yield from tiers[-1].subset_job(gap)))
            origins.append(origins[-1])
            gaps.append(gap)


def _choose_gap(margins: Floats, narrowest: float, widest: float) -> float | None:
    """A gap between the two that leaves out enough of `margins` to pay for the copy."""
    few = np.sort(margins[:: 1 + len(margins) // 200])
    gap = max(narrowest, min(widest, float(few[int(SHARE * len(few))])), 1e-30)
    return gap if narrowest <= widest and gap < float(few[int(MAX_SHARE * len(few))]) else None
