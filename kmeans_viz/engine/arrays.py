"""The engine's array types, and a few NumPy operations in their fastest form."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .jobs import blocks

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
    (a, b), m = left.shape, right.shape[1]
    if a * b * m <= SINGLE_THREAD_PRODUCT:
        return left @ right
    result = np.empty((a, m), left.dtype)
    for rows in blocks(a, 64 * b, SINGLE_THREAD_PRODUCT):
        for columns in blocks(m, (rows.stop - rows.start) * b, SINGLE_THREAD_PRODUCT):
            np.matmul(left[rows], right[:, columns], out=result[rows, columns])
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
    if k <= values.shape[1] and len(labels) > 200:  # Few clusters, many columns: a product wins.
        members = (labels == np.arange(k)[:, None]).astype(float)
        parts = blocks(len(labels), k * values.shape[1], SINGLE_THREAD_PRODUCT)
        return np.add.reduce([members[:, part] @ values[part] for part in parts])  # type: ignore[no-any-return]
    d = values.shape[1]
    sums = np.zeros(k * d)
    if values.flags.c_contiguous:  # Go through `values` in the order in which it is stored.
        np.add.at(sums, np.arange(k * d).reshape(k, d).take(labels, axis=0).ravel(), values.ravel())
        return sums.reshape(k, d)
    np.add.at(sums, (labels + np.arange(0, k * d, k)[:, None]).ravel(), values.T.ravel())
    return sums.reshape(d, k).T
