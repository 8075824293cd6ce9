"""One run of Lloyd's algorithm on one data set, which can be rewound and edited."""

from collections import deque

import numpy as np
from numpy.typing import NDArray

from kmeans_viz.engine.arrays import Floats
from kmeans_viz.engine.jobs import Job, within
from kmeans_viz.engine.lloyd import Lloyd
from kmeans_viz.engine.nearest import nearest_job
from kmeans_viz.engine.search import escape_job
from kmeans_viz.engine.seeding import chances_job, start_job
from kmeans_viz.experiment.settings import PLACED, Algorithm
from kmeans_viz.experiment.subject import Subject
from kmeans_viz.experiment.timeline import SETTLED_EDITS, Edit, Entry, Kind, Timeline


class Run:
    """Each job changes the run only once it has all it needs, so it is safe to drop."""

    def __init__(self, subject: Subject, algorithm: Algorithm, start: Floats) -> None:
        self.points = subject.dataset.points
        self.cloud = subject.cloud
        self.algorithm = algorithm
        self.labels: NDArray[np.integer] | None = None
        self.changed: NDArray[np.bool_] | None = None
        self.chances: NDArray[np.floating] | None = None
        # The moves that an escape search has found and that have not been shown yet.
        self.upcoming: deque[Edit] = deque()
        # The entry from which an escape search found nothing better.
        self.unbeaten: Entry | None = None
        self._lloyd: Lloyd | None = None
        if len(start) == 0:
            self.timeline = Timeline([Entry("place", start)])
            return
        self._lloyd = self._lloyd_from(start)
        watched = algorithm.watch and algorithm.init == "k-means++"
        seeds = [Entry("seed", start[:count]) for count in range(len(start) if watched else 0)]
        self.timeline = Timeline([*seeds, Entry("start", start, self._lloyd.state)])

    @classmethod
    def start_job(cls, subject: Subject, algorithm: Algorithm) -> "Job[Run]":
        n, d = subject.dataset.points.shape
        if algorithm.init == PLACED:
            start = np.array(algorithm.placed, dtype=float).reshape(-1, d)
        else:
            seed = algorithm.seed_for(n)
            start = yield from start_job(subject.cloud, algorithm.k, algorithm.init, seed)
        run = cls(subject, algorithm, start)
        yield from run.seek_job(0)
        return run

    @property
    def entry(self) -> Entry:
        return self.timeline.current

    @property
    def k(self) -> int:
        return self.algorithm.k if self.entry.state is None else len(self.entry.centroids)

    @property
    def can_step(self) -> bool:
        if self.timeline.position < self.timeline.last_position or self.upcoming:
            return True
        return self.entry.state is not None and not self.entry.finished

    def step_job(self) -> Job[None]:
        """Take the next half-step: the recorded one after a rewind, and otherwise a new one."""
        if self.timeline.position < self.timeline.last_position:
            yield from self.seek_job(self.timeline.position + 1)
        elif self.upcoming:
            yield from self._apply_job(self.upcoming[0])
            self.upcoming.popleft()
        elif self.can_step:
            yield from self._half_step_job()

    def seek_job(self, position: int) -> Job[None]:
        position = min(max(position, 0), self.timeline.last_position)
        entry = self.timeline.entries[position]
        labels = yield from within(self._labels_job(entry), 0, 0.5)
        before = chances = None
        if entry.kind == "assign":
            earlier = self.timeline.entries[position - 1]
            before = yield from within(self._labels_job(earlier), 0.5, 1)
        elif entry.kind == "seed":
            chances = yield from chances_job(self.cloud, entry.centroids)
        self.timeline.position = position
        self._show(labels, before, chances)

    def edit_job(self, edit: Edit) -> Job[None]:
        """Go on from `edit`, in place of whatever followed the current entry."""
        yield from self._apply_job(edit)
        self.upcoming.clear()

    def retrace_job(self, steps: int, edits: dict[int, Edit]) -> Job[None]:
        """Take up to `steps` half-steps, of which those numbered in `edits` are these edits."""
        for step in range(1, steps + 1):
            done = step / steps
            if step in edits:
                yield from within(self.edit_job(edits[step]), done, done)
            elif self.can_step:
                yield from within(self.step_job(), done, done)
            else:
                return
            yield done

    def escape_job(self) -> Job[None]:
        """Converge, then search for a lower J. The moves found become the next steps."""
        while self.entry.kind == "seed":
            yield from self.step_job()
        self.upcoming.clear()
        while not self.entry.finished:
            yield from within(self._half_step_job(), 0, 0)
            yield 0
        seed = self.algorithm.seed_for(len(self.points))
        moves = yield from escape_job(self.cloud, self.entry.centroids, self.algorithm.update, seed)
        self.timeline.forget_future()
        self.unbeaten = None if moves else self.entry
        for move in moves:
            if move.moved:
                self.upcoming.append(Edit("jump", move.start, move.moved))
            self.upcoming.append(Edit("escaped", move.centroids, move.moved))

    def _half_step_job(self) -> Job[None]:
        lloyd = yield from self._lloyd_at(self.entry)
        yield from lloyd.step_job()
        state = lloyd.state
        kind: Kind = "assign" if state.last == "assign" else "update"
        self.timeline.record(Entry(kind, state.centroids, state))
        self._show(lloyd.labels, before=self.labels if kind == "assign" else None)

    def _apply_job(self, edit: Edit) -> Job[None]:
        if edit.kind in SETTLED_EDITS or self.entry.state is None:
            lloyd = self._lloyd_from(edit.centroids)
        else:
            lloyd = yield from self._lloyd_at(self.entry)
            lloyd.move(edit.centroids)
        while edit.kind in SETTLED_EDITS and not lloyd.state.finished:
            yield from lloyd.step_job()
        self._lloyd = lloyd
        self.timeline.record(Entry(edit.kind, lloyd.state.centroids, lloyd.state, edit))
        self._show(lloyd.labels)

    def _lloyd_from(self, centroids: Floats) -> Lloyd:
        return Lloyd(self.cloud, len(centroids), init=centroids, update=self.algorithm.update)

    def _lloyd_at(self, entry: Entry) -> Job[Lloyd]:
        """The engine, brought to `entry`. Merely looking at the past leaves it where it was."""
        assert self._lloyd is not None
        assert entry.state is not None
        if self._lloyd.state is not entry.state:
            yield from self._lloyd.restore_job(entry.state)
        return self._lloyd

    def _labels_job(self, entry: Entry) -> Job[NDArray[np.integer] | None]:
        if entry.assigned_to is None:
            return None
        shown = self.entry.assigned_to
        if shown is not None and np.array_equal(shown, entry.assigned_to):
            return self.labels
        return (yield from nearest_job(self.cloud, entry.assigned_to))

    def _show(
        self,
        labels: NDArray[np.integer] | None,
        before: NDArray[np.integer] | None = None,
        chances: NDArray[np.floating] | None = None,
    ) -> None:
        self.labels = labels
        self.changed = None if before is None or labels is None else labels != before
        self.chances = chances
