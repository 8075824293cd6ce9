"""Jumps that take a centroid from where it helps least to where the error is largest."""

import numpy as np

from .arrays import Floats, Ints, squared_norms
from .jobs import Job
from .sample import Sample
from .seeding import draw


def could_gain_job(sample: Sample, centroids: Floats) -> Job[bool]:
    """False where the clusters lie so far apart that no jump is worth trying.

    A newcomer saves less than the error of the cluster that it splits. Losing a centroid costs
    about half its utility or more, even after its neighbour has moved over; a quarter is safe.
    """
    labels, utility = yield from sample.utility_job(centroids)
    largest = np.bincount(labels, sample.errors(centroids, labels)).max()
    return bool(largest > utility.min() / 4)


def swaps_job(
    sample: Sample, centroids: Floats, count: int, rng: np.random.Generator
) -> Job[Floats]:
    """Starts (count, k, d), each with one centroid moved. Later ones are left more to chance."""
    labels, utility = yield from sample.utility_job(centroids)
    chance = np.linspace(0, 1, count)[:, None]
    # The least of a set of values, each scaled by an exponential draw, is a weighted choice.
    leaving = (utility * rng.exponential(size=(count, len(centroids))) ** chance).argmin(axis=1)
    starts = np.repeat(centroids[None], count, axis=0)
    starts[np.arange(count), leaving] = newcomers(sample, centroids, labels, count, rng)
    return starts


def newcomers(
    sample: Sample, centroids: Floats, labels: Ints, count: int, rng: np.random.Generator
) -> Floats:
    """Places (count, d) for one more centroid, mostly in the clusters with the largest error."""
    errors = sample.errors(centroids, labels)
    by_cluster = np.bincount(labels, errors, len(centroids))
    chance = np.linspace(0, 1, count)[:, None]
    clusters = (by_cluster * rng.exponential(size=(count, len(centroids))) ** chance).argmax(axis=1)
    return _towards_errors(sample, centroids, labels, errors, clusters, rng)


def breathe_in_job(
    sample: Sample, centroids: Floats, depth: int, count: int, rng: np.random.Generator
) -> Job[Floats]:
    """Starts (count, k + depth, d), with one more centroid in each cluster of large error."""
    labels = (yield from sample.labels_job(centroids[None]))[0]
    errors = sample.errors(centroids, labels)
    by_cluster = np.bincount(labels, errors, len(centroids))
    ranks = (by_cluster * rng.uniform(0.5, 1, (count, len(centroids)))).argsort()
    extra = _towards_errors(sample, centroids, labels, errors, ranks[:, -depth:].ravel(), rng)
    return np.hstack([np.repeat(centroids[None], count, axis=0), extra.reshape(count, depth, -1)])


def breathe_out_job(sample: Sample, centroids: Floats, depth: int) -> Job[Floats]:
    """The centroids (k − depth, d) without the least useful ones."""
    _, utility = yield from sample.utility_job(centroids)
    leaving: list[int] = []
    spared = set()
    for j in utility.argsort().tolist():
        if j not in spared and len(leaving) < depth:
            leaving.append(j)
            # Two close centroids each look useless, but only while the other stays.
            gaps = squared_norms(centroids - centroids[j])
            gaps[j] = np.inf
            spared.add(int(gaps.argmin()))
    return np.delete(centroids, leaving, axis=0)


def _towards_errors(
    sample: Sample,
    centroids: Floats,
    labels: Ints,
    errors: Floats,
    clusters: Ints,
    rng: np.random.Generator,
) -> Floats:
    """For each of `clusters`, a place between its centroid and a point drawn by its error.

    At the point, a newcomer can claim an outlying group. Near the centroid it halves the cluster,
    which in many dimensions a centroid on a point fails to do.
    """
    rows = draw(errors * (labels == clusters[:, None]), rng.random(len(clusters)))
    reach = np.minimum(rng.uniform(0.1, 1.3, (len(clusters), 1)), 1)
    return centroids[clusters] + reach * (sample.points[rows] - centroids[clusters])
