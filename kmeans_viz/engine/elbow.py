"""The elbow curve."""

from dataclasses import dataclass

import numpy as np

from .arrays import Floats, Ints
from .cloud import Points, cloud_job
from .fit import fit_job
from .jobs import Job, drain, within
from .validate import as_count


@dataclass
class Elbow:
    ks: Ints
    inertia: Floats
    suggested_k: int
    clear: bool
    second_difference_k: int | None

    def suggest_job(self) -> Job[None]:
        yield 1.0


def elbow(points: Points, k_max: int = 20, update: str = "mean") -> Elbow:
    return drain(elbow_job(points, k_max, update))


def elbow_job(points: Points, k_max: int = 20, update: str = "mean") -> Job[Elbow]:
    cloud = yield from within(cloud_job(points), 0, 0)
    n = len(cloud.points)
    ks = np.arange(1, min(as_count(k_max, "k_max"), len(np.unique(cloud.points, axis=0))) + 1)
    found = []
    for k in ks:
        job = fit_job(cloud, k, runs=3, update=update, escape=False, seed=42)
        found.append((yield from within(job, (k - 1) / len(ks), k / len(ks))).inertia)
    curve = np.minimum.accumulate(found)
    scores = (curve[0] - curve) / np.maximum(ks - 1, 1) * (n - ks) / np.maximum(curve, 1e-200)
    bends = np.diff(curve, 2)[1:]
    bend = len(bends) + 2 - int(bends[::-1].argmax()) if len(bends) else None
    return Elbow(ks, curve, int(scores[: max(1, n // 3)].argmax()) + 1, True, bend)
