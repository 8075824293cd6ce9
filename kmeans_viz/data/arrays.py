"""The array types of this package."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from kmeans_viz.engine.arrays import Floats, Ints

__all__ = ["Floats", "Ints", "Mask"]

Mask: TypeAlias = NDArray[np.bool_]
