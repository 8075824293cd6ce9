import numpy as np
import pytest

from kmeans_viz.engine.elbow import elbow
from kmeans_viz.engine.fit import fit
from kmeans_viz.engine.lloyd import Lloyd
from kmeans_viz.engine.rand import adjusted_rand
from kmeans_viz.engine.silhouette import silhouette
from tests.engine.examples import groups

cluster = pytest.importorskip("sklearn.cluster")
datasets = pytest.importorskip("sklearn.datasets")
metrics = pytest.importorskip("sklearn.metrics")
threadpoolctl = pytest.importorskip("threadpoolctl")


@pytest.mark.parametrize(("n", "d", "k"), [(500, 2, 4), (3000, 7, 9), (3000, 40, 3)])
def test_a_run_and_its_scores_agree(n, d, k):
    points, truth = groups(n, k, d, spread=0.4)
    run = Lloyd(points, k)
    with threadpoolctl.threadpool_limits(1):
        theirs = cluster.KMeans(k, init=run.centroids.copy(), n_init=1, tol=0).fit(points)
        score = metrics.silhouette_score(points, theirs.labels_)
    run.converge()
    assert np.array_equal(run.labels, theirs.labels_)
    assert run.inertia == pytest.approx(theirs.inertia_, rel=1e-10)
    assert silhouette(points, run.labels) == pytest.approx(score, abs=1e-9)
    assert adjusted_rand(truth, run.labels) == pytest.approx(
        metrics.adjusted_rand_score(truth, run.labels)
    )


@pytest.mark.parametrize(
    ("k", "record"), [(3, 78.851441426), (6, 39.039987246), (8, 29.988943951), (10, 25.834054820)]
)
def test_the_best_known_inertia_of_iris_is_reached(k, record):
    assert fit(datasets.load_iris().data, k).inertia == pytest.approx(record, rel=1e-9)


def test_iris_has_three_clear_groups():
    curve = elbow(datasets.load_iris().data)
    assert (curve.suggested_k, curve.clear) == (3, True)
