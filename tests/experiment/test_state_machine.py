"""Actions in random order, in the middle of jobs too: checks hold, and nothing stale shows."""

import math
import random

import numpy as np
import pytest

import kmeans_viz as kv
from kmeans_viz.experiment import session
from kmeans_viz.experiment.experiment import Experiment
from tests.experiment.helpers import opened, picture


def actions(experiment, rng):
    table = np.random.default_rng(rng.randrange(9)).normal(size=(40, rng.choice([1, 2, 5])))
    plain = "step step step step back toggle_play converge restart new_data best_of_ten escape"
    plain += " add_centroid remove_centroid compare_starts"
    return [getattr(experiment, name) for name in plain.split()] + [
        lambda: experiment.seek(rng.randrange(12)),
        lambda: experiment.choose_preset(rng.choice(["rings", "outliers", "blobs"])),
        lambda: experiment.set_recipe(n=rng.choice([1, 3, 40, 120])),
        lambda: experiment.set_algorithm(k=rng.randint(1, 7)),
        lambda: experiment.set_algorithm(init=rng.choice(["k-means++", "corner", "placed"])),
        lambda: experiment.set_algorithm(update=rng.choice(["mean", "folded"])),
        lambda: experiment.set_algorithm(watch=rng.random() < 0.5),
        lambda: experiment.set_display(table=rng.random() < 0.5),
        lambda: experiment.drag(rng.randrange(4), [rng.random() for _ in range(3)]),
        lambda: experiment.click_point(rng.randrange(60)),
        lambda: experiment.click_centroid(rng.randrange(4)),
        lambda: experiment.replay("random", rng.randrange(5)),
        lambda: experiment.open(table),
        lambda: experiment.open(b"", "empty.csv"),
        lambda: experiment.set_options(scale=rng.choice(["range", "none"])),
        lambda: experiment.set_axes(None),
        lambda: experiment.open_link(f"n=60&k={rng.randint(1, 6)}&step={rng.randrange(5)}"),
    ]


def assert_consistent(experiment):
    run, figures = experiment.run, experiment.figures
    if run is None:
        assert (figures.scores, figures.checks, figures.profile) == (None, None, None)
        return
    points = experiment.subject.dataset.points
    assert run.points is points
    assert run.algorithm.update == experiment.algorithm.update
    if experiment.subject.recipe is not None:
        assert experiment.subject.recipe == experiment.recipe
    if run.entry.assigned_to is None:
        assert run.labels is figures.scores is None
    else:
        gaps = ((points[:, None] - run.entry.assigned_to) ** 2).sum(axis=2)
        assert np.array_equal(run.labels, gaps.argmin(axis=1))
        residuals = points - run.entry.centroids[run.labels]
        assert run.entry.inertia == pytest.approx((residuals**2).sum(), abs=1e-12)
    if figures.scores is not None:
        expected = kv.silhouette(points, run.labels, sample=200)
        shown = figures.scores.silhouette.mean
        assert shown == expected or (math.isnan(shown) and math.isnan(expected))
    if figures.profile is not None:
        sizes = np.bincount(run.labels, minlength=run.k).tolist()
        assert [cluster.size for cluster in figures.profile] == sizes
    if figures.elbow is not None:
        total = ((points - points.mean(axis=0)) ** 2).sum()
        assert figures.elbow.inertia[0] == pytest.approx(total, rel=1e-4, abs=1e-12)
    if figures.comparison is not None:
        assert figures.comparison.k == run.k
    assert [check for check in figures.checks or () if check.status == "fail"] == []
    assert experiment.caption.title


@pytest.mark.parametrize("seed", range(12))
def test_random_actions_leave_nothing_stale(seed, monkeypatch):
    # Slices of one yield each, so that actions land in the middle of every kind of job.
    monkeypatch.setattr(session, "URGENT_SECONDS", 0)
    monkeypatch.setattr(session, "BACKGROUND_SECONDS", 0)
    rng = random.Random(seed)
    experiment = Experiment()
    experiment.subscribe(lambda _: assert_consistent(experiment))
    experiment.open_link("n=60")
    for _ in range(80):
        rng.choice(actions(experiment, rng))()
        for _ in range(rng.choice([0, 1, 3, 10, 30, 100])):
            experiment.drawn(experiment.player.frame)
            experiment.work()
    experiment.finish()
    assert experiment.run is not None
    assert experiment.figures.checks is not None
    if experiment.can_link:
        assert picture(opened(experiment.link())) == picture(experiment)
