"""Reassignment that skips the points whose label cannot have changed."""

from dataclasses import dataclass

import numpy as np

from .arrays import Floats, Ints, squared_norms
from .cloud import Cloud
from .jobs import Job, blocks
from .nearest import Finder, lift_job, scale_of


@dataclass
class Bounds:
    """When each point must be looked at again.

    A point's own centroid and its rival are two different centroids, so by the triangle
    inequality one move of the centroids shrinks its margin by at most the two longest steps.
    `clock` adds those up, and a label stands until the clock reaches the point's `expiry`.
    """

    centroids: Floats  # (k, d), as of the latest assign.
    expiry: Floats  # (n,)
    clock: float = 0.0

    def reassign_job(self, cloud: Cloud, labels: Ints, centroids: Floats) -> Job[tuple[Ints, Ints]]:
        """The rows whose label changes, in order, and their new labels.

        The bounds are only valid afterwards if the job ran to its end.
        """
        steps = np.sqrt(squared_norms(centroids - self.centroids))
        steps.sort()
        self.clock = min(self.clock + float(steps[-2:].sum()) * scale_of(cloud), 1e37)
        self.centroids = centroids
        finder = Finder(cloud, (yield from lift_job(cloud)), centroids)
        # The allowance covers the rounding of `expiry` to float32.
        due = self.expiry <= self.clock * (1 + 1e-6)
        n = len(labels)
        parts: list[slice] | list[Ints]
        if np.count_nonzero(due) > 0.6 * n:  # Gathering would cost more than it saves.
            parts = blocks(n, 1, finder.block_size)
        else:
            rows = due.nonzero()[0]
            parts = [rows[part] for part in blocks(len(rows), 1, finder.block_size)]
        movers, destinations = [labels[:0]], [labels[:0]]
        for done, part in enumerate(parts):
            found, margins = finder.find(part)
            self.expiry[part] = margins + self.clock
            changed = (found != labels[part]).nonzero()[0]
            movers.append(changed + part.start if isinstance(part, slice) else part[changed])
            destinations.append(found[changed])
            yield done / len(parts)
        return np.concatenate(movers), np.concatenate(destinations)
