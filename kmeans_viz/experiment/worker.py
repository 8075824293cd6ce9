"""Runs jobs in short slices, the most urgent first."""

from collections import deque
from dataclasses import dataclass
from enum import IntEnum
from time import perf_counter

from kmeans_viz.engine.jobs import Job


class Lane(IntEnum):
    """A lane waits until every lane before it is empty."""

    DATA = 0
    START = 1
    ACTION = 2
    SCORES = 3
    ELBOW = 4


@dataclass
class Task:
    label: str
    job: Job[None]
    progress: float = 0.0


class Worker:
    def __init__(self) -> None:
        self._lanes: dict[Lane, deque[Task]] = {lane: deque() for lane in Lane}

    def add(self, lane: Lane, label: str, job: Job[None]) -> None:
        self._lanes[lane].append(Task(label, job))

    def replace(self, lane: Lane, label: str, job: Job[None]) -> None:
        self.drop(lane)
        self.add(lane, label, job)

    def drop(self, *lanes: Lane) -> None:
        for lane in lanes:
            self._lanes[lane].clear()

    def has(self, lane: Lane) -> bool:
        return bool(self._lanes[lane])

    def next_lane(self, last: Lane = Lane.ELBOW) -> Lane | None:
        return next((lane for lane in Lane if lane <= last and self.has(lane)), None)

    def next_task(self, last: Lane = Lane.ELBOW) -> Task | None:
        lane = self.next_lane(last)
        return None if lane is None else self._lanes[lane][0]

    def work(self, seconds: float, last: Lane) -> None:
        """Advance the lanes up to `last` at least once, and then until `seconds` have passed."""
        deadline = perf_counter() + seconds
        while (lane := self.next_lane(last)) is not None:
            queue = self._lanes[lane]
            task = queue[0]
            try:
                task.progress = next(task.job)
            except BaseException as ending:
                # A job may have emptied its own lane on the way.
                if queue and queue[0] is task:
                    queue.popleft()
                if not isinstance(ending, StopIteration):
                    raise
            if perf_counter() >= deadline:
                return
