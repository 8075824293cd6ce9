"""The update rules and the stop rule, for one run (k, d) or a batch of runs (r, k, d)."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .arrays import Floats

UPDATES = ("mean", "folded")
MAX_ITERATIONS = 300
TOLERANCE = 1e-5  # Of the data's largest range.


def updated(centroids: Floats, totals: Floats, sizes: NDArray[Any], update: str) -> Floats:
    """Where the centroids go next, given the sum and the number of each one's points."""
    sizes = sizes[..., None]
    if update == "folded":
        totals, divisors = totals + centroids, sizes + 1
    else:
        divisors = sizes
    moved: Floats = np.divide(totals, divisors, out=centroids.copy(), where=sizes > 0)
    return moved


def at_rest(centroids: Floats, following: Floats, extent: float) -> NDArray[np.bool_]:
    """Whether the next update is too small to matter. With no label changed, that ends a run."""
    step = np.sqrt(np.square(following - centroids).sum(axis=(-2, -1)))
    return np.asarray(step <= TOLERANCE * extent)
