"""Awkward input gives the right answer, and bad input the one error type."""

import numpy as np
import pytest

from kmeans_viz.engine.elbow import elbow
from kmeans_viz.engine.errors import InputError
from kmeans_viz.engine.fit import fit
from kmeans_viz.engine.lloyd import Lloyd
from kmeans_viz.engine.rand import adjusted_rand
from kmeans_viz.engine.seeding import INITS
from kmeans_viz.engine.silhouette import silhouette
from tests.engine.examples import groups

PAIRS = np.array([0, 1, 10, 11])
GOOD = [[0, 0], [1, 1], [5, 5]]


@pytest.mark.parametrize(
    "values", [1e10 + PAIRS, (1e5 + PAIRS).astype(np.float32), PAIRS + 2**40 * 1.0]
)
def test_large_offsets(values):
    found = fit(values, 2)
    assert found.inertia == 1
    assert silhouette(values, found.labels) == pytest.approx(0.899749373433584, abs=1e-14)


@pytest.mark.parametrize("scale", [1e-300, 1e-140, 1e-90, 1e-30, 1e30, 1e90, 1e140, 1e300])
def test_scale_changes_nothing_but_the_units(scale):
    points, truth = groups(120, 4, spread=0.1)
    plain, scaled = fit(points, 4), fit(points * scale, 4)
    assert np.array_equal(scaled.labels, plain.labels)
    np.testing.assert_allclose(scaled.centroids / scale, plain.centroids, atol=1e-12)
    assert scaled.inertia == pytest.approx(plain.inertia * scale * scale, rel=1e-12, abs=0)
    assert silhouette(points * scale, truth) == pytest.approx(silhouette(points, truth))
    curve = elbow(points * scale, 6)
    assert (curve.suggested_k, curve.clear) == (4, True)


@pytest.mark.parametrize("init", INITS)
@pytest.mark.parametrize("values", [[2, 2, 2, 7, 7], [0.1, 0.1, 0.1, 0.7, 0.7]])
def test_spare_clusters_stay_empty(values, init):
    found = fit(values, 3, init)
    assert (found.inertia, len(set(found.labels)), found.converged) == (0, 2, True)


@pytest.mark.parametrize("n", [1, 3, 20_000])
def test_equal_points(n):
    found = fit(np.full((n, 2), 0.3), min(n, 3))
    assert (found.inertia, set(found.labels.tolist())) == (0, {0})


@pytest.mark.parametrize(
    "convert",
    [
        np.asfortranarray,
        np.ndarray.tolist,
        lambda points: points.astype(np.uint8),
        lambda points: points.astype(np.float16),
        lambda points: points.astype(">f8"),
        lambda points: points.astype(object),
        lambda points: np.repeat(points, 2, axis=1)[:, ::2],
        lambda points: np.broadcast_to(points, points.shape),  # Read-only.
    ],
)
def test_any_array_of_the_same_numbers_gives_the_same_fit(convert):
    points = np.random.default_rng(0).integers(0, 250, (100, 3)).astype(float)
    assert np.array_equal(fit(convert(points), 4).centroids, fit(points, 4).centroids)


def test_the_callers_arrays_are_left_alone():
    points, start = groups(100, 3)[0], np.eye(3)
    copy = points.copy()
    silhouette(points, fit(points, 3, start).labels)
    elbow(points, 4)
    assert np.array_equal(points, copy)
    assert np.array_equal(start, np.eye(3))
    assert points.flags.writeable
    assert start.flags.writeable


@pytest.mark.parametrize("function", [Lloyd, fit, elbow, lambda points, _: silhouette(points, [0])])
@pytest.mark.parametrize(
    ("points", "cause"),
    [
        ([[0, 1], [2, np.nan]], "NaN or infinity, first in row 1, column 1"),
        ([np.inf, 1], "infinity"),
        ([1, None], "NaN"),
        (np.empty((0, 3)), "no rows"),
        (np.empty((3, 0)), "no columns"),
        (np.zeros((2, 2, 2)), "shape"),
        (5, "shape"),
        ([[1, 2], [3]], "one length"),
        (["a", "b"], "real numbers"),
        ([1j, 2], "real numbers"),
        (np.ma.array([1, 2], mask=[0, 1]), "masked"),
    ],
)
def test_bad_points(function, points, cause):
    with pytest.raises(InputError, match=cause):
        function(points, 1)


@pytest.mark.parametrize("function", [Lloyd, fit])
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"k": 0}, "k must be"),
        ({"k": 2.5}, "whole number"),
        ({"k": True}, "whole number"),
        ({"k": 4}, "only 3 points"),
        ({"init": "best"}, "Unknown start 'best'"),
        ({"init": [[0, 0]]}, r"Give \(2, 2\)"),
        ({"init": [[0, 0], [1, np.nan]]}, "NaN"),
        ({"init": [[0, 0], [1, 1e200]]}, "too far"),
        ({"update": "median"}, "mean, folded"),
        ({"seed": -1}, "seed must be"),
        ({"seed": "7"}, "seed must be"),
    ],
)
def test_bad_settings(function, arguments, cause):
    with pytest.raises(InputError, match=cause):
        function(GOOD, **{"k": 2, **arguments})


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: fit(GOOD, 2, runs=0), "runs must be"),
        (lambda: elbow(GOOD, 0), "k_max must be"),
        (lambda: elbow(GOOD, update="x"), "Unknown update rule"),
        (lambda: Lloyd(GOOD, 2).update(), r"assign\(\) before"),
        (lambda: Lloyd(GOOD, 2).move([[1, 2, 3]]), "shape"),
        (lambda: silhouette(GOOD, [0, 1]), "3 points and 2 labels"),
        (lambda: silhouette(GOOD, [0, 1, 1], sample=0), "sample must be"),
        (lambda: silhouette(GOOD, None), "flat list"),
        (lambda: adjusted_rand([0, 1], [0]), "2 and 1 labels"),
        (lambda: adjusted_rand([], []), "flat list"),
    ],
)
def test_other_bad_calls(call, cause):
    with pytest.raises(InputError, match=cause):
        call()
