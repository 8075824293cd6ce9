"""Labels of any kind, turned into the numbers 0, 1, 2 …"""

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Ints
from .errors import InputError


def encode(labels: ArrayLike) -> tuple[Ints, Ints]:
    """A code for each label (n,), and the number of labels with each code. No code is unused."""
    try:
        values = np.asarray(labels)
    except ValueError as error:
        raise InputError("Labels must be a flat list, with one for each point.") from error
    if values.ndim != 1 or len(values) == 0:
        raise InputError(
            f"Labels must be a flat list, with one for each point; these have the shape "
            f"{values.shape}."
        )
    if values.dtype.kind in "biu":
        low, high = int(values.min()), int(values.max())
        if high - low <= len(values) and abs(high) < 1 << 30:  # Counting beats sorting.
            codes = values.astype(np.intp, copy=False)
            codes = codes - low if low else codes
            sizes = np.bincount(codes)
            used = sizes > 0
            return (codes if used.all() else (used.cumsum() - 1)[codes]), sizes[used]
    if values.dtype.kind == "O":  # Mixed types cannot be sorted. All NaNs form one group.
        seen: dict[object, int] = {}
        try:
            codes = np.array([seen.setdefault(v if v == v else None, len(seen)) for v in values])
        except (TypeError, ValueError) as error:
            raise InputError("Labels must be numbers or text. Fill any gaps first.") from error
        return codes, np.bincount(codes)
    _, codes, sizes = np.unique(values, return_inverse=True, return_counts=True)
    return codes, sizes
