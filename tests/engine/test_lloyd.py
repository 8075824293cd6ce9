import math

import numpy as np
import pytest

from kmeans_viz.engine.jobs import drain
from kmeans_viz.engine.lloyd import Lloyd
from kmeans_viz.engine.nearest import nearest_job
from tests.engine import oracle
from tests.engine.examples import SHAPES, groups, shaped


def follow(run, points, rule="mean", steps=600):
    """Step a run, holding each half-step against the oracle."""
    for _ in range(steps):
        if run.state.finished:
            return
        before, labels = run.centroids, run.labels
        run.step()
        if run.state.last == "assign":
            assert np.array_equal(run.labels, oracle.nearest(points, before))
            assert run.state.changed == np.count_nonzero(run.labels != labels)
            assert np.array_equal(run.state.sizes, np.bincount(run.labels, minlength=len(before)))
        else:
            expected = oracle.update(points, before, labels, rule)
            scale = np.median(np.abs(points))
            np.testing.assert_allclose(run.centroids, expected, rtol=1e-12, atol=1e-12 * scale)
        measured = oracle.inertia(points, run.centroids, run.labels)
        assert run.inertia == pytest.approx(measured, rel=1e-10, abs=0)


@pytest.mark.parametrize("rule", ["mean", "folded"])
@pytest.mark.parametrize("init", ["k-means++", "corner"])
@pytest.mark.parametrize("shape", SHAPES)
def test_every_half_step_equals_the_oracle(shape, init, rule):
    for n, d, k in [(40, 1, 5), (2500, 3, 9), (1000, 11, 14)]:
        points = shaped(shape, n, d)
        follow(Lloyd(points, k, init, rule), points, rule, steps=60)


@pytest.mark.parametrize("shape", ["uniform", "lattice", "islands", "outlier"])
@pytest.mark.parametrize(("n", "k"), [(20_000, 6), (8000, 20)])
def test_skipping_points_never_changes_a_label_in_a_long_run(n, k, shape):
    points = shaped(shape, n, 2)
    follow(Lloyd(points, k), points, steps=80)


@pytest.mark.parametrize("rule", ["mean", "folded"])
@pytest.mark.parametrize("shape", ["uniform", "lattice"])
@pytest.mark.parametrize("seed", range(4))
def test_a_whole_run_stops_where_the_oracle_does(seed, shape, rule):
    points = shaped(shape, 150, 2, seed)
    run = Lloyd(points, 6, "random", rule, seed)
    centroids, labels, iterations = oracle.lloyd(points, run.centroids, rule)
    run.converge()
    assert (run.converged, run.iteration) == (True, iterations)
    assert np.array_equal(run.labels, labels)
    np.testing.assert_allclose(run.centroids, centroids, atol=1e-13)


def test_nothing_is_assigned_at_the_start():
    run = Lloyd([1, 2, 4], 2)
    assert (run.labels, run.iteration, run.converged, run.state.sizes) == (None, 0, False, None)
    assert math.isnan(run.inertia)


def test_a_tie_goes_to_the_lower_number_and_an_empty_cluster_stays_put():
    run = Lloyd([0, 1, 2], 3, init=[2, 0, 50])
    run.assign()
    assert run.labels.tolist() == [1, 0, 0]
    run.update()
    assert run.centroids.ravel().tolist() == [1.5, 0, 50]


def test_points_within_rounding_of_a_boundary_get_the_exact_label():
    rng = np.random.default_rng(0)
    centroids = rng.random((2, 3))
    points = centroids.mean(axis=0) + rng.normal(size=(500, 3)) * np.logspace(-15, -5, 500)[:, None]
    points = np.vstack([points, rng.random((600, 3))])
    assert np.array_equal(drain(nearest_job(points, centroids)), oracle.nearest(points, centroids))


def test_a_run_stops_on_an_assign_after_300_iterations_until_it_is_moved():
    points = np.linspace(0, 1, 2000)[:, None]
    run = Lloyd(points, 30, init=points[:30])
    run.converge()
    assert (run.iteration, run.converged, run.state.last) == (300, False, "assign")
    run.step()
    assert run.state.last == "assign"
    run.move(run.centroids)
    follow(run, points, steps=4)
    assert run.iteration == 302


def test_a_move_clears_convergence_and_an_assign_follows():
    points, _ = groups(6000, 4)
    run = Lloyd(points, 4)
    run.converge()
    labels, moved = run.labels, run.centroids.copy()
    moved[0] = moved[1] + 0.01
    run.move(moved)
    assert (run.converged, run.labels is labels) == (False, True)
    assert run.inertia == pytest.approx(oracle.inertia(points, moved, labels))
    run.step()
    assert run.state.last == "assign"
    follow(run, points, steps=10)
    run.move(moved[:3])
    assert run.labels is None
    follow(run, points, steps=10)


def test_labels_that_were_handed_out_never_change():
    run = Lloyd(shaped("uniform", 500, 2), 5, "corner")
    run.assign()
    labels, copy = run.labels, run.labels.copy()
    run.converge()
    assert np.array_equal(labels, copy)
    assert not np.array_equal(run.labels, copy)


@pytest.mark.parametrize("shape", ["uniform", "outlier"])
def test_a_restored_run_repeats_bit_for_bit(shape):
    points = shaped(shape, 5000, 3)
    run = Lloyd(points, 7, "corner")
    history = [(run.state, run.labels)]
    for _ in range(40):
        run.step()
        history.append((run.state, run.labels))
    for start in (31, 0, 12, 1):
        drain(run.restore_job(history[start][0]))
        for state, labels in history[start:]:
            assert np.array_equal(run.centroids, state.centroids)
            assert np.array_equal(run.inertia, state.inertia, equal_nan=True)
            assert np.array_equal(run.labels, labels)
            run.step()


def test_a_half_step_that_is_dropped_leaves_no_trace():
    points = shaped("uniform", 40_000, 3)
    steady, interrupted = Lloyd(points, 8), Lloyd(points, 8)
    for turn in range(30):
        before = interrupted.state
        if before.last != "assign":
            job = interrupted.step_job()
            for _ in range(1 + turn % 3):
                next(job)
            job.close()
            assert interrupted.state is before
        steady.step()
        interrupted.step()
        assert np.array_equal(interrupted.labels, steady.labels)
        assert np.array_equal(interrupted.centroids, steady.centroids)


def test_more_than_255_clusters():
    points = shaped("uniform", 1500, 2)
    run = Lloyd(points, 300)
    follow(run, points, steps=6)
    assert run.labels.max() == 299


def test_centroids_far_beyond_single_precision():
    points = shaped("uniform", 300, 2)
    follow(Lloyd(points, 3, init=[[0, 0], [1, 1], [1e45, 0]]), points)
