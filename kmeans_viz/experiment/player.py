"""Moves a run along its timeline: by hand, or by itself at the pace of the screen."""

from collections.abc import Callable

from kmeans_viz.engine.jobs import Job
from kmeans_viz.experiment.pace import STEP_SECONDS, Converge, Pace, Play, Replay
from kmeans_viz.experiment.run import Run
from kmeans_viz.experiment.worker import Lane, Worker


class Player:
    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self.run: Run | None = None
        self.pace: Pace | None = None
        # Numbers the pictures, so that the next one can wait until this one is on the screen.
        self.frame = 0
        self._drawn = 0

    @property
    def is_on_screen(self) -> bool:
        return self._drawn >= self.frame

    def seconds(self, speed: float) -> float:
        """How long the move to the current picture should take."""
        return STEP_SECONDS if self.pace is None else self.pace.seconds(speed)

    def queue(self, label: str, job: Callable[[Run], Job[None]]) -> None:
        """Do `job` after what is already queued, on the run that exists by then."""

        def later() -> Job[None]:
            if self.run is not None:
                yield from job(self.run)

        self._worker.add(Lane.ACTION, label, later())

    def stop(self) -> None:
        self.pace = None
        self._worker.drop(Lane.ACTION)

    def step(self) -> None:
        self.take_over()
        self.queue("Stepping", Run.step_job)

    def back(self) -> None:
        self.take_over()
        self.queue("Rewinding", lambda run: run.seek_job(run.timeline.position - 1))

    def seek(self, position: int) -> None:
        self.stop()
        self.queue("Rewinding", lambda run: run.seek_job(position))

    def play(self) -> None:
        if self.run is not None and not self.run.can_step:
            self.seek(0)
        else:
            self._drawn = self.frame
        self.pace = Play()

    def converge(self) -> None:
        self.take_over()
        self.pace = Converge()
        self._drawn = self.frame

    def escape(self) -> None:
        def search(run: Run) -> Job[None]:
            if run.entry.kind != "place":
                yield from run.escape_job()
                self.pace = Replay(len(run.upcoming))
                self._drawn = self.frame

        self.take_over()
        self.queue("Searching for a lower J", search)

    def drawn(self, frame: int) -> None:
        self._drawn = max(self._drawn, frame)

    def keep_pace(self) -> None:
        """Queue the next picture once the last one is on the screen."""
        pace, run = self.pace, self.run
        if pace is None or run is None or self._worker.next_lane(Lane.ACTION) is not None:
            return
        if not self._goes_on(pace, run):
            self.pace = None
        elif self.is_on_screen:
            self.queue("Stepping", lambda run: self._stride_job(pace, run))

    def _stride_job(self, pace: Pace, run: Run) -> Job[None]:
        for taken in range(pace.next_stride()):
            if not self._goes_on(pace, run):
                return
            if taken:
                yield 0
            yield from run.step_job()

    @staticmethod
    def _goes_on(pace: Pace, run: Run) -> bool:
        return run.can_step and not (pace.stops_at_fixed_point and run.entry.finished)

    def take_over(self) -> None:
        """Stop playing, but keep the steps that the user has asked for and not yet got."""
        if self.pace is not None:
            self.stop()
