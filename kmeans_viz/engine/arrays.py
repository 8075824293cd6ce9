"""Names for the engine's array types."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.floating[Any]]
Ints: TypeAlias = NDArray[np.integer[Any]]


def frozen(array: NDArray[Any]) -> NDArray[Any]:
    """Make an array read-only, so that it can be handed out without a copy."""
    array.flags.writeable = False
    return array


def squared_norms(vectors: Floats) -> Floats:
    """(..., d) -> (...)."""
    norms: Floats = np.einsum("...d,...d->...", vectors, vectors)
    return norms


def sums_by_label(labels: Ints, values: Floats, k: int) -> Floats:
    """Add up the rows of `values` (m, d) that share a label. Returns (k, d)."""
    d = values.shape[1]
    if d <= 4:
        return np.array([np.bincount(labels, column, k) for column in values.T], float).T
    cells = np.arange(k * d).reshape(k, d).take(labels, axis=0)
    return np.asarray(np.bincount(cells.ravel(), values.ravel(), k * d), float).reshape(k, d)
