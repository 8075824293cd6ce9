from itertools import combinations

import numpy as np
import pytest

import kmeans_viz as kv
from kmeans_viz.data.generate import PRESETS, blobs, preset


def best_fit(name, seed):
    data = preset(name, seed=seed)
    return data, kv.fit(data.points, PRESETS[name].k, escape=False)


@pytest.mark.parametrize("name", PRESETS)
@pytest.mark.parametrize("settings", [{}, {"spread": 0.5, "blobs": 50}, {"spread": 0, "blobs": 1}])
def test_points_lie_inside_the_cube_and_do_not_pile_on_its_faces(name, settings):
    points = preset(name, n=5000, **settings).points
    assert points.shape == (5000, 3)
    assert 0 < points.min() <= points.max() < 1
    assert (np.abs(points - 0.5) > 0.499).mean() < 0.005


def test_the_settings_mean_what_they_say():
    data = blobs(n=20_000, blobs=4, spread=0.03, noise=0.2, seed=3)
    assert np.bincount(data.truth + 1).tolist() == [4000] * 5
    np.testing.assert_allclose(data.points[data.truth == 2].std(axis=0), 0.03, rtol=0.05)
    assert len(set(data.truth[:100])) == 5


def test_the_seed_decides_the_data():
    np.testing.assert_array_equal(blobs(seed=4).points, preset("blobs", seed=4).points)
    assert not np.array_equal(blobs(seed=4).points, blobs(seed=5).points)


@pytest.mark.parametrize("groups", [2, 3, 5, 8, 12])
def test_blobs_lie_well_apart_for_any_seed(groups):
    for seed in range(20):
        data = blobs(n=40 * groups, blobs=groups, noise=0, seed=seed)
        centres = [data.points[data.truth == group].mean(axis=0) for group in range(groups)]
        assert min(np.linalg.norm(a - b) for a, b in combinations(centres, 2)) > 5 * 0.06


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("name", "low", "high"),
    [("blobs", 0.9, 1), ("overlapping", 0.4, 0.8), ("elongated", -1, 0.3), ("rings", -1, 0.05)],
)
def test_k_means_succeeds_or_fails_as_the_lesson_says(name, low, high, seed):
    data, fit = best_fit(name, seed)
    assert low < kv.adjusted_rand(data.truth, fit.labels) <= high


@pytest.mark.parametrize("seed", range(3))
def test_noise_joins_every_cluster_while_the_blobs_are_still_found(seed):
    data, fit = best_fit("noisy", seed)
    real = data.truth >= 0
    assert kv.adjusted_rand(data.truth[real], fit.labels[real]) > 0.99
    assert len(set(fit.labels[~real])) == 4


@pytest.mark.parametrize("seed", range(3))
def test_the_large_group_is_split(seed):
    data, fit = best_fit("unequal", seed)
    large = fit.labels[data.truth == 0]
    assert np.bincount(large).max() < 0.6 * len(large)


@pytest.mark.parametrize("seed", range(3))
def test_outliers_win_a_centroid(seed):
    data, fit = best_fit("outliers", seed)
    real = data.truth >= 0
    assert len(set(fit.labels[real])) == 2
    assert kv.adjusted_rand(data.truth[real], kv.fit(data.points[real], 3).labels) > 0.98


def test_uniform_has_no_groups_whatever_the_sliders_say():
    points = preset("uniform", n=8000, noise=0, spread=0.01).points
    cells = np.histogramdd(points, bins=2, range=[(0, 1)] * 3)[0]
    np.testing.assert_allclose(cells, 1000, rtol=0.1)


@pytest.mark.parametrize(
    "settings",
    [
        {"n": 0},
        {"n": 2.5},
        {"n": 10**7},
        {"blobs": 0},
        {"spread": np.nan},
        {"noise": 2},
        {"seed": -1},
    ],
)
def test_a_bad_setting_is_named(settings):
    with pytest.raises(kv.InputError, match=f"{next(iter(settings))} must"):
        blobs(**settings)


def test_an_unknown_preset_lists_the_known_ones():
    with pytest.raises(kv.InputError, match=r"'moons'.*rings"):
        preset("moons")
