"""How well k-means does on data that has the same size and shape, but no clusters."""

import numpy as np

from .arrays import Floats, product
from .cloud import Cloud, cloud_job
from .jobs import Job, blocks, within
from .race import Pace, race_job
from .sample import sample_job
from .seeding import starts_job

MARGIN = 0.05
DEVIATIONS = 3  # In small samples, chance alone does better than the margin.
MOST_ROWS = 2500
PACE = Pace(patience=5, settled=3e-4, singly=True)


def noise_share_job(cloud: Cloud, k: int, rng: np.random.Generator) -> Job[float]:
    """The J / TSS at k below which neither a uniform box nor one Gaussian is likely to come."""
    deviations = yield from within(_principal_deviations_job(cloud), 0, 0.3)
    shape = (min(len(cloud.points), MOST_ROWS), len(deviations))
    repeats = int(np.clip(8000 // shape[0], 1, 16))
    bars = []
    for gaussian in (False, True):
        shares = []
        for repeat in range(repeats):
            done = 0.3 + 0.35 * (gaussian + repeat / repeats)
            noise = rng.standard_normal(shape) if gaussian else rng.random(shape)
            noise *= deviations / noise.std(axis=0)
            shares.append((yield from within(_share_job(noise, k, rng), done, done)))
        # The shares of small samples are skewed, and their logarithms are not.
        logs = np.log(shares)
        bars.append(np.exp(logs.mean()) * min(1 - MARGIN, np.exp(-DEVIATIONS * logs.std())))
    return float(min(bars))


def _share_job(noise: Floats, k: int, rng: np.random.Generator) -> Job[float]:
    cloud = yield from cloud_job(noise)
    starts = yield from starts_job(cloud, k, "k-means++", 6, rng)
    sample = yield from sample_job(cloud, cloud.points)
    found = yield from race_job(sample, starts, PACE)
    return max(found.best()[1] / float(noise.var(axis=0).sum() * len(noise)), 1e-300)


def _principal_deviations_job(cloud: Cloud) -> Job[Floats]:
    """The data's spread along each of its principal axes, in proportion."""
    n, d = cloud.points.shape
    if d > n:  # The points span no more than n axes, and their products give the same spreads.
        centred = (cloud.points - cloud.points.mean(axis=0)) / cloud.extent
        scatter = product(centred, centred.T)
    else:
        scatter, total = np.zeros((d, d)), np.zeros(d)
        for rows in blocks(n, d):
            shifted = (cloud.points[rows] - cloud.centre) / cloud.extent
            scatter += product(shifted.T, shifted)
            total += shifted.sum(axis=0)
            yield rows.stop / n
        scatter -= np.outer(total, total) / n
    return np.sqrt(np.maximum(np.linalg.eigvalsh(scatter), 0))  # type: ignore[no-any-return]
