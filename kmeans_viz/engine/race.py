"""Many runs of Lloyd's algorithm side by side on a sample, dropping those that fall behind."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .arrays import Floats, Ints, sums_by_label
from .hartigan import transfers_job
from .jobs import Job, blocks, within
from .rules import MAX_ITERATIONS, at_rest, updated
from .sample import Sample


@dataclass(frozen=True)
class Pace:
    """How runs proceed, and how soon one is ended before its fixed point."""

    patience: float = 1  # Ended if this many more of its latest gain would still leave it behind,
    allowance: float = 0.0  # by more than this share of J.
    settled: float = 0.0  # Ended once an iteration gains less than this share of J.
    spare_first: bool = False  # The first run is never ended for being behind.
    momentum: float = 0.0  # The share of its latest step by which a centroid overshoots.
    singly: bool = False  # Single-point moves take over from the assigns, if weights allow.


@dataclass(frozen=True)
class Result:
    centroids: Floats  # (r, k, d)
    inertia: Floats  # (r,)

    def __add__(self, other: "Result") -> "Result":
        centroids = np.concatenate([self.centroids, other.centroids])
        return Result(centroids, np.concatenate([self.inertia, other.inertia]))

    def __getitem__(self, runs: NDArray[np.bool_]) -> "Result":
        return Result(self.centroids[runs], self.inertia[runs])

    @property
    def winner(self) -> int:
        """The run with the lowest J, and the earliest of those that agree to 1e-12."""
        return int((self.inertia <= self.inertia.min() * (1 + 1e-12)).argmax())

    def best(self) -> tuple[Floats, float]:
        return self.centroids[self.winner], float(self.inertia[self.winner])


def race_job(
    sample: Sample, starts: Floats, pace: Pace, *, rival: float = math.inf, update: str = "mean"
) -> Job[Result]:
    """Run from each of `starts` (r, k, d), against each other and against a known J, `rival`."""
    result = Result(starts.copy(), np.full(len(starts), np.inf))
    centre, k = sample.cloud.centre, starts.shape[1]
    singly = pace.singly and sample.weights is None
    alive, centroids, lead = np.arange(len(starts)), starts, rival
    labels = yield from sample.labels_job(centroids)
    totals = yield from sample.totals_job(labels, k)
    still = np.zeros(len(starts), bool)
    for iteration in range(MAX_ITERATIONS):
        previous = centroids
        centroids = centre + updated(centroids - centre, totals[..., :-1], totals[..., -1], update)
        inertia = sample.inertia(centroids, labels, totals)
        if sample.sharpen(lowest := min(inertia.tolist())):
            return (yield from race_job(sample, starts, pace, rival=rival, update=update))
        gain, lead = result.inertia[alive] - inertia, min(lead, lowest)
        stride = centroids - result.centroids[alive] if pace.momentum and not singly else None
        result.centroids[alive], result.inertia[alive] = centroids, inertia
        if iteration:
            ended = inertia - pace.patience * gain > lead * (1 + pace.allowance)
            if pace.spare_first and alive[0] == 0:
                ended[0] = False
            ended |= gain <= pace.settled * inertia
            if still.any():
                ended |= still & at_rest(previous, centroids, sample.cloud.extent)
            if stride is not None:
                centroids = centroids + pace.momentum * stride
            if ended.any():
                if ended.all():
                    break
                going = ~ended
                alive, centroids = alive[going], centroids[going]
                labels, totals = labels[going], totals[going]
        if singly:
            assign = transfers_job(sample, centroids, totals[..., -1], labels)
        else:
            assign = sample.labels_job(centroids)
        done = iteration / (iteration + 15)
        old, labels = labels, (yield from within(assign, done, done))
        still = yield from within(_retotal_job(sample, totals, old, labels), done, done)
    return result


def _retotal_job(sample: Sample, totals: Floats, old: Ints, new: Ints) -> Job[NDArray[np.bool_]]:
    """Bring `totals` up to date in place. Says which runs (r,) changed no label."""
    r, k, width = totals.shape
    changed = (new != old).ravel().nonzero()[0]
    run, row = np.divmod(changed, old.shape[1])
    if sample.precise:  # Data that needs double precision cannot afford a running sum either.
        totals[:] = yield from sample.totals_job(new, k)
    else:
        for part in blocks(len(changed), width, 1 << 14):
            # Arrivals and departures are totalled in one go, in two sets of cells.
            first, moments = run[part] * k, sample.moments.take(row[part], axis=1)
            cells = first + new.take(changed[part]), first + old.take(changed[part]) + r * k
            flow = sums_by_label(np.concatenate(cells), np.hstack([moments, moments]).T, 2 * r * k)
            totals += (flow[: r * k] - flow[r * k :]).reshape(r, k, width)
            yield 0.0
        # What rounding leaves of an emptied cluster is far below the least weight, which is 1.
        if sample.weights is not None:
            totals[totals[..., -1] < 0.5] = 0
    return np.logical_not(np.bincount(run, minlength=r))
