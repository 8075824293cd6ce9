import numpy as np
import pytest

from kmeans_viz.engine.cloud import cloud_job
from kmeans_viz.engine.fit import fit
from kmeans_viz.engine.jobs import drain
from kmeans_viz.engine.lloyd import Lloyd
from kmeans_viz.engine.rand import adjusted_rand
from kmeans_viz.engine.seeding import INITS, starts_job
from tests.engine import oracle
from tests.engine.examples import SHAPES, groups, shaped
from tests.engine.memory import peak_memory


def assert_fixed_point(points, found, rule="mean"):
    assert found.converged
    assert np.array_equal(found.labels, oracle.nearest(points, found.centroids))
    measured = oracle.inertia(points, found.centroids, found.labels)
    assert found.inertia == pytest.approx(measured, rel=1e-10, abs=0)
    assert found.mean_inertia == found.inertia / len(points)
    again = Lloyd(points, len(found.centroids), found.centroids, rule)
    again.converge()
    assert again.iteration == 2
    assert np.array_equal(again.labels, found.labels)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(("n", "d", "k"), [(300, 2, 9), (14_000, 2, 4), (14_000, 5, 4)])
def test_a_fit_is_a_fixed_point_and_the_search_never_harms(n, d, k, shape):
    points = shaped(shape, n, d)
    searched = fit(points, k)
    assert_fixed_point(points, searched)
    assert searched.inertia <= fit(points, k, escape=False).inertia * (1 + 1e-12)


@pytest.mark.parametrize("rule", ["mean", "folded"])
@pytest.mark.parametrize("init", INITS)
def test_every_start_and_rule_finds_clear_groups(init, rule):
    points, truth = groups(600, 12)
    found = fit(points, 12, init, update=rule)
    assert_fixed_point(points, found, rule)
    assert adjusted_rand(truth, found.labels) == 1


@pytest.mark.parametrize("rule", ["mean", "folded"])
def test_one_run_without_the_search_is_lloyds_own(rule):
    points = shaped("uniform", 400, 2)
    run = Lloyd(points, 7, update=rule, seed=3)
    run.converge()
    found = fit(points, 7, runs=1, update=rule, escape=False, seed=3)
    assert np.array_equal(found.centroids, run.centroids)


@pytest.mark.parametrize("seed", range(8))
def test_best_of_ten_is_the_best_of_ten_whole_runs(seed):
    points, _ = groups(500, 8, spread=0.25, seed=seed)
    cloud = drain(cloud_job(points))
    starts = drain(starts_job(cloud, 9, "k-means++", 10, np.random.default_rng(seed)))
    assert np.array_equal(starts[0], Lloyd(points, 9, seed=seed).centroids)
    best = min(oracle.inertia(points, *oracle.lloyd(points, start)[:2]) for start in starts)
    assert fit(points, 9, escape=False, seed=seed).inertia == pytest.approx(best, rel=1e-12)


def test_the_same_seed_gives_the_same_fit():
    points = shaped("uniform", 500, 2)
    assert np.array_equal(fit(points, 20).centroids, fit(points, 20).centroids)
    assert not np.array_equal(fit(points, 20).centroids, fit(points, 20, seed=1).centroids)


@pytest.mark.parametrize(("n", "d", "k"), [(1500, 2, 50), (1500, 24, 25), (30_000, 3, 40)])
def test_the_search_gives_each_of_many_groups_one_centroid(n, d, k):
    points, truth = groups(n, k, d, spread=0.06)
    assert adjusted_rand(truth, fit(points, k).labels) == 1


@pytest.mark.parametrize("seed", range(6))
def test_the_search_reaches_the_true_optimum_on_a_line(seed):
    values, k = np.sort(np.random.default_rng(seed).normal(size=60)), 7
    # On a line clusters are intervals, so dynamic programming finds the best.
    cost = {(i, j): values[i:j].var() * (j - i) for j in range(61) for i in range(j)}
    best = {j: cost[0, j] for j in range(1, 61)}
    for used in range(1, k):
        best = {j: min(best[i] + cost[i, j] for i in range(used, j)) for j in range(used + 1, 61)}
    assert fit(values, k).inertia == pytest.approx(best[60])


def test_the_search_goes_on_from_the_callers_centroids():
    points, truth = groups(400, 4)
    stuck = points[[0, 4, 8, 1]]
    assert adjusted_rand(truth, fit(points, 4, stuck, escape=False).labels) < 0.9
    assert adjusted_rand(truth, fit(points, 4, stuck).labels) == 1


@pytest.mark.parametrize("d", [2, 8])
@pytest.mark.parametrize("distance", [30, 1e9])
def test_a_large_fit_keeps_a_small_distant_cluster(d, distance):
    points, truth = groups(60_000, 4, d)
    points[1000:1005] += distance
    truth[1000:1005] = 4
    assert adjusted_rand(truth, fit(points, 5).labels) == 1


@pytest.mark.parametrize("d", [3, 8])
@pytest.mark.parametrize("distance", [1e2, 1e5, 1e10])
def test_a_large_fit_tells_apart_the_groups_on_two_islands(d, distance):
    points, truth = groups(40_000, 10, d)
    points[truth >= 5] += distance
    assert adjusted_rand(truth, fit(points, 10).labels) == 1


def test_a_million_points_need_under_five_times_their_own_memory():
    points, _ = groups(1_000_000, 10, spread=0.25)
    _, peak = peak_memory(lambda: fit(points, 10))
    assert peak < 5 * points.nbytes
