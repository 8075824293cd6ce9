"""The geometry of the generated data: where each preset's groups lie, and how they scatter."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from kmeans_viz.data.arrays import Floats, Ints

# The turn that makes the xy plane face the page's opening view, so that no shape is seen edge-on.
FACING = -1.05


def _anywhere(rng: Generator, n: int) -> Floats:
    return rng.random((n, 3))


@dataclass(frozen=True)
class Shape:
    """`draw` gives an (m, 3) point for each of m group numbers, and `noise` gives m strays.

    Either may leave the cube; the generator draws those points again.
    """

    weights: Floats
    draw: Callable[[Generator, Ints], Floats]
    noise: Callable[[Generator, int], Floats] = _anywhere


def _apart(rng: Generator, groups: int) -> Floats:
    """(groups, 3) random places that span the cube from −1 to 1, pushed well apart."""
    places = rng.uniform(-1, 1, (groups, 3))
    # About three quarters of the widest spacing that this many places can have.
    spacing = 2.75 / groups ** (1 / 3)
    for _ in range(60):
        offsets = places[:, None] - places
        distances = np.sqrt((offsets**2).sum(axis=2, keepdims=True))
        overlap = np.maximum(spacing - distances, 0) / np.maximum(distances, 1e-9)
        places = np.clip(places + 0.5 * (offsets * overlap).sum(axis=1), -1, 1)
    middle: Floats = (places.min(axis=0) + places.max(axis=0)) / 2
    return places - middle


def _turned(rng: Generator, points: Floats, angle: float) -> Floats:
    """(m, 3) points tilted by `angle`, then turned about the upright axis to roughly FACING."""
    x, y, z = points.T
    x, y = x * np.cos(angle) - y * np.sin(angle), x * np.sin(angle) + y * np.cos(angle)
    turn = FACING + rng.uniform(-0.2, 0.2)
    x, z = x * np.cos(turn) - z * np.sin(turn), x * np.sin(turn) + z * np.cos(turn)
    return np.column_stack([x, y, z])


def _circle(angles: Floats) -> Floats:
    return np.column_stack([np.cos(angles), np.sin(angles), np.zeros(len(angles))])


def _gaussians(centres: Floats, spreads: Floats | float) -> Callable[[Generator, Ints], Floats]:
    widths = np.broadcast_to(spreads, len(centres))[:, None]
    return lambda rng, groups: (
        centres[groups] + widths[groups] * rng.standard_normal((len(groups), 3))
    )


def separated(rng: Generator, groups: int, spread: float) -> Shape:
    reach = 0.5 - np.clip(3 * spread, 0.12, 0.22)
    return Shape(np.ones(groups), _gaussians(0.5 + reach * _apart(rng, groups), spread))


def overlapping(rng: Generator, groups: int, spread: float) -> Shape:
    return Shape(np.ones(groups), _gaussians(0.5 + 0.15 * _apart(rng, groups), spread))


def unequal(rng: Generator, groups: int, spread: float) -> Shape:
    """One wide group with nine tenths of the points, and small tight ones just outside it."""
    angles = rng.uniform(0, 2 * np.pi) + np.arange(groups - 1) * 2 * np.pi / max(groups - 1, 9)
    centres = 0.5 + 0.41 * _turned(rng, np.vstack([np.zeros(3), _circle(angles)]), 0)
    spreads = np.array([spread] + [spread / 5] * (groups - 1))
    weights = np.array([9.0 * max(groups - 1, 1)] + [1.0] * (groups - 1))
    return Shape(weights, _gaussians(centres, spreads))


def elongated(rng: Generator, groups: int, spread: float) -> Shape:
    """Parallel rods, much longer than the gaps between them."""
    along, across, _ = _turned(rng, np.eye(3), rng.uniform(0.15, 0.4))
    steps = (np.arange(groups) - (groups - 1) / 2) * min(0.17, 0.6 / groups)
    across_rods = _gaussians(0.5 + steps[:, None] * across, spread)

    def draw(rng: Generator, members: Ints) -> Floats:
        places: Floats = rng.uniform(-0.42, 0.42, (len(members), 1)) * along
        return across_rods(rng, members) + places

    return Shape(np.ones(groups), draw)


def rings(rng: Generator, groups: int, spread: float) -> Shape:
    """Rings about one centre, so that every group has the same mean."""
    lean = rng.uniform(0.6, 0.9)
    first, second = _turned(rng, np.array([[1, 0, 0], [0, np.cos(lean), -np.sin(lean)]]), 0)
    radii = np.linspace(0.42, 0.42 / (groups + 0.5), groups)
    about_centre = _gaussians(np.full((groups, 3), 0.5), spread)

    def draw(rng: Generator, members: Ints) -> Floats:
        angles = rng.uniform(0, 2 * np.pi, (len(members), 1))
        circle = np.cos(angles) * first + np.sin(angles) * second
        points: Floats = about_centre(rng, members) + radii[members, None] * circle
        return points

    return Shape(np.sqrt(radii), draw)


def outliers(rng: Generator, groups: int, spread: float) -> Shape:
    """Tight groups near one corner, and the noise far off near the opposite one."""
    side = rng.choice([-1.0, 1.0])
    corner = np.array([side, -1.0, -side])
    angles = rng.uniform(0, 2 * np.pi) + np.arange(groups) * 2 * np.pi / groups
    around = _turned(rng, _circle(angles), 0)
    centres = 0.5 + 0.25 * corner + 0.072 * groups ** (1 / 3) * around

    def far_off(rng: Generator, n: int) -> Floats:
        strays: Floats = 0.5 - corner * rng.uniform(0.15, 0.48, (n, 3))
        return strays

    return Shape(np.ones(groups), _gaussians(centres, spread), far_off)
