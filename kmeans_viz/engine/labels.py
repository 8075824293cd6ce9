"""Labels of any kind, turned into the numbers 0, 1, 2 …"""

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Ints
from .errors import InputError


def encode(labels: ArrayLike) -> tuple[Ints, Ints]:
    """A code for each label (n,), and the number of labels with each code. No code is unused."""
    codes, _ = codes_of(labels)
    sizes = np.bincount(codes)
    used = sizes > 0
    return (codes if used.all() else (used.cumsum() - 1)[codes]), sizes[used]


def codes_of(labels: ArrayLike) -> tuple[Ints, int]:
    """A code for each label (n,), and a number, at most n, that all the codes are below."""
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
        if high - low < len(values) and abs(high) < 1 << 30:  # They need no sorting.
            codes = values.astype(np.intp, copy=False)
            return (codes - low if low else codes), high - low + 1
    if values.dtype.kind == "O":  # Mixed types cannot be sorted. All NaNs form one group.
        seen: dict[object, int] = {}
        try:
            codes = np.array([seen.setdefault(v if v == v else None, len(seen)) for v in values])
        except (TypeError, ValueError) as error:
            raise InputError("Labels must be numbers or text. Fill any gaps first.") from error
        return codes, len(seen)
    distinct, codes = np.unique(values, return_inverse=True)
    return codes, len(distinct)
