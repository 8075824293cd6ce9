"""Long work as generators, so that a caller can show progress, pause it or drop it."""

from collections.abc import Generator
from typing import TypeAlias, TypeVar

T = TypeVar("T")

# Yields the fraction done, from 0 to 1, every few milliseconds of work, and returns its result.
Job: TypeAlias = Generator[float, None, T]


def drain(job: Generator[object, None, T]) -> T:
    """Run a job to its end and return its result."""
    try:
        while True:
            next(job)
    except StopIteration as finished:
        result: T = finished.value
        return result


def within(job: Job[T], start: float, end: float) -> Job[T]:
    """Run `job` as the part of a larger job's progress that lies between `start` and `end`."""
    try:
        while True:
            yield start + (end - start) * next(job)
    except StopIteration as finished:
        result: T = finished.value
        return result


def blocks(count: int, width: int, numbers: int = 1 << 16) -> list[slice]:
    """Cut `count` rows of `width` numbers each into slices of about `numbers` numbers."""
    rows = max(1, numbers // width)
    return [slice(start, min(start + rows, count)) for start in range(0, count, rows)]
