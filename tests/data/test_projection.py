import numpy as np
import pytest

import kmeans_viz as kv
from kmeans_viz.data.projection import project
from kmeans_viz.data.ticks import linear_ticks

RNG = np.random.default_rng(0)


def distances(points):
    return np.linalg.norm(points[:, None] - points, axis=2)


def test_generated_data_is_drawn_where_it_is():
    data = kv.blobs(n=50)
    np.testing.assert_allclose(project(data).positions, data.points, atol=1e-7)


@pytest.mark.parametrize("d", [1, 2, 3])
def test_up_to_three_columns_keep_their_distances(d):
    data = kv.load(RNG.normal(size=(30, d)) * [50, 1, 7][:d], scale="none")
    view = project(data)
    assert (view.exact, view.note) == (True, "")
    assert [axis is not None for axis in view.axes] == [j < d for j in range(3)]
    assert 0 < view.positions.min() < 0.1 < 0.9 < view.positions.max() < 1
    drawn = distances(view.positions) * view.side
    np.testing.assert_allclose(drawn, distances(data.points), atol=1e-4)


@pytest.mark.parametrize("offset", [np.float64(1e10), np.float32(1e5)])
def test_a_large_offset_leaves_four_separate_points(offset):
    view = project(kv.load(offset + np.array([0, 1, 10, 11], offset.dtype), scale="none"))
    np.testing.assert_allclose(np.diff(view.positions[:, 0]) * view.side, [1, 9, 1], rtol=1e-5)
    assert len({text for _, text in view.axes[0].ticks}) == len(view.axes[0].ticks) > 1


def test_more_columns_are_shown_by_their_principal_components():
    data = kv.load(RNG.normal(size=(200, 6)) @ RNG.normal(size=(6, 6)))
    view = project(data)
    left, singular, _ = np.linalg.svd(data.points, full_matrices=False)
    drawn = distances(view.positions) * view.side
    np.testing.assert_allclose(drawn, distances(left[:, :3] * singular[:3]), atol=1e-5)
    assert not view.exact
    assert f"{(singular[:3] ** 2).sum() / (singular**2).sum():.0%} of the variance" in view.note


def test_two_rows_of_many_columns_have_a_projection():
    assert np.isfinite(project(kv.load(RNG.random((2, 9)))).positions).all()


@pytest.mark.parametrize("columns", [None, ["column_5", "column_1"]])
def test_dragging_keeps_what_is_hidden(columns):
    data = kv.load(RNG.normal(size=(40, 5)))
    view = project(data, columns)
    np.testing.assert_allclose(view.to_cube(data.points), view.positions, atol=1e-6)
    target = np.array([0.2, 0.9, 0.5])
    moved = view.from_cube(target, data.points[3])
    np.testing.assert_allclose(view.to_cube(moved[None])[0], target)
    np.testing.assert_allclose(view.from_cube(view.positions[3], moved), data.points[3], atol=1e-5)


def test_ticks_are_in_real_units_and_in_their_places():
    data = kv.load({"mass": [1000, 2500, 5000], "rate": [1e-4, 2e-3, 0.1]}, log=["rate"])
    view = project(data)
    assert "5,000" in [text for _, text in view.axes[0].ticks]
    assert "0.001" in [text for _, text in view.axes[1].ticks]
    for index, axis in enumerate(view.axes[:2]):
        for place, text in axis.ticks:
            value = data.to_units(view.from_cube(np.full(3, place), data.points[0]))[index]
            assert value == pytest.approx(float(text.replace(",", "")))


@pytest.mark.parametrize(("low", "high"), [(0, 1), (-0.35, 0.31), (1e-15, 9e-15), (999, 1001.5)])
def test_ticks_are_few_and_distinct(low, high):
    ticks = linear_ticks(low, high)
    assert 2 <= len({text for _, text in ticks}) == len(ticks) <= 5
    assert all(
        float(text.replace(",", "")) == pytest.approx(at, rel=1e-9, abs=0) for at, text in ticks
    )


@pytest.mark.parametrize("columns", [[], ["x", "x"], ["w"]])
def test_a_bad_choice_of_columns_is_refused(columns):
    with pytest.raises(kv.InputError, match="x, y and z"):
        project(kv.blobs(n=9), columns)
