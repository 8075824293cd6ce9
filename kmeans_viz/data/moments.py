"""The mean and the extent of each column, safe at any offset and magnitude."""

import numpy as np

from kmeans_viz.data.arrays import Floats
from kmeans_viz.engine.jobs import Job, blocks


def mean_and_reach_job(points: Floats) -> Job[tuple[Floats, Floats]]:
    """The (d,) mean of (n, d) `points`, and how far each column strays from its first value.

    Offsets that are divided by the reach can be squared without overflow or underflow.
    """
    n, d = points.shape
    mean, reach = np.zeros(d), np.zeros(d)
    for block in blocks(n, d):
        # Measured from a point among the data, so that a large offset costs no precision.
        offsets = np.subtract(points[block].T, points[0][:, None], order="C")
        reach = np.maximum(reach, np.abs(offsets).max(axis=1))
        mean += (offsets / n).sum(axis=1)
        yield block.stop / n
    return points[0] + mean, reach
