"""Where the centroids start."""

import math

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats, Ints, product, squared_norms
from .cloud import Cloud, Points, cloud_job
from .distances import squared_distances
from .jobs import Job, blocks, within
from .sample import Sample
from .validate import as_choice, as_count, as_k

INITS = ("k-means++", "random", "farthest", "corner")
DETERMINISTIC_SEED = 42


def default_seed(n: int, k: int) -> int:
    """The seed used when none is given, so that the same data and k give the same result."""
    return (31 * int(n) + int(k)) % 100_000


def generator(seed: int | None, n: int, k: int) -> np.random.Generator:
    return np.random.default_rng(default_seed(n, k) if seed is None else as_count(seed, "seed", 0))


def start_job(
    points: Points, k: int, init: str | ArrayLike = "k-means++", seed: int | None = None
) -> Job[Floats]:
    """The centroids (k, d) that `Lloyd` starts from, in the order in which they were chosen."""
    cloud = yield from within(cloud_job(points), 0, 0.05)
    k = as_k(k, len(cloud.points))
    rng = generator(seed, len(cloud.points), k)
    starts = yield from within(starts_job(cloud, k, init, 1, rng), 0.05, 1)
    return cloud.report(starts[0])


def chances_job(points: Points, chosen: ArrayLike) -> Job[Floats]:
    """Each point's probability (n,) of being the k-means++ pick that follows `chosen` (j, d)."""
    cloud = yield from within(cloud_job(points), 0, 0.05)
    n = len(cloud.points)
    if np.size(chosen) == 0:
        return np.full(n, 1 / n)
    centroids = cloud.accept(chosen)
    closest = np.empty(n)
    for rows in blocks(n, centroids.size, 1 << 18):
        closest[rows] = squared_distances(cloud.points[rows], centroids).min(axis=0)
        yield 0.05 + 0.95 * rows.stop / n
    total = closest.sum()
    return closest / total if total else np.full(n, 1 / n)


def starts_job(
    cloud: Cloud,
    k: int,
    init: str | ArrayLike,
    runs: int,
    rng: np.random.Generator,
    sample: Sample | None = None,
) -> Job[Floats]:
    """Starts (runs, k, d), or (1, k, d) for an array, picked from `sample` if there is one.

    Asking for more runs leaves the earlier ones the same.
    """
    if not isinstance(init, str):
        return cloud.accept(init, k)[None]
    points = cloud.points if sample is None else sample.points
    weights = None if sample is None else sample.weights
    n, d = points.shape
    if as_choice(init, "start", INITS) == "corner":
        return cloud.low + (cloud.high - cloud.low) * rng.uniform(0.02, 0.1, (runs, k, d))
    uniforms = rng.random((runs, k))
    picks = np.empty((runs, k), np.intp)
    if weights is None:
        picks[:, 0] = uniforms[:, 0] * n
    else:
        picks[:, 0] = draw(np.tile(weights, (runs, 1)), uniforms[:, 0])
    norms = np.empty(n)
    for rows in blocks(n if k > 1 else 0, d):
        norms[rows] = squared_norms(points[rows] - cloud.centre)
        yield 0.0
    closest = np.full((runs, n), np.inf)
    for j in range(1, k):
        latest = points[picks[:, j - 1]]
        for rows in blocks(n, runs + d, 1 << 18):
            distances = _distances(points[rows], norms[rows], cloud.centre, latest)
            np.minimum(closest[:, rows], distances, out=closest[:, rows])
            yield (j - 1 + rows.stop / n) / k
        if init == "farthest":
            picks[:, j] = closest.argmax(axis=1)
        else:
            # A random start also skips the copies of a point that it has already taken.
            odds = closest if init == "k-means++" else np.sign(closest)
            picks[:, j] = draw(odds if weights is None else odds * weights, uniforms[:, j])
    return points[picks]


def draw(odds: Floats, uniforms: Floats) -> Ints:
    """One index for each row of `odds` (r, n), in proportion to it. All zeros give index 0."""
    runs, n = odds.shape
    # A running sum is slow, so it goes over groups of points first, then within one group.
    width = math.isqrt(n)
    totals = np.add.reduceat(odds, np.arange(0, n, width), axis=1)
    ends = totals.cumsum(axis=1)
    targets = uniforms * ends[:, -1]
    each = np.arange(runs)
    groups = (ends > targets[:, None]).argmax(axis=1)
    targets -= ends[each, groups] - totals[each, groups]
    members = np.minimum(groups[:, None] * width + np.arange(width), n - 1)
    inner = odds[each[:, None], members].cumsum(axis=1)
    picks: Ints = members[each, (inner > np.abs(targets)[:, None]).argmax(axis=1)]
    return picks


def _distances(points: Floats, norms: Floats, centre: Floats, chosen: Floats) -> Floats:
    """Squared distances (r, m) to about six digits, given the points' `norms` about `centre`."""
    shifted = chosen - centre
    lengths = np.square(shifted).sum(axis=1, keepdims=True)
    distances = product(-2 * shifted, points.T)
    distances += norms
    distances += lengths + 2 * (shifted * centre).sum(axis=1, keepdims=True)
    # Small results have lost their digits to cancellation, and a copy must come out as zero.
    noise = 1e-9 * (lengths + np.sqrt(lengths) * np.abs(centre).sum())
    run, row = np.divmod((distances <= noise.max()).ravel().nonzero()[0], len(points))
    distances[run, row] = np.square(points[row] - chosen[run]).sum(axis=1)
    return distances
