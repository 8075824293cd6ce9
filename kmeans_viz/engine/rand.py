"""The adjusted Rand index."""

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Ints
from .errors import InputError
from .jobs import blocks
from .labels import codes_of


def adjusted_rand(a: ArrayLike, b: ArrayLike) -> float:
    """How far two labellings agree: 1 for the same groups, near 0 by chance, and below if worse.

    >>> adjusted_rand([0, 0, 1, 1], ["b", "b", "a", "a"])
    1.0
    """
    (codes_a, span_a), (codes_b, span_b) = codes_of(a), codes_of(b)
    n = len(codes_a)
    if len(codes_b) != n:
        raise InputError(f"The labellings have {n} and {len(codes_b)} labels. Give equal numbers.")
    cells = span_a * span_b
    if cells <= n:
        overlaps = np.zeros(cells, np.intp)
        for rows in blocks(n, 1, 1 << 15):
            np.add.at(overlaps, codes_a[rows] * span_b + codes_b[rows], 1)
        table = overlaps.reshape(span_a, span_b)
        sizes_a, sizes_b = table.sum(axis=1), table.sum(axis=0)
    else:  # The full table could be quadratic; at most n of its cells are occupied.
        overlaps = np.unique(codes_a.astype(np.int64) * span_b + codes_b, return_counts=True)[1]
        sizes_a, sizes_b = np.bincount(codes_a), np.bincount(codes_b)
    # Python's integers, because the products of pair counts overflow 64 bits.
    both, in_a, in_b, pairs = _pairs(overlaps), _pairs(sizes_a), _pairs(sizes_b), n * (n - 1) // 2
    room = (in_a + in_b) * pairs - 2 * in_a * in_b
    return 2 * (both * pairs - in_a * in_b) / room if room else 1.0


def _pairs(sizes: Ints) -> int:
    wide = sizes.astype(np.int64)
    return int(wide @ (wide - 1)) // 2
