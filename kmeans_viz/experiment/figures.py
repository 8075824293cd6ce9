"""Scores, checks and curves. Each is None from the moment that it is out of date."""

import math
from dataclasses import dataclass
from functools import cache
from typing import Any

from numpy.typing import NDArray

from kmeans_viz.data.profile import ClusterProfile, profile_job
from kmeans_viz.engine.checks import Check, checks_job, recovery_check
from kmeans_viz.engine.cloud import Cloud
from kmeans_viz.engine.elbow import Elbow, judged_elbow_job
from kmeans_viz.engine.jobs import Job
from kmeans_viz.engine.rand import adjusted_rand
from kmeans_viz.engine.seeding import DETERMINISTIC_SEED
from kmeans_viz.engine.silhouette import SAMPLE, Silhouette, silhouette_job
from kmeans_viz.experiment.compare import Comparison, compare_job
from kmeans_viz.experiment.run import Run
from kmeans_viz.experiment.subject import Subject
from kmeans_viz.experiment.timeline import Entry
from kmeans_viz.experiment.worker import Lane, Worker


@dataclass(frozen=True, eq=False)
class Scores:
    labels: NDArray[Any]
    silhouette: Silhouette
    ari: float


class Figures:
    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self.scores: Scores | None = None
        self.checks: tuple[Check, ...] | None = None
        self.profile: list[ClusterProfile] | None = None
        self.elbow: Elbow | None = None
        self.comparison: Comparison | None = None
        self._problem: tuple[Cloud, str] | None = None
        self._moment: tuple[Entry, bool] | None = None
        self._one_cluster: Check | None = None

    def follow_problem(self, subject: Subject | None, update: str) -> None:
        """Keep up with the data and the update rule, on which every figure depends."""
        problem = None if subject is None else (subject.cloud, update)
        if problem == self._problem:
            return
        self._problem = problem
        self.elbow = self.comparison = self._one_cluster = None
        self._worker.drop(Lane.ELBOW)
        if problem is not None:
            self._worker.add(Lane.ELBOW, "Sweeping k", self._curve_job(*problem))

    def follow_run(self, subject: Subject | None, run: Run | None, with_profile: bool) -> None:
        moment = None if run is None else (run.entry, with_profile)
        if moment == self._moment:
            return
        self._moment = moment
        self.checks = self.profile = None
        if run is None or (self.scores and self.scores.labels is not run.labels):
            self.scores = None
        self._worker.drop(Lane.SCORES)
        if subject is not None and run is not None:
            if self.comparison and self.comparison.k != run.k:
                self.comparison = None
            job = self._measure_job(subject, run, with_profile)
            self._worker.add(Lane.SCORES, "Scoring", job)

    def suggested_k_job(self, subject: Subject, update: str) -> Job[int]:
        """The sweep, done now because something waits for it."""
        self.follow_problem(subject, update)
        elbow = self.elbow or (yield from judged_elbow_job(subject.cloud, update=update))
        self._worker.drop(Lane.ELBOW)
        self.elbow = elbow
        return elbow.suggested_k

    def compare_job(self, run: Run) -> Job[None]:
        self.comparison = yield from compare_job(run.cloud, run.k, run.algorithm.update)

    def _curve_job(self, cloud: Cloud, update: str) -> Job[None]:
        self.elbow = yield from judged_elbow_job(cloud, update=update)

    def _measure_job(self, subject: Subject, run: Run, with_profile: bool) -> Job[None]:
        dataset, labels, centroids = subject.dataset, run.labels, run.entry.centroids
        states = [entry.state for entry in run.timeline.past if entry.state is not None]
        # A settled edit is a run of its own, whose J has nothing to do with what came before.
        fresh = max((i for i, entry in enumerate(run.timeline.past) if entry.edit), default=None)
        if fresh is not None:
            states = states[fresh - len(run.timeline.past) :]
        if labels is not None and self.scores is None:
            silhouette = yield from silhouette_job(run.cloud, labels, sample=SAMPLE)
            truth = dataset.truth_codes
            ari = math.nan if truth is None else adjusted_rand(truth, labels)
            self.scores = Scores(labels, silhouette, ari)
        if labels is not None and with_profile:
            self.profile = yield from profile_job(dataset, labels, centroids)
        update = run.algorithm.update
        checks = yield from checks_job(run.cloud, states, labels, update, self._one_cluster)
        self._one_cluster = checks[2]
        self.checks = (*checks, _recovery())


@cache
def _recovery() -> Check:
    return recovery_check(DETERMINISTIC_SEED)
