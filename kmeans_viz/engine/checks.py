"""Five facts that a correct run obeys, recomputed from the points and not from its tally."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

import numpy as np

from .arrays import Floats, Ints, squared_norms, sums_by_label
from .cloud import Cloud, Points, cloud_job
from .jobs import Job, blocks, drain, within
from .lloyd import Lloyd, State
from .rand import adjusted_rand
from .rules import TOLERANCE
from .seeding import generator, starts_job

NEVER_RISES = "J never rises"
AT_MEANS = "Centroids are means"
ONE_CLUSTER = "k = 1 gives TSS"
DECOMPOSES = "TSS = WCSS + BCSS"
RECOVERS = "k-means++ finds clear blobs"

ROUNDING = 1e-9  # Relative.


@dataclass(frozen=True)
class Check:
    name: str
    status: Literal["pass", "fail", "waiting"]
    detail: str


@dataclass(frozen=True)
class _Measures:
    """What one pass over the points says about a labelling."""

    sizes: Ints  # (k,)
    offsets: Floats  # (k, d) From each centroid to its cluster's mean; zero if it is empty.
    inertia: float


def checks_job(
    points: Points,
    states: Sequence[State],
    labels: Ints | None,
    update: str = "mean",
    one_cluster: Check | None = None,
) -> Job[list[Check]]:
    """Checks 1 to 4 for the last of `states`, whose labels are `labels`.

    Check 3 depends on the points alone: pass an earlier result as `one_cluster` to reuse it.
    """
    cloud = yield from within(cloud_job(points), 0, 0.1)
    mean, total = yield from within(_total_job(cloud), 0.1, 0.4)
    one_cluster = one_cluster or (yield from within(_one_cluster_job(cloud, total), 0.4, 0.7))
    if labels is None:
        first, second, fourth = (
            Check(name, "waiting", "No point has a cluster yet.")
            for name in (NEVER_RISES, AT_MEANS, DECOMPOSES)
        )
        return [first, second, one_cluster, fourth]
    centroids = cloud.accept(states[-1].centroids)
    measures = yield from within(_measure_job(cloud, centroids, labels), 0.7, 1)
    return [
        _never_rises(cloud, states, measures),
        _at_means(cloud, states[-1], measures, update),
        one_cluster,
        _decomposes(cloud, states[-1], measures, update, centroids - mean, total),
    ]


def recovery_check(seed: int | None = None) -> Check:
    """Check 5: the better of two k-means++ starts separates blobs at the corners of a cube.

    Two random starts seldom do, so this tests the seeding and not only the iterations.
    """
    corners = np.array(list(np.ndindex(2, 2, 2)))
    truth = np.repeat(np.arange(8), 25)
    cloud = drain(cloud_job(np.random.default_rng(0).normal(corners[truth], 0.03)))
    starts = drain(starts_job(cloud, 8, "k-means++", 2, generator(seed, len(truth), 8)))
    runs = [Lloyd(cloud, 8, start) for start in starts]
    for run in runs:
        run.converge()
    agreement = adjusted_rand(truth, np.asarray(min(runs, key=lambda run: run.inertia).labels))
    detail = f"Best of two starts on eight fixed blobs: adjusted Rand {agreement:.2f}."
    if agreement < 1:
        detail += " Both starts were unlucky, which happens for the odd seed."
    return _verdict(RECOVERS, agreement == 1, detail)


def _never_rises(cloud: Cloud, states: Sequence[State], measures: _Measures) -> Check:
    fresh = max((i for i, s in enumerate(states) if s.last in ("start", "move")), default=0)
    history = [state.inertia for state in states[fresh:] if not np.isnan(state.inertia)]
    measured = cloud.report_inertia(measures.inertia)
    if not _agree(cloud, history[-1], measured):
        detail = f"The run reports J = {history[-1]:.6g}, but the points give {measured:.6g}."
        return Check(NEVER_RISES, "fail", detail)
    if len(history) < 2:
        return Check(NEVER_RISES, "waiting", "There is only one value of J so far.")
    for before, after in pairwise(history):
        if after > before and not _agree(cloud, before, after):
            return Check(NEVER_RISES, "fail", f"J rose from {before:.6g} to {after:.6g}.")
    return Check(NEVER_RISES, "pass", f"J went from {history[0]:.6g} to {measured:.6g}.")


def _at_means(cloud: Cloud, state: State, measures: _Measures, update: str) -> Check:
    if not state.converged:
        return Check(AT_MEANS, "waiting", "The run has not converged yet.")
    gap = float(np.sqrt(squared_norms(measures.offsets).max()))
    # A run that was moved may stop a tolerance short of the means; one that updated may not.
    allowed = (2 if update == "folded" else 1) * TOLERANCE * cloud.extent + _resolution(cloud)
    detail = f"The largest gap between a centroid and its mean is {gap * cloud.unit:.2g}."
    return _verdict(AT_MEANS, gap <= allowed, detail)


def _one_cluster_job(cloud: Cloud, total: float) -> Job[Check]:
    run = Lloyd(cloud, 1, cloud.report(cloud.points[:1]))
    yield from within(run.step_job(), 0, 1)
    run.update()
    total = cloud.report_inertia(total)
    detail = f"One cluster gives J = {run.inertia:.6g}; TSS is {total:.6g}."
    return _verdict(ONE_CLUSTER, _agree(cloud, run.inertia, total), detail)


def _decomposes(
    cloud: Cloud, state: State, measures: _Measures, update: str, from_mean: Floats, total: float
) -> Check:
    if not (state.converged or (state.last == "update" and update == "mean")):
        return Check(DECOMPOSES, "waiting", "It holds only while the centroids are means.")
    between = float(measures.sizes @ squared_norms(from_mean))
    # Centroids that are `gap` off their means upset the sum by at most 2 · gap · Σ nⱼ‖cⱼ − mean‖.
    gap = _resolution(cloud) + (2 * TOLERANCE * cloud.extent if state.converged else 0)
    allowed = ROUNDING * total + 2 * gap * float(measures.sizes @ np.sqrt(squared_norms(from_mean)))
    tss, wcss, bcss = map(cloud.report_inertia, (total, measures.inertia, between))
    holds = abs(total - measures.inertia - between) <= allowed + _floor(cloud)
    return _verdict(DECOMPOSES, holds, f"TSS {tss:.6g}; WCSS {wcss:.6g} + BCSS {bcss:.6g}.")


def _total_job(cloud: Cloud) -> Job[tuple[Floats, float]]:
    """The mean (d,) and the total sum of squares."""
    labels = np.zeros(len(cloud.points), np.intp)
    rough = yield from within(_measure_job(cloud, cloud.centre[None], labels), 0, 0.5)
    mean = cloud.centre + rough.offsets[0]
    return mean, (yield from within(_measure_job(cloud, mean[None], labels), 0.5, 1)).inertia


def _measure_job(cloud: Cloud, centroids: Floats, labels: Ints) -> Job[_Measures]:
    (n, d), k = cloud.points.shape, len(centroids)
    sums, inertia = np.zeros((k, d)), 0.0
    for rows in blocks(n, d):
        residuals = cloud.points[rows] - centroids.take(labels[rows], axis=0)
        sums += sums_by_label(labels[rows], residuals, k)
        inertia += float(np.square(residuals).sum())
        yield rows.stop / n
    sizes = np.bincount(labels, minlength=k)
    return _Measures(sizes, sums / np.maximum(sizes, 1)[:, None], inertia)


def _resolution(cloud: Cloud) -> float:
    """How closely float64 can place a centroid among these points."""
    return 4 * float(np.linalg.norm(np.spacing(np.maximum(-cloud.low, cloud.high))))


def _floor(cloud: Cloud) -> float:
    """What that limit can add to a sum of squares."""
    return len(cloud.points) * _resolution(cloud) ** 2


def _agree(cloud: Cloud, a: float, b: float) -> bool:
    return a == b or abs(a - b) <= ROUNDING * max(a, b) + cloud.report_inertia(_floor(cloud))


def _verdict(name: str, holds: bool, detail: str) -> Check:
    return Check(name, "pass" if holds else "fail", detail)
