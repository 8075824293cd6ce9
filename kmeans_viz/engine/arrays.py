"""The engine's array types, and a few NumPy operations in their fastest form."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.floating[Any]]
Ints: TypeAlias = NDArray[np.integer[Any]]

# OpenBLAS shares larger products between threads. For ours, which live in one core's cache, that
# is no faster on an idle machine and a hundred times slower on a busy one.
SINGLE_THREAD_PRODUCT = (1 << 19) - 1


def frozen(array: NDArray[Any]) -> NDArray[Any]:
    """Make an array read-only, so that it can be handed out without a copy."""
    array.flags.writeable = False
    return array


def middle(points: Floats) -> Floats:
    """A place (d,) amid `points` (m, d) that no outlier can drag away: a median of each column."""
    return np.sort(points, axis=0)[len(points) // 2]  # type: ignore[no-any-return]


def product(left: Floats, right: Floats) -> Floats:
    """`left @ right` for (a, b) and (b, m), in pieces small enough to stay on one thread."""
    width = max(16, SINGLE_THREAD_PRODUCT // left.size // 16 * 16)
    result = np.empty((len(left), right.shape[1]), left.dtype)
    for start in range(0, right.shape[1], width):
        np.matmul(left, right[:, start : start + width], out=result[:, start : start + width])
    return result


def squared_norms(vectors: Floats) -> Floats:
    """(..., d) -> (...)."""
    d = vectors.shape[-1]
    if d > 8:
        return np.einsum("...d,...d->...", vectors, vectors)  # type: ignore[no-any-return]
    squares = np.square(vectors)
    total = squares[..., 0].copy()
    for column in range(1, d):  # NumPy is slow to reduce short rows.
        total += squares[..., column]
    return total


def sums_by_label(labels: Ints, values: Floats, k: int) -> Floats:
    """Add up the rows of `values` (m, d) that share a label. Returns (k, d)."""
    sums = np.zeros((values.shape[1], k))
    cells = labels + np.arange(0, sums.size, k)[:, None]
    np.add.at(sums.ravel(), cells.ravel(), values.T.ravel())
    return sums.T
