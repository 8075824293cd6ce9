"""Laws that hold for any data, on examples that Hypothesis chooses."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from kmeans_viz.engine.checks import checks_job
from kmeans_viz.engine.elbow import elbow
from kmeans_viz.engine.fit import fit
from kmeans_viz.engine.jobs import drain
from kmeans_viz.engine.lloyd import Lloyd
from kmeans_viz.engine.rules import UPDATES
from kmeans_viz.engine.seeding import INITS
from kmeans_viz.engine.silhouette import silhouette
from tests.engine import oracle
from tests.engine.examples import SHAPES, shaped

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)
seeds = st.integers(0, 10_000)
numbers = st.integers(-4, 4).map(float) | st.floats(-1e6, 1e6).map(lambda x: round(x, 9))
written = arrays(float, st.tuples(st.integers(1, 25), st.integers(1, 4)), elements=numbers)


def tables(rows):
    sizes = st.integers(2, rows), st.integers(1, 12)
    return written | st.builds(shaped, st.sampled_from(list(SHAPES)), *sizes, seeds)


@seeded
@given(tables(150), st.integers(1, 8), st.sampled_from(INITS), st.sampled_from(UPDATES), seeds)
def test_no_check_ever_fails(points, k, init, rule, seed):
    run = Lloyd(points, min(k, len(points)), init, rule, seed)
    states = [run.state]
    while not run.state.finished:
        run.step()
        states.append(run.state)
        checks = drain(checks_job(points, states, run.labels, rule))
        assert [check for check in checks if check.status == "fail"] == []
    assert {check.status for check in checks} == {"pass"}


@seeded
@given(tables(3000), st.integers(1, 16), st.sampled_from(INITS), seeds)
def test_fast_assigns_equal_the_oracle_through_steps_and_drags(points, k, init, seed):
    run, rng = Lloyd(points, min(k, len(points)), init, seed=seed), np.random.default_rng(seed)
    for _ in range(10):
        run.assign()
        assert np.array_equal(run.labels, oracle.nearest(points, run.centroids))
        run.update()
        if rng.random() < 0.2:
            run.move(np.vstack([points[rng.integers(len(points))], run.centroids[1:]]))


@seeded
@given(tables(100), st.integers(1, 8), seeds)
def test_more_effort_never_gives_a_worse_fit(points, k, seed):
    k = min(k, len(points))
    one = fit(points, k, runs=1, escape=False, seed=seed)
    ten, searched = fit(points, k, escape=False, seed=seed), fit(points, k, seed=seed)
    assert searched.inertia <= ten.inertia * (1 + 1e-9)
    assert ten.inertia <= one.inertia * (1 + 1e-9)
    assert np.array_equal(searched.labels, oracle.nearest(points, searched.centroids))


@seeded
@given(tables(60))
def test_any_table_has_a_falling_curve_and_an_allowed_suggestion(points):
    curve = elbow(points, 5)
    assert len(curve.ks) == min(5, len(np.unique(points, axis=0)))
    assert (np.diff(curve.inertia) <= 0).all()
    assert 1 <= curve.suggested_k <= max(1, len(points) // 3)


@seeded
@given(tables(80), st.integers(2, 6), seeds)
def test_any_silhouette_equals_the_oracle(points, k, seed):
    labels = np.random.default_rng(seed).integers(k, size=len(points))
    defined = 1 < len(set(labels)) < len(points)
    expected = oracle.silhouettes(points, labels).mean() if defined else np.nan
    assert silhouette(points, labels) == pytest.approx(expected, abs=1e-9, nan_ok=True)
