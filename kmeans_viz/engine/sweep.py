"""Good centroids for every k in turn, each k building on its neighbours."""

import numpy as np

from .arrays import Floats
from .jobs import Job, within
from .moves import newcomers
from .race import Pace, race_job
from .sample import Sample
from .seeding import starts_job

FRESH_STARTS = 3
WARM_STARTS = 4
REMOVALS = 2
SWEEP = Pace(patience=5, settled=3e-4, momentum=0.5)


def sweep_job(sample: Sample, top: int, rng: np.random.Generator) -> Job[list[Floats]]:
    """Centroids (k, d) for k = 1 … `top`.

    On the way up, each k tries fresh starts and the best for k − 1 with a centroid added. On the
    way down, it tries the best for k + 1 with one taken away, which undoes an early bad choice.
    """
    # The first k picks of a k-means++ start are themselves one.
    seeding = starts_job(sample.cloud, top, "k-means++", FRESH_STARTS, rng, sample)
    fresh = yield from within(seeding, 0, 0.05)
    found = [(yield from within(race_job(sample, fresh[:1, :1], SWEEP), 0.05, 0.05)).best()]
    for k in range(2, top + 1):
        done = 0.05 + 0.7 * (k / top) ** 2
        fewer = found[-1][0]
        labels = (yield from within(sample.labels_job(fewer[None]), done, done))[0]
        extras = newcomers(sample, fewer, labels, WARM_STARTS, rng)
        starts = np.stack([*(np.vstack([fewer, extra]) for extra in extras), *fresh[:, :k]])
        found.append((yield from within(race_job(sample, starts, SWEEP), done, done)).best())
    for k in range(top - 1, 1, -1):
        done = 1 - 0.25 * (k / top) ** 2
        more, inertia = found[k][0], found[k - 1][1]
        _, utility = yield from within(sample.utility_job(more), done, done)
        starts = np.stack([np.delete(more, j, axis=0) for j in utility.argsort()[:REMOVALS]])
        result = yield from within(race_job(sample, starts, SWEEP, rival=inertia), done, done)
        if result.inertia.min() < inertia:
            found[k - 1] = result.best()
    return [centroids for centroids, _ in found]
