"""Array types, and the blocks that keep each slice of a job short."""

from collections.abc import Iterator
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from kmeans_viz.engine.arrays import Floats, Ints

__all__ = ["Floats", "Ints", "Mask", "row_blocks"]

Mask: TypeAlias = NDArray[np.bool_]

BLOCK_VALUES = 131_072


def row_blocks(rows: int, width: int, values: int = BLOCK_VALUES) -> Iterator[slice]:
    """Slices that cover `rows` rows of `width` values each, about `values` values at a time."""
    step = max(1, values // max(1, width))
    return (slice(start, min(start + step, rows)) for start in range(0, rows, step))
