"""How each point looks, in one byte, and the shortest way to tell the browser of a change."""

import numpy as np
from numpy.typing import NDArray

from kmeans_viz.ui.palette import COLOURS
from kmeans_viz.ui.scene.frame import Frame

Shades = NDArray[np.uint8]

# 0 is grey and group g is g + 1. Chances take the levels from CHANCE up, and RINGED is added.
CHANCE = 64
RINGED = 128


def shades_of(frame: Frame, n: int) -> Shades:
    """The (n,) bytes for `frame`. Groups beyond the palette use it again."""
    if frame.chances is not None:
        scale = (RINGED - CHANCE - 1) / (float(frame.chances.max()) or 1.0)
        return (frame.chances * scale + (CHANCE + 0.5)).astype(np.uint8)
    if frame.groups is None:
        return np.zeros(n, dtype=np.uint8)
    groups = frame.groups
    if groups.max() >= len(COLOURS):
        groups = np.where(groups < 0, groups, groups % len(COLOURS))
    shades = groups.astype(np.uint8)
    shades += 1  # -1 became 255, which wraps to 0.
    if frame.changed is not None:
        shades += frame.changed * np.uint8(RINGED)
    return shades


def difference(old: Shades, new: Shades) -> dict[str, NDArray[np.unsignedinteger]]:
    """Nothing, the `shades` that differ and the indices they are `at`, or all the `shades`."""
    differs = old != new
    count = np.count_nonzero(differs)
    if count == 0:
        return {}
    if count * (1 + np.uint32().itemsize) >= len(new):
        return {"shades": new}
    at = np.flatnonzero(differs)
    return {"at": at.astype(np.uint32), "shades": new[at]}
