"""The adjusted Rand index."""

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Ints
from .errors import InputError
from .labels import encode


def adjusted_rand(a: ArrayLike, b: ArrayLike) -> float:
    """How far two labellings agree: 1 for the same groups, near 0 by chance, and below if worse.

    >>> adjusted_rand([0, 0, 1, 1], ["b", "b", "a", "a"])
    1.0
    """
    (codes_a, sizes_a), (codes_b, sizes_b) = encode(a), encode(b)
    n = len(codes_a)
    if len(codes_b) != n:
        raise InputError(f"The labellings have {n} and {len(codes_b)} labels. Give equal numbers.")
    if len(sizes_a) * len(sizes_b) <= 4 * n:
        overlaps = np.bincount(codes_a * len(sizes_b) + codes_b)
    else:  # The full table would be quadratic; at most n of its cells are occupied.
        cells = codes_a.astype(np.int64) * len(sizes_b) + codes_b
        overlaps = np.unique(cells, return_counts=True)[1]
    # Python's integers, because the products of pair counts overflow 64 bits.
    both, in_a, in_b, pairs = _pairs(overlaps), _pairs(sizes_a), _pairs(sizes_b), n * (n - 1) // 2
    room = (in_a + in_b) * pairs - 2 * in_a * in_b
    return 2 * (both * pairs - in_a * in_b) / room if room else 1.0


def _pairs(sizes: Ints) -> int:
    wide = sizes.astype(np.int64)
    return int(wide @ (wide - 1)) // 2
