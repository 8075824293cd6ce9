"""The array types of this package, and a cheap selection of rows."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from kmeans_viz.engine.arrays import Floats, Ints

__all__ = ["Floats", "Ints", "Mask", "selected"]

Mask: TypeAlias = NDArray[np.bool_]


def selected(values: Floats, rows: Mask) -> Floats:
    """`values[rows]`, without the copy in the usual case that every row is selected."""
    return values if rows.all() else values[rows]
