"""The Voronoi walls between centroids, clipped to a box."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]

# Lengths in the unit cube below this are rounding.
TOLERANCE = 1e-9


@dataclass(frozen=True, eq=False)
class Walls:
    """Convex polygons: wall w parts the centroids `pairs[w]`, and has `counts[w]` corners.

    `corners` is (walls, most corners, 3), in order round each wall and padded with its first.
    """

    pairs: Ints
    corners: Floats
    counts: Ints

    def triangles(self) -> tuple[Floats, Ints]:
        """(t, 3, 3) triangles that fan out from the walls' middles, and their (t, 2) pairs."""
        real = _real(self.corners, self.counts)
        middles = (self.corners * real[..., None]).sum(axis=1) / self.counts[:, None]
        wall = real.nonzero()[0]
        fans = [middles[wall], self.corners[real], np.roll(self.corners, -1, axis=1)[real]]
        return np.stack(fans, axis=1), self.pairs[wall]


def voronoi_walls(centroids: ArrayLike, low: ArrayLike = 0.0, high: ArrayLike = 1.0) -> Walls:
    """Where two of the (k, 3) `centroids` tie for nearest, from `low` to `high` in the unit cube.

    Each pair's wall starts as a large square on the plane halfway between them. All are then cut
    at once, each by the plane that it oversteps most, until none oversteps any.
    """
    sites = np.asarray(centroids, dtype=np.float64).reshape(-1, 3)
    between = sites - sites[:, None]
    gaps = np.linalg.norm(between, axis=2)
    # Of centroids in one place, only the lowest number has a cell.
    has_cell = ~np.tril(gaps <= TOLERANCE, -1).any(axis=1)
    pairs = np.argwhere(np.triu(np.outer(has_cell, has_cell), 1))

    # Cell i is where normals[i] · x ≤ offsets[i], for the k bisectors and the box's six faces.
    normals = between / np.where(gaps > TOLERANCE, gaps, np.inf)[..., None]
    offsets = (normals * (sites + sites[:, None]) / 2).sum(axis=2)
    faces = np.vstack([np.eye(3), -np.eye(3)])
    limits = np.concatenate([np.broadcast_to(high, 3), -np.broadcast_to(low, 3)])
    normals = np.concatenate([normals, np.tile(faces, (len(sites), 1, 1))], axis=1)
    offsets = np.concatenate([offsets, np.tile(limits, (len(sites), 1))], axis=1)

    corners = _squares(normals[*pairs.T], offsets[*pairs.T])
    counts = np.full(len(pairs), 4, dtype=np.intp)
    while len(pairs):
        cell = pairs[:, 0]
        excess = corners @ normals[cell].transpose(0, 2, 1) - offsets[cell, None]
        furthest = excess.max(axis=1)
        if furthest.max() <= TOLERANCE:
            break
        beyond = excess[np.arange(len(pairs)), :, furthest.argmax(axis=1)]
        corners, counts = _cut(corners, counts, beyond)
        # A wall that is wholly beyond any one plane need not be whittled away.
        alive = (counts >= 3) & (excess.min(axis=1).max(axis=1) <= TOLERANCE)
        pairs, corners, counts = pairs[alive], corners[alive], counts[alive]
    return Walls(pairs, corners, counts)


def _real(corners: Floats, counts: Ints) -> NDArray[np.bool_]:
    """Which corners are not padding."""
    return np.arange(corners.shape[1]) < counts[:, None]


def _squares(normals: Floats, offsets: Floats) -> Floats:
    """On each plane, the (4, 3) corners of a square that covers its part of the unit cube."""
    middles = 0.5 + normals * (offsets - normals.sum(axis=1) / 2)[:, None]
    across = np.cross(normals, np.eye(3)[np.abs(normals).argmin(axis=1)])
    across /= np.linalg.norm(across, axis=1, keepdims=True)
    signs = np.array([[1.0, 1], [-1, 1], [-1, -1], [1, -1]])
    squares: Floats = middles[:, None] + signs @ np.stack([across, np.cross(normals, across)], 1)
    return squares


def _cut(corners: Floats, counts: Ints, beyond: Floats) -> tuple[Floats, Ints]:
    """Trim each polygon to where `beyond`, its corners' distance past a plane, is not positive."""
    side = np.sign(beyond) * (np.abs(beyond) > TOLERANCE)
    crosses = side * np.roll(side, -1, axis=1) < 0
    share = beyond / np.where(crosses, beyond - np.roll(beyond, -1, axis=1), 1)
    crossings = corners + share[..., None] * (np.roll(corners, -1, axis=1) - corners)

    candidates = np.stack([corners, crossings], axis=2).reshape(len(corners), -1, 3)
    kept = np.stack([_real(corners, counts) & (side <= 0), crosses], 2).reshape(len(corners), -1)
    counts = kept.sum(axis=1)
    order = np.argsort(~kept, axis=1, kind="stable")[:, : max(counts.max(), 1)]
    corners = np.take_along_axis(candidates, order[..., None], axis=1)
    return np.where(_real(corners, counts)[..., None], corners, corners[:, :1]), counts
