"""The map between a file's own units and the space that is clustered."""

from dataclasses import dataclass

import numpy as np

from kmeans_viz.data.arrays import Floats, Mask


@dataclass(frozen=True, eq=False)
class Units:
    """point = (value − offset) / scale, where value is a log10 in the `log` columns. All (d,)."""

    offset: Floats
    scale: Floats
    log: Mask
    method: str

    @classmethod
    def identity(cls, d: int, method: str = "none") -> "Units":
        return cls(np.zeros(d), np.ones(d), np.zeros(d, dtype=bool), method)

    def restore(self, points: Floats) -> Floats:
        """(..., d) points as clustered, in the file's units."""
        values: Floats = np.asarray(points) * self.scale + self.offset
        # A centroid that the user has dragged far away may lie past the largest float.
        values[..., self.log] = 10.0 ** np.minimum(values[..., self.log], 308)
        return values


def offset_and_scale(values: Floats, method: str) -> tuple[float, float]:
    """What to subtract from one column, and then divide it by, under a scaling `method`."""
    if method == "none":
        return 0.0, 1.0
    low, high = float(values.min()), float(values.max())
    if low == high:
        return low, 1.0
    if method == "range":
        return low, high - low
    # Squares of values near 1 can neither overflow nor vanish.
    shares = (values - low) / (high - low)
    span = high - low
    return low + float(shares.mean()) * span, float(shares.std()) * span or span
