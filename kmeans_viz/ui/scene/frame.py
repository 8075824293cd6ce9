"""What the scene is asked to show, and what it tells its owner. Positions are in the unit cube."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]


@dataclass(frozen=True, eq=False)
class Frame:
    """One moment of a run. Its arrays must not be changed afterwards."""

    centroids: Floats
    """(k, 3); k may be 0."""
    groups: NDArray[np.integer[Any]] | None = None
    """(n,) numbers that colour the points; -1, or None for all, is grey."""
    changed: NDArray[np.bool_] | None = None
    """(n,) points to ring."""
    shares: Floats | None = None
    """(k,) each cluster's fraction of the points; None before the first assign."""
    trails: Sequence[Floats] = ()
    """For each centroid, the (m, 3) places where it has been, oldest first."""
    chances: Floats | None = None
    """(n,) weights that shade the points in place of `groups`."""
    marked: tuple[int, ...] = ()
    """Centroids to emphasise."""
    seconds: float = 0.0
    """How long the change takes; 0 jumps."""
    token: int = 0
    """Handed to `SceneEvents.drawn` once this frame is on screen."""


@dataclass(frozen=True)
class Layers:
    """The optional parts of the picture."""

    spheres: bool = True
    trails: bool = True
    boundaries: bool = False
    isolated: int | None = None


def _ignore(*_: object) -> None:
    pass


@dataclass(frozen=True)
class SceneEvents:
    """What the user did in the scene. Point indices are rows of the positions shown."""

    drawn: Callable[[int], None] = _ignore
    dragged: Callable[[int, Floats], None] = _ignore
    point_clicked: Callable[[int], None] = _ignore
    centroid_clicked: Callable[[int], None] = _ignore
    background_clicked: Callable[[], None] = _ignore
    hovered: Callable[[int], None] = _ignore
