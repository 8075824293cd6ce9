import pytest

import kmeans_viz as kv
from tests.browser.hosting import converge, expect_text, exported_labels, figures


def test_a_link_gives_the_labels_and_figures_of_the_python_calls(page):
    page.evaluate("location.hash = 'preset=overlapping&n=3001&data_seed=4&k=6&init=random&seed=9'")
    expect_text(page, ".kv-app", "3,001 points")
    converge(page)

    data = kv.preset("overlapping", n=3001, seed=4)
    run = kv.Lloyd(data.points, k=6, init="random", seed=9)
    run.converge()
    assert exported_labels(page) == run.labels.tolist()
    silhouette = kv.silhouette(data.points, run.labels, sample=200)
    expected = [run.inertia, silhouette, kv.adjusted_rand(data.truth, run.labels)]
    assert list(map(float, figures(page))) == pytest.approx(expected, rel=1e-3, abs=1e-3)
