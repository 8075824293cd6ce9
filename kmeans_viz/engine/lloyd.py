"""Lloyd's algorithm as a machine of exact half-steps."""

import math
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats, Ints, frozen
from .bounds import Bounds
from .cloud import Cloud, Points, cloud_job
from .errors import InputError
from .jobs import Job, drain, within
from .nearest import assign_job
from .rules import MAX_ITERATIONS, UPDATES, at_rest
from .seeding import start_job
from .tally import Tally, tally_job
from .validate import as_choice, as_k


@dataclass(frozen=True, eq=False)
class State:
    """A run between two half-steps, in O(k·d) numbers. Its labels follow from `assigned_to`."""

    centroids: Floats
    assigned_to: Floats | None = None  # The centroids of the latest assign.
    last: Literal["start", "assign", "update", "move"] = "start"
    iteration: int = 0
    inertia: float = math.nan
    changed: int = 0  # By the latest assign. The first one changes every label.
    converged: bool = False
    last_iteration: int = MAX_ITERATIONS  # A move grants a fresh allowance.
    tally: Tally | None = field(default=None, repr=False)  # Kept so that a replay rounds alike.

    @property
    def sizes(self) -> Ints | None:
        return None if self.tally is None else self.tally.sizes

    @property
    def finished(self) -> bool:
        """Converged, or stopped at the iteration cap."""
        return self.converged or (self.last == "assign" and self.iteration >= self.last_iteration)


class Lloyd:
    """One run of k-means on `points` (n, d), a half-step at a time.

    `init` is "k-means++", "random", "farthest", "corner" or an array (k, d). `update` is "mean"
    or "folded". The default `seed` follows from n and k.

    >>> run = Lloyd([0, 1, 10, 11], k=2, init=[0, 1])
    >>> run.converge()
    >>> run.labels.tolist(), run.inertia
    ([0, 0, 1, 1], 1.0)
    """

    def __init__(
        self,
        points: Points,
        k: int,
        init: str | ArrayLike = "k-means++",
        update: str = "mean",
        seed: int | None = None,
    ) -> None:
        self._cloud = drain(cloud_job(points))
        self._rule = as_choice(update, "update rule", UPDATES)
        self.state = State(frozen(drain(start_job(self._cloud, k, init, seed))))
        self._labels: Ints | None = None
        self._bounds: Bounds | None = None

    @property
    def centroids(self) -> Floats:
        """(k, d), read-only."""
        return self.state.centroids

    @property
    def labels(self) -> Ints | None:
        """(n,), read-only and never changed afterwards. None before the first assign."""
        return None if self._labels is None else frozen(self._labels)

    @property
    def inertia(self) -> float:
        """J for the present labels and centroids. NaN before the first assign."""
        return self.state.inertia

    @property
    def iteration(self) -> int:
        """The number of assigns so far."""
        return self.state.iteration

    @property
    def converged(self) -> bool:
        return self.state.converged

    def assign(self) -> None:
        """Give each point to its nearest centroid."""
        drain(self._assign_job())

    def update(self) -> None:
        """Move each centroid by the update rule."""
        if self.state.tally is None:
            raise InputError("No point has a cluster yet. Call assign() before update().")
        moved = self.state.tally.following(self.centroids / self._cloud.unit, self._rule)
        centroids = frozen(self._cloud.report(moved))
        inertia = self._cloud.report_inertia(self.state.tally.inertia(moved))
        self.state = replace(self.state, centroids=centroids, last="update", inertia=inertia)

    def step(self) -> None:
        """Take whichever half-step is next. A finished run stays as it is."""
        drain(self.step_job())

    def converge(self) -> None:
        """Step until the run has converged or has used its 300 iterations."""
        drain(self.converge_job())

    def move(self, centroids: ArrayLike) -> None:
        """Put the centroids somewhere else. If their number changes, the labels are dropped."""
        moved = frozen(self._cloud.report(self._cloud.accept(centroids)))
        as_k(len(moved), len(self._cloud.points))
        state = self.state
        if state.tally is None or len(moved) != len(state.centroids):
            state = State(moved, iteration=state.iteration)
            self._labels = self._bounds = None
        else:
            state = replace(state, centroids=moved, inertia=self._inertia(state.tally, moved))
        allowance = state.iteration + MAX_ITERATIONS
        self.state = replace(state, last="move", converged=False, last_iteration=allowance)

    def step_job(self) -> Job[None]:
        if self.state.finished:
            return
        if self.state.last == "assign":
            self.update()
        else:
            yield from self._assign_job()

    def converge_job(self) -> Job[None]:
        """Dropping this job leaves the run at its latest whole half-step."""
        steps = 0
        while not self.state.finished:
            yield from within(self.step_job(), steps / (steps + 40), (steps + 1) / (steps + 41))
            steps += 1

    def restore_job(self, state: State) -> Job[None]:
        """Go to a state of a run on the same points. What follows repeats bit for bit."""
        if state.assigned_to is None:
            self._labels = self._bounds = None
        elif state.assigned_to is not self.state.assigned_to:
            centroids = self._cloud.accept(state.assigned_to)
            self._labels, margins = yield from assign_job(self._cloud, centroids)
            self._bounds = Bounds(self._cloud, centroids, self._labels, margins)
        self.state = state

    def _assign_job(self) -> Job[None]:
        cloud, state, labels = self._cloud, self.state, self._labels
        centroids = state.centroids / cloud.unit
        # Bounds are altered in place, so a job that is dropped must not leave them behind.
        bounds, self._bounds = self._bounds, None
        if labels is None or state.tally is None:
            labels, margins = yield from within(assign_job(cloud, centroids), 0, 0.7)
            tally = yield from within(tally_job(cloud.points, labels, len(centroids)), 0.7, 1)
            bounds, changed = Bounds(cloud, centroids, labels, margins), len(labels)
        else:
            bounds = bounds or Bounds(cloud, centroids, labels, np.zeros(len(labels), np.float32))
            rows, new = yield from within(bounds.reassign_job(centroids), 0, 0.7)
            transfer = state.tally.transfer_job(cloud.points, rows, labels[rows], new)
            tally, changed = (yield from within(transfer, 0.7, 0.8)), len(rows)
            worn = changed > 0 and tally.is_worn()
            if worn or not labels.flags.writeable:
                labels = labels.copy()
            labels[rows] = new
            if worn:
                tally = yield from within(tally_job(cloud.points, labels, len(centroids)), 0.8, 1)
        rests = not changed and at_rest(
            centroids, tally.following(centroids, self._rule), cloud.extent
        )
        self._labels, self._bounds = labels, None if rests else bounds
        self.state = State(
            centroids=state.centroids,
            assigned_to=state.centroids,
            last="assign",
            iteration=state.iteration + 1,
            inertia=cloud.report_inertia(tally.inertia(centroids)),
            changed=changed,
            converged=bool(rests),
            last_iteration=state.last_iteration,
            tally=tally,
        )

    def _inertia(self, tally: Tally, centroids: Floats) -> float:
        return self._cloud.report_inertia(tally.inertia(centroids / self._cloud.unit))


def start_at(cloud: Cloud, centroids: Floats, update: str) -> Lloyd:
    """A run that starts at `centroids` (k, d), which are in the engine's units."""
    return Lloyd(cloud, len(centroids), cloud.report(centroids), update)


def settle_job(run: Lloyd) -> Job[Lloyd]:
    """Take a run to its fixed point, with up to ten times the usual number of iterations."""
    yield from run.converge_job()
    for _ in range(9):
        if not run.converged:
            run.move(run.centroids)
            yield from within(run.converge_job(), 1, 1)
    return run
