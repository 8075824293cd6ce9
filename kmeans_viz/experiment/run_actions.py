"""What a user can do about the run: set it up, move along it, improve it and edit it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from kmeans_viz.engine.arrays import Floats
from kmeans_viz.engine.errors import InputError
from kmeans_viz.engine.jobs import Job
from kmeans_viz.experiment import editing, link
from kmeans_viz.experiment.changes import Notice
from kmeans_viz.experiment.run import Run
from kmeans_viz.experiment.session import Session, action
from kmeans_viz.experiment.settings import MAX_SEED, PLACED, changed
from kmeans_viz.experiment.timeline import Edit


class RunActions(Session):
    # Settings

    @action
    def set_algorithm(self, /, **values: Any) -> None:
        self.algorithm = changed(replace(self.algorithm, k=self.k), values)
        if "init" in values:
            self.algorithm = replace(self.algorithm, placed=())
        elif "k" in values:
            self._set_k(self.algorithm.k)
        elif self.algorithm.placed:
            self.algorithm = replace(self.algorithm, k=len(self.algorithm.placed))
        self._k_is_automatic &= "k" not in values
        # For the user's own data, a new k is a question, and the best fit is its answer.
        own_data = self.subject is not None and not self.subject.dataset.generated
        self._start_afresh(fitted=own_data and values.keys() == {"k"})

    @action
    def restart(self) -> None:
        if self.subject is None or self.algorithm.deterministic or self.algorithm.init == PLACED:
            self.set_algorithm()
        else:
            seed = self.algorithm.seed_for(len(self.subject.dataset.points))
            self.set_algorithm(seed=(seed + 1) % MAX_SEED)

    @action
    def set_display(self, /, **values: Any) -> None:
        self.display = changed(self.display, values)

    @action
    def isolate(self, cluster: int | None) -> None:
        """Show one cluster alone. The same one again, or None, shows them all."""
        valid = cluster is not None and cluster != self.isolated and 0 <= cluster < self.k
        self.isolated = cluster if valid else None

    @action
    def report(self, problem: str) -> None:
        self.notice = Notice(problem)

    @action
    def dismiss_notice(self) -> None:
        self.notice = None

    # The timeline

    @action
    def step(self) -> None:
        self.player.step()

    @action
    def back(self) -> None:
        self.player.back()

    @action
    def seek(self, position: int) -> None:
        self.player.seek(position)

    @action
    def toggle_play(self) -> None:
        if self.activity.playing:
            self.player.stop()
        else:
            self.player.play()

    @action
    def converge(self) -> None:
        self.player.converge()

    # Better results

    @action
    def best_of_ten(self) -> None:
        self._interrupt_with("Trying ten starts", lambda run: editing.best_job(run, escape=False))

    @action
    def escape(self) -> None:
        self.player.escape()

    @action
    def compare_starts(self) -> None:
        self._interrupt_with("Comparing starts", self.figures.compare_job)

    @action
    def close_comparison(self) -> None:
        self.figures.comparison = None

    @action
    def replay(self, init: str, seed: int) -> None:
        """Show one run of the comparison in the cube."""
        self.set_algorithm(init=init, seed=seed, deterministic=False, watch=False)
        self.converge()

    # Touching the centroids

    @action
    def drag(self, centroid: int, position: Sequence[float] | Floats) -> None:
        """Move a centroid to `position` in the cube."""
        run, subject = self.run, self.subject
        if run is None or subject is None or not 0 <= centroid < len(run.entry.centroids):
            return
        if len(position) != 3 or not (np.abs(position) <= link.MAX_COORDINATE).all():
            raise InputError("A centroid's position must be three numbers near the cube.")
        centroids = run.entry.centroids
        target = subject.projection.from_cube(position, centroids[centroid])
        self._edit(editing.moved(centroids, centroid, target))

    @action
    def add_centroid(self, point: int | None = None) -> None:
        """Put a new centroid on `point`, or else on the point that is worst served."""

        def add(run: Run) -> Job[None]:
            if point is None:
                position = yield from editing.worst_served_job(run)
            else:
                position = run.points[point]
            self._edit(editing.added(run.entry.centroids, position, len(run.points)))

        self._interrupt_with("Placing", add)

    @action
    def remove_centroid(self, centroid: int | None = None) -> None:
        """Remove `centroid`, or else the isolated one, or else the last."""
        count = 0 if self.run is None else len(self.run.entry.centroids)
        if centroid is None:
            centroid = count - 1 if self.isolated is None else self.isolated
        if self.run is None or not 0 <= centroid < count:
            return
        if count == 1 and not self.is_placing:
            raise InputError("A run needs one centroid at least. Add another one first.")
        self.isolated = None
        self._edit(editing.removed(self.run.entry.centroids, centroid))

    @action
    def click_point(self, point: int) -> None:
        if self.run is None or not 0 <= point < len(self.run.points):
            return
        if self.is_placing:
            self.add_centroid(point)
        elif self.run.labels is not None:
            self.isolate(int(self.run.labels[point]))

    @action
    def click_centroid(self, centroid: int) -> None:
        if self.is_placing:
            self.remove_centroid(centroid)
        else:
            self.isolate(centroid)

    def _interrupt_with(self, label: str, job: Callable[[Run], Job[None]]) -> None:
        self.player.take_over()
        self.player.queue(label, job)

    def _edit(self, edit: Edit) -> None:
        if self.is_placing:
            placed = tuple(map(tuple, edit.centroids.tolist()))
            self.algorithm = replace(self.algorithm, placed=placed, k=len(placed) or self.k)
            self._start_afresh()
        elif self.run is not None and self.run.entry.kind == "seed":
            raise InputError("k-means++ is still choosing. Step until it has all its centroids.")
        else:
            self.player.stop()
            self.player.queue("Moving", lambda run: run.edit_job(edit))
