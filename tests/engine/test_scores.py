import math

import numpy as np
import pytest

from kmeans_viz.engine.jobs import drain
from kmeans_viz.engine.nearest import nearest_job
from kmeans_viz.engine.rand import adjusted_rand
from kmeans_viz.engine.silhouette import SAMPLE, silhouette, silhouette_job
from tests.engine import oracle
from tests.engine.examples import SHAPES, groups, shaped
from tests.engine.memory import peak_memory


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(("n", "d", "k"), [(30, 1, 4), (400, 3, 7), (900, 10, 3)])
def test_the_silhouette_equals_the_oracle(n, d, k, shape):
    points = shaped(shape, n, d)
    compact = drain(nearest_job(points, np.unique(points, axis=0)[:: max(1, n // k)][:k]))
    compact[0] = k
    for labels in (compact, np.arange(n) % k):
        found = drain(silhouette_job(points, labels))
        expected = oracle.silhouettes(points, labels)
        np.testing.assert_allclose(
            found.values, expected[labels.argsort(kind="stable")], atol=1e-10
        )
        assert np.array_equal(found.labels, np.sort(labels))
        assert found.mean == pytest.approx(expected.mean(), abs=1e-10)


def test_clusters_larger_than_a_tile():
    points, truth = groups(2400, 2, spread=0.4)
    expected = oracle.silhouettes(points, truth).mean()
    assert silhouette(points, truth) == pytest.approx(expected, abs=1e-12)


def test_a_point_alone_or_with_no_distances_scores_zero():
    assert drain(silhouette_job([0, 2, 20], [0, 0, 1])).values == pytest.approx([0.9, 8 / 9, 0])
    assert silhouette([5, 5, 5, 5], [0, 0, 1, 1]) == 0


@pytest.mark.parametrize("labels", [[3, 3, 3], [0, 1, 2]])
def test_the_silhouette_is_undefined_for_one_cluster_or_one_for_each_point(labels):
    assert math.isnan(silhouette([1, 2, 4], labels))


def test_the_sample_is_exact_up_to_its_size_and_close_beyond():
    points, truth = groups(3000, 5, spread=0.3)
    assert silhouette(points[:200], truth[:200], SAMPLE) == silhouette(points[:200], truth[:200])
    sampled = drain(silhouette_job(points, truth, SAMPLE))
    assert len(sampled.values) == SAMPLE
    assert sampled.mean == pytest.approx(silhouette(points, truth), abs=0.04)
    # Each sampled point is measured against whole clusters.
    exact = drain(silhouette_job(points, truth)).values
    assert np.abs(sampled.values[:, None] - exact).min(axis=1).max() < 1e-12


def test_the_sample_misses_no_cluster_and_weighs_each_by_its_size():
    values = np.zeros(1000)
    values[1:3] = 50
    assert silhouette(values, values, SAMPLE) == 1
    values[2] = 0
    assert silhouette(values, values, SAMPLE) == pytest.approx(0.999)


def test_the_sample_holds_above_100_000_points():
    points, truth = groups(300_000, 3, spread=0.1)
    expected = silhouette(points[:3000], truth[:3000])
    assert silhouette(points, truth, SAMPLE) == pytest.approx(expected, abs=0.02)


def test_the_silhouette_needs_no_distance_matrix():
    values = np.repeat([0, 1], 15_000)
    score, peak = peak_memory(lambda: silhouette(values, values))
    assert score == 1
    assert peak < 20e6


@pytest.mark.parametrize("groups_in_each", [2, 9, 150])
def test_the_rand_index_equals_the_oracle(groups_in_each):
    rng = np.random.default_rng(groups_in_each)
    a = rng.integers(-1, groups_in_each, 300) * 2
    b = np.where(rng.random(300) < 0.6, a, rng.integers(groups_in_each, size=300))
    assert adjusted_rand(a, b) == pytest.approx(oracle.adjusted_rand(a, b), abs=1e-12)


@pytest.mark.parametrize(
    ("a", "b", "index"),
    [
        ("0000", "0000", 1),
        ("0000", "0001", 0),
        ("0011", "0101", -0.5),
        ("012", "210", 1),
        ("0", "0", 1),
    ],
)
def test_the_rand_index_in_its_corners(a, b, index):
    assert adjusted_rand(list(a), list(b)) == index


def test_the_rand_index_does_not_overflow():
    i = np.arange(200_000)
    assert adjusted_rand(i >= 100_000, i >= 110_000) == pytest.approx(0.809999059490642, abs=1e-14)


def test_the_rand_index_needs_no_table_of_all_pairs_of_labels():
    i = np.arange(200_000)
    index, peak = peak_memory(lambda: adjusted_rand(i // 2, i[::-1] // 2))
    assert index == 1
    assert peak < 100 * len(i)


@pytest.mark.parametrize(
    "labels",
    [
        ["b", "b", "a", "a"],
        [0.5, 0.5, math.nan, math.nan],
        [None, None, "a", "a"],
        np.array([-128, -128, 127, 127], np.int8),
        np.array([2**63, 2**63, 2**63 + 1, 2**63 + 1], np.uint64),
    ],
)
def test_labels_may_be_of_any_kind(labels):
    assert adjusted_rand(labels, [0, 0, 1, 1]) == 1
    assert silhouette([0, 1, 10, 11], labels) == pytest.approx(0.899749373433584)
