import numpy as np
import pytest

from kmeans_viz.engine.jobs import drain
from kmeans_viz.engine.lloyd import Lloyd
from kmeans_viz.engine.rand import adjusted_rand
from kmeans_viz.engine.search import escape_job
from tests.engine.examples import groups


@pytest.mark.parametrize("rule", ["mean", "folded"])
@pytest.mark.parametrize("n", [2000, 20_000])
def test_moves_lead_from_a_poor_optimum_to_the_groups_and_can_be_replayed(n, rule):
    points, truth = groups(n, 10)
    run = Lloyd(points, 10, "corner", rule)
    moves = drain(escape_job(points, run.centroids, rule, seed=1))
    run.converge()
    assert 1 <= len(moves) <= 10
    for move in moves:
        assert move.inertia < move.inertia_before == pytest.approx(run.inertia)
        if move.moved:
            jumped = (np.abs(move.start - run.centroids) > 1e-9).any(axis=1).nonzero()[0]
            assert jumped.tolist() == [*move.moved] == [move.moved[0]]
        run.move(move.start)
        run.converge()
        np.testing.assert_allclose(run.centroids, move.centroids, atol=1e-9)
    assert adjusted_rand(truth, run.labels) == 1
    assert drain(escape_job(points, run.centroids, rule)) == []


def test_a_gain_too_small_for_a_jump_is_made_by_moving_a_point():
    # 2 is nearer to 1 than to 3.9995, yet J falls a little when it goes over.
    (move,) = drain(escape_job([0, 2, 3.9995], [1, 3.9995]))
    assert move.moved == ()
    assert (move.inertia_before, move.inertia) == pytest.approx((2, 1.9995**2 / 2))


@pytest.mark.parametrize("centroids", [[[0]], [[0], [1], [5]]])
def test_there_is_no_move_with_one_centroid_or_one_for_each_point(centroids):
    assert drain(escape_job([0, 1, 5], centroids)) == []
