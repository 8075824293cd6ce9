"""Numbers the true groups after the clusters, so that only misplaced points differ in colour."""

import numpy as np
from numpy.typing import NDArray

from kmeans_viz.experiment.settings import MAX_K


def matched(truth: NDArray[np.integer], labels: NDArray[np.integer] | None) -> NDArray[np.integer]:
    """(n,) `truth` renumbered: the largest overlaps pair up first, and noise stays −1."""
    groups = int(truth.max()) + 1
    if labels is None or not 0 < groups <= MAX_K:
        return truth
    cells = (truth.astype(np.int64) + 1) * MAX_K + labels
    overlap = np.bincount(cells.astype(np.intp), minlength=(groups + 1) * MAX_K)[MAX_K:]
    overlap = overlap.reshape(groups, MAX_K)
    numbers = np.full(groups + 1, -1)
    for _ in range(groups):
        group, cluster = np.unravel_index(overlap.argmax(), overlap.shape)
        numbers[group] = cluster
        overlap[group], overlap[:, cluster] = -1, -1
    return numbers.take(truth)
