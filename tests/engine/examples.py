"""Data for the engine's tests, from friendly to hostile."""

import numpy as np


def groups(n, k, d=3, spread=0.02, seed=0):
    """Points and truth for k equal Gaussian groups on distinct nodes of a unit lattice."""
    rng = np.random.default_rng(seed)
    side = int(np.ceil((2 * k) ** (1 / min(d, 6))))
    nodes = np.unravel_index(rng.choice(side ** min(d, 6), k, replace=False), (side,) * min(d, 6))
    centres = np.pad(np.column_stack(nodes), ((0, 0), (0, max(0, d - 6))))
    truth = np.arange(n) % k
    return rng.normal(centres[truth], spread), truth


def _outlier(points, rng):
    points[rng.integers(len(points))] = 1e13
    return points


SHAPES = {
    "uniform": lambda points, rng: points,
    "lattice": lambda points, rng: np.floor(points * 4),
    "duplicates": lambda points, rng: points[rng.integers(min(7, len(points)), size=len(points))],
    "offset": lambda points, rng: points + 1e9,
    "tiny": lambda points, rng: points * 1e-60,
    "huge": lambda points, rng: points * 1e60,
    "outlier": _outlier,
    "islands": lambda points, rng: points + 1e7 * rng.integers(2, size=(len(points), 1)),
    "skewed": lambda points, rng: points * np.logspace(0, -6, points.shape[1]),
}


def shaped(shape, n, d, seed=0):
    rng = np.random.default_rng(seed)
    return SHAPES[shape](rng.random((n, d)), rng)
