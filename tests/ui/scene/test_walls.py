import itertools

import numpy as np
import pytest

from kmeans_viz.ui.scene.walls import voronoi_walls


def arrangements():
    rng = np.random.default_rng(0)
    yield from ((f"random {k}", rng.random((k, 3))) for k in (2, 3, 5, 12, 50))
    yield "huddled in a corner", 0.02 + 1e-3 * rng.random((8, 3))
    yield "partly outside the cube", rng.normal(0.5, 1, (10, 3))
    yield "on a plane", np.column_stack([rng.random((9, 2)), np.full(9, 0.5)])
    yield "on a line", np.column_stack([rng.random(6), np.full((6, 2), 0.5)])
    yield "on a lattice", np.array(list(itertools.product((0.2, 0.5, 0.8), repeat=3)))
    yield "with duplicates", rng.random((4, 3))[[0, 1, 0, 2, 3, 2]]


each_arrangement = pytest.mark.parametrize(
    "centroids", [pytest.param(centroids, id=name) for name, centroids in arrangements()]
)


def distances(points, centroids):
    return np.linalg.norm(points[:, None] - centroids, axis=2)


def crossings(start, end, triangles):
    """The indices of the triangles that the segment passes through, in order along it."""
    edges = triangles[:, 1:] - triangles[:, :1]
    system = np.concatenate([edges, np.broadcast_to(start - end, (len(edges), 1, 3))], axis=1)
    u, v, along = np.linalg.solve(
        system.transpose(0, 2, 1), (start - triangles[:, 0])[..., None]
    ).T[0]
    hit = np.flatnonzero((u >= 0) & (v >= 0) & (u + v <= 1) & (along >= 0) & (along <= 1))
    return hit[np.argsort(along[hit])]


@each_arrangement
def test_the_walls_between_two_random_points_lead_from_one_label_to_the_other(centroids):
    triangles, pairs = voronoi_walls(centroids).triangles()
    points = np.random.default_rng(1).random((60, 3))
    labels = distances(points, centroids).argmin(axis=1)
    for start, end in itertools.pairwise(range(len(points))):
        cell = labels[start]
        for pair in pairs[crossings(points[start], points[end], triangles)]:
            assert cell in pair
            cell = pair.sum() - cell
        assert cell == labels[end]


@each_arrangement
def test_every_corner_is_in_the_cube_and_ties_for_nearest(centroids):
    triangles, pairs = voronoi_walls(centroids).triangles()
    corners = triangles.reshape(-1, 3)
    assert corners.min() > -1e-8
    assert corners.max() < 1 + 1e-8
    gaps = distances(corners, centroids)
    to_pair = np.take_along_axis(gaps, pairs.repeat(3, axis=0), axis=1)
    assert np.abs(to_pair - gaps.min(axis=1, keepdims=True)).max() < 1e-7


def test_two_centroids_share_one_wall_the_size_of_the_box():
    walls = voronoi_walls([[0.1, 0.5, 0.5], [0.5, 0.5, 0.5]], [0, 0, 0.4], [1, 1, 0.6])
    assert walls.pairs.tolist() == [[0, 1]]
    corners = sorted(walls.corners[0, : walls.counts[0]].round(9).tolist())
    assert corners == [[0.3, 0, 0.4], [0.3, 0, 0.6], [0.3, 1, 0.4], [0.3, 1, 0.6]]


@pytest.mark.parametrize(
    "centroids", [[], [[0.5] * 3], [[0.5] * 3] * 3, [[0.5] * 3, [9, 0.5, 0.5]]], ids=str
)
def test_a_cube_within_one_cell_has_no_walls(centroids):
    triangles, pairs = voronoi_walls(centroids).triangles()
    assert (triangles.shape, pairs.shape) == ((0, 3, 3), (0, 2))
