import numpy as np
import pytest

from kmeans_viz.engine.elbow import elbow, second_difference_k
from kmeans_viz.engine.fit import fit
from tests.engine.examples import SHAPES, groups, shaped


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("n", [200, 14_000])
def test_the_curve_falls_from_the_total_and_is_near_what_fit_finds(n, shape):
    points = shaped(shape, n, 2)
    curve = elbow(points, 6)
    assert curve.ks.tolist() == [1, 2, 3, 4, 5, 6]
    assert curve.inertia[0] == pytest.approx(n * points.var(axis=0).sum(), rel=1e-9, abs=0)
    assert (np.diff(curve.inertia) <= 0).all()
    assert curve.inertia[-1] == pytest.approx(fit(points, 6).inertia, rel=0.03, abs=0)


def test_the_curve_ends_at_the_number_of_distinct_points():
    assert elbow([1, 2, 4]).inertia == pytest.approx([14 / 3, 0.5, 0])
    assert elbow([0.0, -0.0, 7, 7]).ks.tolist() == [1, 2]
    assert elbow(np.zeros((3, 5))).inertia.tolist() == [0]
    mostly_equal = np.zeros(30_000)
    mostly_equal[[5, 29_000]] = 1, 3
    assert elbow(mostly_equal).inertia.tolist()[2:] == [0]


@pytest.mark.parametrize(
    ("curve", "k"),
    [
        ([100, 10, 8, 1, 0.5], 4),  # The bend at 2 does not count.
        ([16, 9, 4, 1, 0], 4),  # A tie.
        ([9, 5, 1, 0], 3),
        ([9, 4, 1], None),
        ([9], None),
    ],
)
def test_second_difference(curve, k):
    assert second_difference_k(np.array(curve, float)) == k


@pytest.mark.parametrize(
    ("n", "k", "d"),
    [(60, 3, 2), (300, 2, 2), (300, 3, 1), (600, 12, 2), (500, 7, 12), (20_000, 6, 3)],
)
def test_real_groups_are_clear(n, k, d):
    curve = elbow(groups(n, k, d, spread=0.1)[0])
    assert (curve.suggested_k, curve.clear) == (k, True)


def test_the_groups_are_found_when_there_are_exactly_k_max():
    curve = elbow(groups(400, 8, spread=0.1)[0], k_max=8)
    assert (curve.suggested_k, curve.clear) == (8, True)


@pytest.mark.parametrize("kind", ["random", "standard_normal"])
def test_noise_is_seldom_clear(kind):
    rng = np.random.default_rng(0)
    shapes = [(n, d) for n in (8, 15, 40, 150, 600) for d in (1, 2, 3, 8)]
    assert sum(elbow(getattr(rng, kind)(shape), 10).clear for shape in shapes) <= 1


def test_a_ring_has_no_clear_elbow():
    angles = np.random.default_rng(0).uniform(0, 2 * np.pi, 900)
    assert not elbow(np.column_stack([np.cos(angles), np.sin(angles)])).clear


@pytest.mark.parametrize("k_max", [8, 15, 20])
def test_the_first_bend_is_not_the_elbow(k_max):
    values = (np.arange(0, 60, 10)[:, None] + [-0.1, 0, 0.1]).ravel()
    assert elbow(values, k_max).suggested_k == 6


@pytest.mark.parametrize("seed", range(5))
def test_ten_random_rows_give_a_small_unclear_k(seed):
    curve = elbow(np.random.default_rng(seed).random((10, 3)))
    assert curve.suggested_k in (2, 3)
    assert not curve.clear


def test_below_six_rows_or_with_a_row_left_alone_the_suggestion_is_one():
    assert elbow([0, 0.1, 9, 9.1, 9.2]).suggested_k == 1
    assert elbow([*range(20), 1e6]).suggested_k == 1


def test_repeated_values_are_groups_but_an_even_scale_is_not():
    assert elbow(np.repeat([[0, 0], [5, 1], [2, 9]], 40, axis=0)).suggested_k == 3
    assert not elbow(np.repeat([1, 2, 3, 4, 5], 60)).clear
