"""Generated data in the unit cube: Gaussian blobs, and presets that each teach one thing."""

from collections.abc import Callable
from dataclasses import dataclass
from numbers import Integral, Real

import numpy as np
from numpy.random import Generator

from kmeans_viz.data import shapes
from kmeans_viz.data.arrays import Floats, Ints
from kmeans_viz.data.dataset import Dataset
from kmeans_viz.data.shapes import Shape
from kmeans_viz.data.units import Units
from kmeans_viz.engine.errors import InputError
from kmeans_viz.engine.jobs import Job, blocks, drain

NOISE = -1

# The lowest and highest value of each setting. Whole-number limits mean a whole-number setting.
LIMITS: dict[str, tuple[float, float]] = {
    "n": (1, 1_000_000),
    "blobs": (1, 50),
    "spread": (0.0, 0.5),
    "noise": (0.0, 1.0),
}


@dataclass(frozen=True)
class Preset:
    """A shape with the settings and the `k` at which it shows its `lesson`."""

    title: str
    lesson: str
    shape: Callable[[Generator, int, float], Shape]
    blobs: int
    spread: float
    noise: float
    k: int
    n: int = 900
    uses: tuple[str, ...] = tuple(LIMITS)


PRESETS = {
    "blobs": Preset(
        "Blobs",
        "Round, well-separated groups of like size are what k-means finds best.",
        shapes.separated, blobs=5, spread=0.06, noise=0.05, k=5,
    ),
    "overlapping": Preset(
        "Overlapping blobs",
        "Where groups overlap, k-means still draws a hard wall, and some points land behind it.",
        shapes.overlapping, blobs=4, spread=0.1, noise=0.0, k=4,
    ),
    "noisy": Preset(
        "Blobs in noise",
        "k-means has no label for noise: every stray point joins a cluster and pulls on it.",
        shapes.separated, blobs=4, spread=0.045, noise=0.4, k=4,
    ),
    "unequal": Preset(
        "Unequal sizes",
        "Splitting a large, wide group lowers J more than giving each small one a centroid.",
        shapes.unequal, blobs=3, spread=0.11, noise=0.0, k=3,
    ),
    "elongated": Preset(
        "Elongated groups",
        "k-means prefers round clusters, so it cuts across long groups that lie side by side.",
        shapes.elongated, blobs=3, spread=0.02, noise=0.0, k=3,
    ),
    "rings": Preset(
        "Rings",
        "The wall between two clusters is flat, so it cannot part a ring from the one inside it.",
        shapes.rings, blobs=2, spread=0.02, noise=0.0, k=2,
    ),
    "outliers": Preset(
        "Outliers",
        "Distances are squared, so a few far points win a centroid and two real groups share one.",
        shapes.outliers, blobs=3, spread=0.028, noise=0.03, k=3,
    ),
    "uniform": Preset(
        "No groups",
        "k-means returns k clusters even where the data has none.",
        shapes.separated, blobs=1, spread=0.06, noise=1.0, k=4, uses=("n",),
    ),
}  # fmt: skip


def blobs(
    n: int = 900, blobs: int = 5, spread: float = 0.06, noise: float = 0.05, seed: int = 0
) -> Dataset:
    """`n` points in the unit cube: Gaussian blobs of deviation `spread`, and a share of `noise`.

    `truth` numbers the blobs from 0, and is −1 for noise.

    >>> blobs(n=300, blobs=3).points.shape
    (300, 3)
    """
    return preset("blobs", n, blobs, spread, noise, seed)


def preset(
    name: str,
    n: int | None = None,
    blobs: int | None = None,
    spread: float | None = None,
    noise: float | None = None,
    seed: int = 0,
) -> Dataset:
    """One of `PRESETS`. A setting left as None takes the preset's own value."""
    return drain(preset_job(name, n, blobs, spread, noise, seed))


def preset_job(
    name: str,
    n: int | None = None,
    blobs: int | None = None,
    spread: float | None = None,
    noise: float | None = None,
    seed: int = 0,
) -> Job[Dataset]:
    """`preset` as a job."""
    if not isinstance(name, str) or name not in PRESETS:
        raise InputError(f"Unknown preset {name!r}. Use one of: {', '.join(PRESETS)}.")
    if not isinstance(seed, Integral) or seed < 0:
        raise InputError(f"The data's seed must be a whole number from 0 up, not {seed!r}.")
    chosen = PRESETS[name]
    n, blobs = int(_setting(chosen, "n", n)), int(_setting(chosen, "blobs", blobs))
    spread, noise = _setting(chosen, "spread", spread), _setting(chosen, "noise", noise)

    # The shape is drawn first, so that the groups stay where they are when n or noise changes.
    rng = np.random.default_rng(seed)
    shape = chosen.shape(rng, blobs, spread)
    truth = _groups(shape.weights, n, round(n * noise))
    yield 0.0
    rng.shuffle(truth)
    points = np.empty((n, 3))
    for block in blocks(n, 3):
        yield block.start / n
        points[block] = _inside_cube(rng, shape, truth[block])
    return Dataset(points, ["x", "y", "z"], chosen.title, Units.identity(3), truth, truth)


def _setting(chosen: Preset, name: str, value: float | None) -> float:
    low, high = LIMITS[name]
    whole = isinstance(low, int)
    if value is not None and not (
        isinstance(value, Integral if whole else Real) and low <= value <= high
    ):
        kind = "whole number" if whole else "number"
        raise InputError(f"{name} must be a {kind} from {low:,} to {high:,}, not {value!r}.")
    return float(getattr(chosen, name) if value is None or name not in chosen.uses else value)


def _groups(weights: Floats, n: int, strays: int) -> Ints:
    """(n,) group numbers in proportion to `weights`, and then the noise."""
    ends = np.rint(np.cumsum(weights) / weights.sum() * (n - strays)).astype(int)
    sizes = [*np.diff(ends, prepend=0), strays]
    return np.repeat([*range(len(weights)), NOISE], sizes)


def _inside_cube(rng: Generator, shape: Shape, groups: Ints) -> Floats:
    """A point for each of `groups`. One that lands outside is drawn again: clipping piles up."""
    points = np.empty((len(groups), 3))
    waiting = np.arange(len(groups))
    while len(waiting):
        stray = groups[waiting] == NOISE
        drawn = shape.draw(rng, np.maximum(groups[waiting], 0))
        drawn[stray] = shape.noise(rng, int(stray.sum()))
        points[waiting] = drawn
        x, y, z = (np.abs(drawn - 0.5) >= 0.5).T
        waiting = waiting[x | y | z]
    return points
