"""Numbers that stand for a missing value."""

import numpy as np

from kmeans_viz.data.arrays import Floats
from kmeans_viz.data.cells import number_in

CUSTOMARY_CODES = (-99.0, -200.0, -999.0, -9999.0)


def missing_codes(values: Floats, missing: float | str | None) -> list[float]:
    """The numbers among `values` that mark a gap: that of the `missing` option, or by custom."""
    if missing is not None:
        code = number_in(missing)
        return [code] if code is not None and (values == code).any() else []
    low = values[values <= max(CUSTOMARY_CODES)]
    repeated = [code for code in CUSTOMARY_CODES if np.count_nonzero(low == code) >= 2]
    # A lone -9999 among many -999 does not make those real.
    others = values[~np.isnan(values) & ~np.isin(values, CUSTOMARY_CODES)] if repeated else low[:0]
    if not len(others):
        return []
    lowest, highest = float(others.min()), float(others.max())
    return [code for code in repeated if lowest - code > min(-code / 2, 3 * (highest - lowest))]
