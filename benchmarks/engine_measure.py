"""Timing, memory and the report, as the engine's benchmark uses them."""

import statistics
import time
import tracemalloc
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from threadpoolctl import threadpool_limits

ENOUGH_SECONDS = 1.5
MOST_ROUNDS = 7


@dataclass(frozen=True)
class Duel:
    ours: Any  # What each side returned.
    theirs: Any
    seconds: float
    their_seconds: float
    ratio: float  # How many times faster ours was: the median over the rounds.

    def __str__(self) -> str:
        return f"{self.seconds * 1e3:8.1f} ms {self.their_seconds * 1e3:8.1f} ms {self.ratio:6.1f}x"


def duel(ours: Callable[[], Any], theirs: Callable[[], Any]) -> Duel:
    """Time both in turn. The peer gets the faster of one BLAS thread and its default."""
    trials = {threads: _timed(theirs, threads) for threads in (1, None)}
    threads = min(trials, key=lambda choice: trials[choice][0])
    their_seconds, their_result = trials[threads]
    pairs = []
    for turn in range(max(1, min(MOST_ROUNDS, int(ENOUGH_SECONDS / their_seconds)))):
        if turn:
            their_seconds = _timed(theirs, threads)[0]
        # A peer's idle threads spin for a while, and would slow whatever comes next.
        time.sleep(0.1)
        runs = [_timed(ours, None) for _ in range(3)]
        pairs.append((statistics.median(seconds for seconds, _ in runs), their_seconds))
    medians = (statistics.median(side) for side in zip(*pairs, strict=True))
    return Duel(runs[0][1], their_result, *medians, statistics.median(b / a for a, b in pairs))


def _timed(work: Callable[[], Any], blas_threads: int | None) -> tuple[float, Any]:
    with threadpool_limits(blas_threads, user_api="blas"):
        start = time.perf_counter()
        result = work()
        return time.perf_counter() - start, result


def peak_bytes(work: Callable[[], Any]) -> int:
    """The most memory that `work` holds at once, beyond its input."""
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def target(
    name: str, value: float, *, least: float | None = None, most: float | None = None
) -> None:
    met = (least is None or value >= least) and (most is None or value <= most)
    goal = f"at least {least:g}" if most is None else f"at most {most:g}"
    print(f"  {'met    ' if met else 'NOT MET'}  {name}: {value:.5g} ({goal})", flush=True)
