"""The silhouette, exact or sampled."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats, Ints
from .cloud import Points, cloud_job
from .distances import squared_distances
from .errors import InputError
from .jobs import Job, blocks, drain, within
from .labels import encode
from .validate import as_count

SAMPLE = 200


@dataclass(frozen=True)
class Silhouette:
    mean: float
    values: Floats
    labels: Ints


def silhouette(points: Points, labels: ArrayLike, sample: int | None = None) -> float:
    return drain(silhouette_job(points, labels, sample)).mean


def silhouette_job(points: Points, labels: ArrayLike, sample: int | None = None) -> Job[Silhouette]:
    cloud = yield from within(cloud_job(points), 0, 0.05)
    codes, sizes = encode(labels)
    n = len(cloud.points)
    if len(codes) != n:
        raise InputError(f"There are {n} points and {len(codes)} labels. Give one for each point.")
    stride = 1.0 if sample is None else max(1, n / as_count(sample, "sample"))
    if not 1 < len(sizes) < n:
        return Silhouette(math.nan, np.empty(0), np.empty(0, int))
    order = np.argsort(codes, kind="stable")
    starts = sizes.cumsum() - sizes
    quotas = np.maximum(1, np.rint(sizes / stride)).astype(int)
    rows = order[
        np.concatenate(
            [
                s + ((np.arange(q) + 0.5) * m / q).astype(int)
                for s, m, q in zip(starts, sizes, quotas, strict=True)
            ]
        )
    ]
    ordered = cloud.points[order]
    totals = np.empty((len(rows), len(sizes)))
    for part in blocks(len(rows), n):
        distances = np.sqrt(squared_distances(ordered, cloud.points[rows[part]]))
        totals[part] = np.add.reduceat(distances, starts, axis=1)
        yield 0.05 + 0.95 * part.stop / len(rows)
    own = (np.arange(len(rows)), codes[rows])
    a = totals[own] / np.maximum(sizes[own[1]] - 1, 1)
    totals[own] = np.inf
    b = (totals / sizes).min(axis=1)
    values = np.divide(
        b - a, np.maximum(a, b), out=np.zeros(len(a)), where=(sizes[own[1]] > 1) & (a + b > 0)
    )
    return Silhouette(
        float(values @ (sizes / quotas)[own[1]] / n), values, np.asarray(labels)[rows]
    )
