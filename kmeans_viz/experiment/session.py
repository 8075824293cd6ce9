"""The state behind a page, and the loop that works on it and announces what changed."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from kmeans_viz.data.options import Options
from kmeans_viz.data.source import Source
from kmeans_viz.engine.errors import InputError
from kmeans_viz.engine.jobs import Job
from kmeans_viz.experiment.changes import Activity, Change, Notice
from kmeans_viz.experiment.editing import best_job
from kmeans_viz.experiment.figures import Figures
from kmeans_viz.experiment.narration import Caption, narrate
from kmeans_viz.experiment.player import Player
from kmeans_viz.experiment.run import Run
from kmeans_viz.experiment.settings import PLACED, Algorithm, Display, Recipe
from kmeans_viz.experiment.subject import Subject
from kmeans_viz.experiment.tours import Visit
from kmeans_viz.experiment.worker import Lane, Worker

URGENT_SECONDS = 0.025
BACKGROUND_SECONDS = 0.015
# Up to this many numbers, scoring costs less than sending the scores in a message of their own.
QUICK_TO_SCORE = 10_000


class Session:
    """Views read the attributes and never set them.

    `recipe`, or `source` with `options`, is what the user asked for; `subject` is what is shown.
    """

    def __init__(self) -> None:
        self.recipe = Recipe.of("blobs")
        self.source: Source | None = None
        self.options = Options()
        self.algorithm = Algorithm()
        self.display = Display()
        self.subject: Subject | None = None
        # Why `source` with `options` cannot be shown, while an earlier subject still is.
        self.refusal: str | None = None
        self.isolated: int | None = None
        self.visit: Visit | None = None
        self.notice: Notice | None = None
        self.camera: tuple[float, ...] | None = None
        self._worker = Worker()
        self.player = Player(self._worker)
        self.figures = Figures(self._worker)
        self._k_is_automatic = False
        self._camera_orders = 0
        self._depth = 0
        self._listeners: list[Callable[[Change], None]] = []
        self._announced = self._aspects()

    @property
    def run(self) -> Run | None:
        """None while the data or the start is being prepared."""
        return self.player.run

    @property
    def k(self) -> int:
        return self.algorithm.k if self.run is None else self.run.k

    @property
    def own_data_name(self) -> str | None:
        """What the user's own data is called, or None while a preset is chosen."""
        if self.source is not None:
            return self.source.name
        is_own = self.subject is not None and self.subject.recipe is None and not self.is_reading
        return self.subject.dataset.name if self.subject is not None and is_own else None

    @property
    def is_reading(self) -> bool:
        return self._worker.has(Lane.DATA)

    @property
    def is_placing(self) -> bool:
        """Whether a click on a point puts a starting centroid there."""
        run = self.run
        return run is not None and run.algorithm.init == PLACED and run.timeline.position == 0

    @property
    def caption(self) -> Caption:
        if self.run is not None:
            return narrate(self.run, self.figures.elbow)
        return Caption(self.activity.label or "No data", "")

    @property
    def activity(self) -> Activity:
        task = self._worker.next_task(Lane.ACTION)
        return Activity(
            playing=self.player.pace is not None or self._worker.has(Lane.ACTION),
            label="" if task is None else task.label,
            percent=0 if task is None else round(100 * task.progress),
            has_work=self._worker.next_lane() is not None,
        )

    def subscribe(self, listener: Callable[[Change], None]) -> None:
        self._listeners.append(listener)

    def work(self) -> None:
        """Do a short slice of the pending work. Call it while `activity.has_work`."""
        with self._change():
            if self._worker.next_lane(Lane.ACTION) is None:
                self._work(BACKGROUND_SECONDS, Lane.ELBOW)

    def drawn(self, frame: int) -> None:
        """The picture numbered `frame` is on the screen."""
        with self._change():
            self.player.drawn(frame)

    def finish(self, *, figures: bool = True) -> None:
        """Do all pending work at once, with no screen to wait for."""
        last = Lane.ELBOW if figures else Lane.ACTION
        while self.player.pace is not None or self._worker.next_lane(last) is not None:
            self.player.drawn(self.player.frame)
            self.work()

    @contextmanager
    def action(self) -> Iterator[None]:
        """Something that the user does. Bad input becomes the notice; views hear of it all once."""
        if self._depth == 0:
            self.notice = None
        with self._change():
            yield

    @contextmanager
    def _change(self) -> Iterator[None]:
        self._depth += 1
        try:
            yield
        except InputError as error:
            self.notice = Notice(str(error))
        finally:
            self._depth -= 1
        if self._depth == 0:
            self._catch_up()

    def _catch_up(self) -> None:
        self.player.keep_pace()
        self._work(URGENT_SECONDS, Lane.ACTION)
        self._follow()
        run = self.run
        if run and run.points.size <= QUICK_TO_SCORE and not self._worker.next_task(Lane.ACTION):
            self._work(BACKGROUND_SECONDS, Lane.SCORES)
        moment = self._announced[Change.RUN]
        # A job can outrun the screen, and a backlog of its pictures would delay Pause.
        if self.player.is_on_screen or not self._worker.has(Lane.ACTION) or not (run and moment):
            moment = self._aspects()[Change.RUN]
        self.player.frame += moment != self._announced[Change.RUN]
        self.player.keep_pace()
        aspects, changes = self._aspects() | {Change.RUN: moment}, Change(0)
        for change, aspect in aspects.items():
            if aspect != self._announced[change]:
                changes |= change
        self._announced = aspects
        for listener in self._listeners if changes else ():
            listener(changes)

    def _work(self, seconds: float, last: Lane) -> None:
        try:
            self._worker.work(seconds, last)
        except InputError as error:
            self.notice = Notice(str(error))
            self.player.stop()

    def _follow(self) -> None:
        subject = None if self.run is None and self._worker.has(Lane.DATA) else self.subject
        self.figures.follow_problem(subject, self.algorithm.update)
        self.figures.follow_run(subject, self.run, self.display.table)
        if self.isolated is not None and (
            self.run is None or self.run.labels is None or self.isolated >= self.run.k
        ):
            self.isolated = None

    def _aspects(self) -> dict[Change, Any]:
        """What each kind of change is about. Comparing these, no change can go unannounced."""
        run, figures = self.run, self.figures
        settings = (self.recipe, self.source, self.options, self.algorithm, self.display)
        return {
            Change.DATA: self.subject,
            Change.SETTINGS: (*settings, self.isolated, self.k, self.is_reading),
            Change.RUN: run and (run.entry, run.timeline.last_position, run.unbeaten),
            Change.SCORES: (figures.scores, figures.checks),
            Change.PROFILE: figures.profile is not None and run and run.entry,
            Change.ELBOW: figures.elbow,
            Change.COMPARISON: figures.comparison,
            Change.ACTIVITY: self.activity,
            Change.NOTICE: self.notice,
            Change.TOUR: self.visit,
            Change.CAMERA: self._camera_orders,
        }

    def _set_k(self, k: int) -> None:
        """Placed centroids are a start for their own k alone."""
        self.algorithm = replace(self.algorithm, k=k, init=self.algorithm.seeding, placed=())

    def _start_afresh(self, *, fitted: bool = False) -> None:
        """Drop the run, and begin one under the present settings: paused, or at its best fit."""
        self.player.stop()
        self.player.run = None
        self._queue_start(fitted=fitted)

    def _queue_start(self, *, fitted: bool) -> None:
        if fitted and self._k_is_automatic:
            self._worker.replace(Lane.START, "Choosing k", self._suggest_job())
        else:
            self._worker.drop(Lane.START)
        self._worker.add(Lane.START, "Seeding", self._start_job(fitted))

    def _suggest_job(self) -> Job[None]:
        if self.subject is not None:
            k = yield from self.figures.suggested_k_job(self.subject, self.algorithm.update)
            self.algorithm = replace(self.algorithm, k=k)

    def _start_job(self, fitted: bool) -> Job[None]:
        if self.subject is None:
            return
        n = len(self.subject.dataset.points)
        if self.algorithm.k > n:
            self.notice = Notice(f"k is now {n}: there cannot be more clusters than points.")
            self.algorithm = replace(self.algorithm, k=n, placed=self.algorithm.placed[:n])
        self.player.run = yield from Run.start_job(self.subject, self.algorithm)
        if fitted:
            self.player.queue("Fitting", lambda run: best_job(run, escape=True))


P = ParamSpec("P")
S = TypeVar("S", bound=Session)


def action(method: Callable[Concatenate[S, P], None]) -> Callable[Concatenate[S, P], None]:
    """Makes a method one `Session.action`."""

    @wraps(method)
    def acting(self: S, /, *args: P.args, **kwargs: P.kwargs) -> None:
        with self.action():
            method(self, *args, **kwargs)

    return acting
