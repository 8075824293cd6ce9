"""The changes that a user can make to a run's centroids."""

import numpy as np

from kmeans_viz.engine.arrays import Floats
from kmeans_viz.engine.errors import InputError
from kmeans_viz.engine.fit import fit_job
from kmeans_viz.engine.jobs import Job
from kmeans_viz.engine.seeding import chances_job
from kmeans_viz.experiment.run import Run
from kmeans_viz.experiment.settings import MAX_K
from kmeans_viz.experiment.timeline import Edit


def moved(centroids: Floats, number: int, position: Floats) -> Edit:
    result = centroids.copy()
    result[number] = position
    return Edit("drag", result, (number,))


def added(centroids: Floats, position: Floats, n: int) -> Edit:
    if len(centroids) >= min(MAX_K, n):
        raise InputError(f"There can be at most {min(MAX_K, n)} centroids. Remove one first.")
    return Edit("add", np.vstack([centroids, position]), (len(centroids),))


def removed(centroids: Floats, number: int) -> Edit:
    return Edit("remove", np.delete(centroids, number, axis=0), (number,))


def worst_served_job(run: Run) -> Job[Floats]:
    """(d,): the point that is farthest from every centroid."""
    chances = yield from chances_job(run.cloud, run.entry.centroids)
    point: Floats = run.points[np.argmax(chances)]
    return point


def best_job(run: Run, *, escape: bool) -> Job[None]:
    """Go on from the best of ten starts."""
    best = yield from fit_job(
        run.cloud,
        run.k,
        init=run.algorithm.seeding,
        update=run.algorithm.update,
        escape=escape,
        seed=run.algorithm.seed_for(len(run.points)),
    )
    yield from run.edit_job(Edit("fit" if escape else "best", best.centroids))
