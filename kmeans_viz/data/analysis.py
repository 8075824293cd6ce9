"""From a dataset to an answer: the choice of k, the fit, the scores and the profile."""

from dataclasses import dataclass

from kmeans_viz.data.dataset import Dataset
from kmeans_viz.data.profile import ClusterProfile, profile_job
from kmeans_viz.data.wording import count
from kmeans_viz.engine.cloud import cloud_job
from kmeans_viz.engine.elbow import Elbow, judged_elbow_job
from kmeans_viz.engine.errors import InputError
from kmeans_viz.engine.fit import Fit, fit_job
from kmeans_viz.engine.jobs import Job, within
from kmeans_viz.engine.rand import adjusted_rand
from kmeans_viz.engine.silhouette import SAMPLE, silhouette_job


@dataclass(frozen=True, eq=False)
class Analysis:
    """`elbow` is None where k was given. `notes` follow on from those of the dataset."""

    fit: Fit
    elbow: Elbow | None
    silhouette: float
    ari: float | None
    profiles: list[ClusterProfile]
    notes: list[str]


def analyse_job(
    dataset: Dataset,
    k: int | None = None,
    *,
    init: str = "k-means++",
    update: str = "mean",
    seed: int | None = None,
    runs: int = 10,
    escape: bool = True,
    k_max: int = 20,
) -> Job[Analysis]:
    """Cluster `dataset`, at the suggested k unless one is given. The defaults are the engine's."""
    n = len(dataset.points)
    if k is not None and k > n:
        raise InputError(
            f"k is {k:,}, but the data has only {count(n, f'usable {dataset.noun}')}."
            f" Choose a k of at most {n:,}."
        )
    cloud = yield from within(cloud_job(dataset.points), 0, 0.02)
    elbow, start, notes = None, 0.02, []
    if k is None:
        elbow = yield from within(judged_elbow_job(cloud, k_max, update), start, 0.7)
        k, start = int(elbow.suggested_k), 0.7
        notes.append(
            f"Chose k = {k}: the elbow is clear."
            if elbow.clear
            else f"No clear elbow: k = {k} is a best guess, and the number of groups is unclear."
        )

    fit = yield from within(fit_job(cloud, k, init, runs, update, escape, seed), start, 0.9)
    silhouette = yield from within(silhouette_job(cloud, fit.labels, SAMPLE), 0.9, 0.95)
    profiles = yield from within(profile_job(dataset, fit.labels, fit.centroids), 0.95, 1)
    ari = None if dataset.truth_codes is None else adjusted_rand(dataset.truth_codes, fit.labels)
    if empty := sum(not profile.size for profile in profiles):
        cause = f": the data has fewer than {k} distinct points" if fit.inertia == 0 else ""
        notes.append(f"{empty} of the {k} clusters stayed empty{cause}.")
    if not fit.converged:
        notes.append("The run reached the limit of iterations, and has not converged.")
    return Analysis(fit, elbow, silhouette.mean, ari, profiles, notes)
