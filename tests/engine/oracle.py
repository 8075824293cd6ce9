"""The slow, obvious versions that the engine is tested against."""

import numpy as np


def nearest(points, centroids):
    return ((points[:, None, :] - centroids[None, :, :]) ** 2).sum(axis=2).argmin(axis=1)


def inertia(points, centroids, labels):
    return float(((points - centroids[labels]) ** 2).sum())


def update(points, centroids, labels, rule="mean"):
    moved = centroids.copy()
    for j in range(len(centroids)):
        members = points[labels == j]
        if rule == "folded":
            moved[j] = (centroids[j] + members.sum(axis=0)) / (len(members) + 1)
        elif len(members):
            moved[j] = members.mean(axis=0)
    return moved


def lloyd(points, centroids, rule="mean"):
    """The centroids, the labels and the number of iterations at which a run stops."""
    tolerance = 1e-5 * np.ptp(points, axis=0).max()
    previous = None
    for iteration in range(1, 301):
        labels = nearest(points, centroids)
        following = update(points, centroids, labels, rule)
        unchanged = previous is not None and (labels == previous).all()
        if (unchanged and np.linalg.norm(following - centroids) <= tolerance) or iteration == 300:
            return centroids, labels, iteration
        centroids, previous = following, labels
    raise AssertionError("unreachable")


def silhouettes(points, labels):
    values = np.zeros(len(points))
    for i, point in enumerate(points):
        distances = np.sqrt(((points - point) ** 2).sum(axis=1))
        own = labels == labels[i]
        if own.sum() > 1:
            a = distances[own].sum() / (own.sum() - 1)
            b = min(distances[labels == other].mean() for other in set(labels[~own]))
            values[i] = (b - a) / max(a, b) if max(a, b) else 0
    return values


def adjusted_rand(a, b):
    """By looking at every pair."""
    first, second = np.triu_indices(len(a), 1)
    in_a, in_b = a[first] == a[second], b[first] == b[second]
    chance = in_a.mean() * in_b.mean()
    room = (in_a.mean() + in_b.mean()) / 2 - chance
    return ((in_a & in_b).mean() - chance) / room if room else 1.0
