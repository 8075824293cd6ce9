import pytest

from kmeans_viz.engine.rules import MAX_ITERATIONS
from kmeans_viz.experiment.pace import Converge, Replay


def animated_seconds(pace, steps):
    seconds = 0
    while steps > 0:
        steps -= pace.next_stride()
        seconds += pace.seconds(speed=1)
    return seconds


def test_converge_animates_the_longest_run_in_three_seconds():
    assert animated_seconds(Converge(), 2 * MAX_ITERATIONS) < 3


@pytest.mark.parametrize("entries", [2, 3, 7, 16, 17, 33, 200])
def test_an_escape_takes_a_few_seconds_however_many_its_moves(entries):
    assert 1.4 < animated_seconds(Replay(entries), entries) <= 4.01
