"""Many runs of Lloyd's algorithm side by side on a sample, dropping those that fall behind."""

import math
from dataclasses import dataclass

import numpy as np

from .arrays import Floats, Ints, sums_by_label
from .hartigan import transfers_job
from .jobs import Job, blocks, within
from .rules import MAX_ITERATIONS, at_rest, updated
from .sample import Sample


@dataclass(frozen=True)
class Pace:
    """How soon a run is ended before its fixed point."""

    patience: float = 1  # When this many more of its latest gain would still leave it behind.
    settled: float = 0.0  # When an iteration gains less than this share of J.
    singly: bool = False  # Whether single-point moves take over from the assigns.


@dataclass(frozen=True)
class Result:
    centroids: Floats  # (r, k, d)
    inertia: Floats  # (r,)

    @property
    def winner(self) -> int:
        """The run with the lowest J, and the earliest of those that agree to 1e-12."""
        return int((self.inertia <= self.inertia.min() * (1 + 1e-12)).argmax())

    def best(self) -> tuple[Floats, float]:
        return self.centroids[self.winner], float(self.inertia[self.winner])


def race_job(
    sample: Sample,
    starts: Floats,
    pace: Pace,
    *,
    rival: float = math.inf,
    update: str = "mean",
    spare_first: bool = False,
) -> Job[Result]:
    """Run from each of `starts` (r, k, d), against each other and against a known J, `rival`."""
    result = Result(starts.copy(), np.full(len(starts), np.inf))
    centre, k = sample.cloud.centre, starts.shape[1]
    singly = pace.singly and sample.weights is None
    alive, centroids = np.arange(len(starts)), starts
    labels = yield from sample.labels_job(centroids)
    totals = yield from sample.totals_job(labels, k)
    still = np.zeros(len(starts), bool)
    for iteration in range(MAX_ITERATIONS):
        previous = centroids
        centroids = centre + updated(centroids - centre, totals[..., :-1], totals[..., -1], update)
        inertia = sample.inertia(centroids, labels, totals)
        if sample.sharpen(inertia.min()):
            again = race_job(sample, starts, pace, rival=rival, update=update, spare_first=spare_first)
            return (yield from again)
        gain = result.inertia[alive] - inertia
        result.centroids[alive], result.inertia[alive] = centroids, inertia
        rival = min(rival, inertia.min())
        ended = (inertia - rival) / pace.patience > gain
        ended[0] &= not (spare_first and alive[0] == 0)
        ended |= gain <= pace.settled * inertia
        if still.any():
            ended |= still & at_rest(previous, centroids, sample.cloud.extent)
        if singly and iteration <= 2:  # Single moves have yet to have their turn.
            ended[:] = False
        if ended.all():
            break
        if ended.any():
            alive, centroids, labels, totals = (a[~ended] for a in (alive, centroids, labels, totals))
        done = iteration / (iteration + 15)
        if singly and iteration >= 2:
            assign = transfers_job(sample, centroids, totals[..., -1], labels)
        else:
            assign = sample.labels_job(centroids)
        old, labels = labels, (yield from within(assign, done, done))
        still = yield from within(_retotal_job(sample, totals, old, labels), done, done)
    return result


def _retotal_job(sample: Sample, totals: Floats, old: Ints, new: Ints) -> Job[Ints]:
    """Bring `totals` up to date in place. Says which runs (r,) changed no label."""
    r, k, width = totals.shape
    changed = (new != old).ravel().nonzero()[0]
    run, row = np.divmod(changed, old.shape[1])
    if sample.precise:  # Data that needs double precision cannot afford a running sum either.
        totals[:] = yield from sample.totals_job(new, k)
    else:
        for part in blocks(len(changed), width):
            moments, first = sample.moments.take(row[part], axis=0), run[part] * k
            flow = sums_by_label(first + new.take(changed[part]), moments, r * k)
            flow -= sums_by_label(first + old.take(changed[part]), moments, r * k)
            totals += flow.reshape(r, k, width)
            yield 0.0
        # What rounding leaves of an emptied cluster is far below the least weight, which is 1.
        totals[totals[..., -1] < 0.5] = 0
    return np.bincount(run, minlength=r) == 0
