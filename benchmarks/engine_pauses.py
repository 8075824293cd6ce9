"""The longest stretch for which each job keeps the page from answering."""

import time
from itertools import pairwise

from kmeans_viz.engine.checks import checks_job
from kmeans_viz.engine.cloud import cloud_job
from kmeans_viz.engine.elbow import elbow_job
from kmeans_viz.engine.fit import fit_job
from kmeans_viz.engine.jobs import Job
from kmeans_viz.engine.lloyd import Lloyd
from kmeans_viz.engine.search import escape_job
from kmeans_viz.engine.seeding import chances_job, start_job
from kmeans_viz.engine.silhouette import SAMPLE, silhouette_job

from .engine_cases import Case
from .engine_measure import target


def pauses(cases: list[Case]) -> None:
    target("longest stretch, ms", max(_longest_stretch(case) for case in cases) * 1e3, most=100)


def _longest_stretch(case: Case) -> float:
    print(case)
    longest = 0.0

    def watch(name: str, job: Job):
        nonlocal longest
        times = [time.perf_counter()]
        try:
            while True:
                next(job)
                times.append(time.perf_counter())
        except StopIteration as finished:
            times.append(time.perf_counter())
            stretch = max(after - before for before, after in pairwise(times))
            total = times[-1] - times[0]
            print(f"  {name:12}{total * 1e3:7.0f} ms, at most {stretch * 1e3:3.0f} at once")
            longest = max(longest, stretch)
            return finished.value

    cloud = watch("validate", cloud_job(case.make()[0]))
    start = watch("start", start_job(cloud, case.k))
    watch("chances", chances_job(cloud, start))
    run = Lloyd(cloud, case.k, start)
    watch("assign", run.step_job())
    first = run.state
    watch("converge", run.converge_job())
    watch("checks", checks_job(cloud, [run.state], run.labels))
    watch("silhouette", silhouette_job(cloud, run.labels, SAMPLE))
    watch("escape", escape_job(cloud, run.centroids))
    watch("restore", run.restore_job(first))
    watch("fit", fit_job(cloud, case.k))
    watch("suggestion", watch("elbow", elbow_job(cloud)).suggest_job())
    return longest
