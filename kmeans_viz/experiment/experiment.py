"""Everything that a user can do on the page, with no widget in sight."""

from collections.abc import Callable
from dataclasses import replace

from kmeans_viz.data.options import Options
from kmeans_viz.data.write import centroid_rows, labelled_rows_job
from kmeans_viz.engine.errors import InputError
from kmeans_viz.engine.jobs import Job
from kmeans_viz.experiment import link
from kmeans_viz.experiment.changes import Notice
from kmeans_viz.experiment.data_actions import DataActions
from kmeans_viz.experiment.run import Run
from kmeans_viz.experiment.run_actions import RunActions
from kmeans_viz.experiment.session import action
from kmeans_viz.experiment.settings import checked
from kmeans_viz.experiment.tours import Visit, tours


class Experiment(DataActions, RunActions):
    """A method does what it can within a few milliseconds, and leaves the rest to `work`.

    >>> experiment = Experiment()
    >>> experiment.open_link("preset=blobs&k=5&init=corner")
    >>> experiment.converge()
    >>> experiment.finish()
    >>> experiment.run.entry.state.converged
    True
    """

    def __init__(
        self, data: object = None, options: Options | None = None, k: int | None = None
    ) -> None:
        """`data`, with its `options`, and `k` are what a link opens unless it names its own."""
        super().__init__()
        self._own_data, self._own_options = data, options
        self._own_k: int | None = None if k is None else checked("k", k)

    @action
    def open_link(self, fragment: str) -> None:
        """Take the whole state from `fragment`. A key that it leaves out gets its default."""
        state, problems = link.read(fragment)
        self.camera, self.visit = state.camera, None
        self._camera_orders += 1
        names_data = not state.given.isdisjoint(link.RECIPE_KEYS)
        k = state.algorithm.k if names_data or "k" in state.given else self._own_k
        if self._own_data is not None and not names_data:
            self.open(self._own_data, options=self._own_options, k=k, algorithm=state.algorithm)
        else:
            self._generate(state.recipe)
            self.algorithm = replace(state.algorithm, k=k or state.algorithm.k)
            self.display = state.display
            if state.step:
                self.player.queue("Replaying", lambda run: run.retrace_job(state.step, state.edits))
        if problems:
            self.notice = Notice(
                f"The link has a fault, so the default is used. {' '.join(problems[:3])}"
            )

    @property
    def can_link(self) -> bool:
        return self.subject is not None and self.subject.recipe is not None

    def link(self, camera: tuple[float, ...] | None = None) -> str:
        """The fragment that brings this state back."""
        if not self.can_link:
            raise InputError(
                "A link cannot hold your own data, so it cannot bring this page back. "
                "Share the file itself, or choose a preset."
            )
        past = [] if self.run is None else self.run.timeline.past
        edits = {step: entry.edit for step, entry in enumerate(past) if entry.edit}
        step = max(len(past) - 1, 0)
        return link.write_within_limit(
            link.Link(self.recipe, self.algorithm, self.display, step, edits, camera)
        )

    @action
    def go_to_stop(self, tour: str, index: int = 0) -> None:
        """Set the page up for a stop of a tour. Past the last stop, the tour ends."""
        self.visit = None
        if tour in tours() and 0 <= index < len(tours()[tour].stops):
            visit = Visit(tour, index)
            self.open_link(visit.stop.link)
            self.visit = visit
            for name in visit.stop.then:
                getattr(self, name)()

    @action
    def end_tour(self) -> None:
        self.visit = None

    @action
    def export(self, what: str, deliver: Callable[[bytes], None]) -> None:
        """Write the labelled "rows", or the "centroids", as a table."""

        def write(run: Run) -> Job[None]:
            if run.labels is None or self.subject is None:
                raise InputError("No point has a cluster yet. Press Step or Converge first.")
            if what == "centroids":
                deliver(centroid_rows(self.subject.dataset, run.entry.centroids, run.labels))
            else:
                deliver((yield from labelled_rows_job(self.subject.dataset, run.labels)))

        self._interrupt_with("Writing the table", write)
