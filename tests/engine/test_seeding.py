import numpy as np
import pytest

from kmeans_viz.engine.jobs import drain
from kmeans_viz.engine.seeding import INITS, chances_job, default_seed, draw, start_job
from tests.engine.examples import SHAPES, shaped

LINE = np.array([[0.0], [1.0], [3.0]])


@pytest.mark.parametrize("init", INITS)
def test_a_seed_fixes_the_start_and_the_default_follows_from_n_and_k(init):
    points = shaped("uniform", 200, 3)
    default = drain(start_job(points, 4, init))
    assert np.array_equal(default, drain(start_job(points, 4, init, default_seed(200, 4))))
    assert not np.array_equal(default, drain(start_job(points, 4, init, 1)))


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("init", ["k-means++", "random", "farthest"])
def test_starts_are_different_data_points(init, shape):
    points = shaped(shape, 300, 3)
    start = {tuple(row) for row in drain(start_job(points, 7, init))}
    assert len(start) == 7
    assert start <= {tuple(row) for row in points}


def test_the_second_pick_goes_by_squared_distance():
    counts = np.zeros((4, 4))
    for seed in range(1500):
        first, second = drain(start_job(LINE, 2, seed=seed)).ravel().astype(int)
        counts[first, second] += 1
    squares = (LINE - LINE.T) ** 2
    expected = squares / squares.sum(axis=1, keepdims=True) / 3
    np.testing.assert_allclose(counts[np.ix_([0, 1, 3], [0, 1, 3])] / 1500, expected, atol=0.03)


def test_chances_are_those_of_the_next_pick():
    assert drain(chances_job(LINE, [[0]])) == pytest.approx([0, 0.1, 0.9])
    assert drain(chances_job(LINE, np.empty((0, 1)))) == pytest.approx([1 / 3] * 3)
    assert drain(chances_job(LINE, LINE)) == pytest.approx([1 / 3] * 3)


@pytest.mark.parametrize("n", [1, 2, 17, 100, 1001])
def test_a_draw_inverts_the_running_sum(n):
    rng = np.random.default_rng(n)
    odds, uniforms = rng.integers(0, 3, n) + (np.arange(n) == n // 2) * 1.0, rng.random(300)
    expected = np.searchsorted(odds.cumsum(), uniforms * odds.sum(), side="right")
    assert np.array_equal(draw(np.tile(odds, (300, 1)), uniforms), expected)


def test_farthest_takes_the_point_farthest_from_those_chosen():
    points = shaped("uniform", 200, 2)
    start = drain(start_job(points, 6, "farthest"))
    for j in range(1, 6):
        distances = ((points[:, None] - start[:j]) ** 2).sum(axis=2).min(axis=1)
        assert np.array_equal(start[j], points[distances.argmax()])


def test_corner_crowds_one_corner_of_the_box():
    points = shaped("uniform", 200, 3) * [1, 10, 100] - 5
    places = (drain(start_job(points, 8, "corner")) - points.min(axis=0)) / np.ptp(points, axis=0)
    assert 0 < places.min() < places.max() <= 0.1
