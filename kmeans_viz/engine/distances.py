"""The distance kernels: the definition, and the matrix product that stands in for it."""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from .arrays import Floats, Ints
from .jobs import blocks


def squared_distances(points: Floats, centroids: Floats) -> Floats:
    """Σ(x − c)² in float64, the definition. (m, d), (k, d) -> (k, m)."""
    if points.shape[1] >= 8 or len(points) * len(centroids) < 200:
        pieces = blocks(len(centroids), points.size)
        return np.concatenate([np.square(points - centroids[j, None]).sum(axis=2) for j in pieces])
    # Below eight terms NumPy sums in order, so going by columns gives the same bits, faster.
    total = np.zeros((len(centroids), len(points)))
    for column, values in zip(np.ascontiguousarray(points.T), centroids.T, strict=True):
        difference = column - values[:, None]
        total += np.square(difference, out=difference)
    return total


def lift_points(points: Floats, centre: Floats, scale: float, lifted: Floats) -> Floats:
    """Fill `lifted` (d + 2, m) with the columns (u, |u|², 1), where u = (x − centre) · scale."""
    shifted = np.subtract(points.T, centre[:, None], order="C")
    np.multiply(shifted, scale, out=lifted[:-2], casting="same_kind")
    np.einsum("dm,dm->m", lifted[:-2], lifted[:-2], out=lifted[-2])
    lifted[-1] = 1
    return lifted


def lift_centroids(shifted: Floats, dtype: DTypeLike = np.float32) -> Floats:
    """Rows (−2v, 1, |v|²), whose product with a lifted point is |u − v|². (..., d + 2)."""
    lifted = np.empty((*shifted.shape[:-1], shifted.shape[-1] + 2), dtype)
    lifted[..., :-2] = -2 * shifted
    lifted[..., -2] = 1
    lifted[..., -1] = np.vecdot(shifted, shifted)
    return lifted


def label_mask(k: int) -> int:
    """The low bits that can hold any label."""
    return (1 << (k - 1).bit_length()) - 1


def tag(distances: Floats) -> Ints:
    """Overwrite the last bits of each distance (..., k, m) with its centroid's number.

    Floats that are not negative sort like the integers with the same bits. So one minimum over
    the result finds the distance and the label together, many times faster than `argmin`.
    """
    k = distances.shape[-2]
    tagged: Ints = distances.view(f"i{distances.itemsize}")
    tagged &= ~label_mask(k)
    with np.errstate():  # Restores the buffer size.
        np.setbufsize(512)  # Rows shorter than the buffer are copied into it, at thrice the cost.
        tagged |= np.arange(k, dtype=tagged.dtype)[:, None]
    return tagged


def runner_up(tagged: Ints, least: Ints) -> Ints:
    """The second smallest of `tagged` (..., k, m), given the smallest (..., m). Spoils `tagged`."""
    above = least + 1
    # The winner becomes −1, which is the largest of all when read without a sign.
    with np.errstate():
        np.setbufsize(512)
        tagged -= above[..., None, :]
    unsigned: NDArray[Any] = tagged.view(f"u{tagged.itemsize}").min(axis=-2)
    second: Ints = unsigned.view(tagged.dtype) + above
    return second
