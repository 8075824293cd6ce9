import gc
import subprocess
import sys
from html.parser import HTMLParser

import ipywidgets
import numpy as np
import pytest
from ipywidgets.widgets.widget import _instances as live_widgets

import kmeans_viz as kv


def descendants(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from descendants(child)


@pytest.fixture
def explore():
    made = []
    yield lambda *arguments, **options: made.append(kv.explore(*arguments, **options)) or made[-1]
    for dashboard in made:
        dashboard.close()


def test_the_package_imports_no_widget_library():
    code = "import sys, kmeans_viz; print(*sorted(sys.modules))"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    assert {"ipywidgets", "pythreejs", "traitlets", "optuna"}.isdisjoint(loaded.stdout.split())


def test_generated_data_opens_seeded_and_paused(explore):
    data = kv.preset("rings")
    dashboard = explore(data, k=4)
    assert dashboard.labels is None
    assert np.array_equal(dashboard.centroids, kv.Lloyd(data.points, 4).centroids)


def test_own_data_has_its_labels_at_once(explore):
    dashboard = explore(kv.blobs(n=300, blobs=3, noise=0).points, scale="none")
    assert np.array_equal(dashboard.labels, kv.fit(dashboard.data.points, 3).labels)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"k": 0}, "k must be"),
        ({"data": np.empty((0, 3))}, "0 data rows"),
        ({"data": np.eye(4), "scale": "big"}, "scale"),
        ({"data": np.eye(4), "colums": "a"}, "colums"),
        ({"data": np.eye(4), "k": 5}, "only 4"),
    ],
)
def test_bad_arguments_raise_and_leave_no_widget(arguments, cause):
    before = len(live_widgets)
    with pytest.raises(kv.InputError, match=cause):
        kv.explore(**arguments)
    assert len(live_widgets) <= before


def test_widgets_do_not_grow_with_use_and_all_close():
    gc.collect()
    before = set(live_widgets)
    dashboard = kv.explore(np.random.default_rng(0).normal(size=(30, 5)))
    counts = []
    for seed in range(4):
        dashboard.experiment.open_link(f"n={50 + seed}&k={2 + seed}&step=3&boundaries=1")
        dashboard.experiment.finish(figures=False)
        dashboard.experiment.open(np.random.default_rng(seed).normal(size=(30, 2 + seed)), k=3)
        dashboard.experiment.finish(figures=False)
        counts.append(len(live_widgets))
    assert len(set(counts)) == 1
    dashboard.close()
    assert set(live_widgets) <= before


def test_a_users_text_is_never_markup(explore):
    evil = "<img src=x onerror=alert(1)>"
    rows = "\n".join(f"{i % 7}.5,{i * i % 11}.25,{evil}" for i in range(30))
    dashboard = explore()
    dashboard.experiment.open(f"{evil},y,{evil}2\n{rows}".encode(), f"{evil}.csv")
    dashboard.experiment.finish()
    dashboard.experiment.set_options(columns=[f"{evil}3"])
    markup = "".join(w.value for w in descendants(dashboard) if isinstance(w, ipywidgets.HTML))
    elements, texts = [], []
    parser = HTMLParser()
    parser.handle_starttag = lambda name, attributes: elements.append(name)
    parser.handle_data = texts.append
    parser.feed(markup)
    assert "img" not in elements
    assert sum(evil in text for text in texts) >= 4


@pytest.mark.parametrize(
    "points",
    [
        1e10 + np.array([0.0, 1, 10, 11]),
        1e-200 * np.arange(12.0).reshape(6, 2) ** 2,
        1e200 * np.arange(12.0).reshape(6, 2) ** 2,
        1e-155 * np.arange(12.0).reshape(6, 2) ** 2,
        np.array([[0.5, 1.5], [2.5, 0.5]]),
    ],
)
def test_every_figure_is_drawn_at_extreme_scales(explore, points):
    dashboard = explore(points, k=2, scale="none")
    for action in ("restart", "converge", "compare_starts", "escape"):
        getattr(dashboard.experiment, action)()
        dashboard.experiment.finish()
        markup = "".join(w.value for w in descendants(dashboard) if isinstance(w, ipywidgets.HTML))
        assert "nan" not in markup
    assert dashboard.experiment.caption.title.endswith("Converged")
