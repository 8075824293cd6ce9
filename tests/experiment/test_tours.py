"""Each stop of each tour has a function here that checks its text and does its task."""

from itertools import pairwise

import numpy as np
import pytest

import kmeans_viz as kv
from kmeans_viz.experiment.experiment import Experiment
from kmeans_viz.experiment.tours import Visit, tours
from tests.experiment.helpers import do, picture

VISITS = [Visit(name, index) for name, tour in tours().items() for index in range(len(tour.stops))]
CLAIMS = {}


def stop_that_says(words):
    return lambda claims: CLAIMS.setdefault(words, claims)


@pytest.mark.parametrize("visit", VISITS, ids=lambda visit: f"{visit.name}-{visit.index + 1}")
def test_a_stop_shows_what_it_claims(visit):
    matching = [claims for words, claims in CLAIMS.items() if words in visit.stop.text]
    assert len(matching) == 1, "Each stop needs one function that checks its claims."
    page = Experiment()
    do(page, "go_to_stop", visit.name, visit.index)
    assert page.notice is None
    matching[0](page)
    assert page.notice is None
    assert page.visit == visit, "Doing the task must not end the tour."


def test_no_claims_are_left_over_from_a_stop_that_is_gone():
    assert len(CLAIMS) == len(VISITS)


def test_there_are_five_short_tours():
    assert len(tours()) == 5
    assert all(3 <= len(tour.stops) <= 6 for tour in tours().values())
    assert all(len(visit.stop.text) <= 200 and len(visit.stop.task) <= 100 for visit in VISITS)


def inertia(page):
    return page.run.entry.inertia


def truth(page):
    return page.subject.dataset.truth


def rand(page):
    return kv.adjusted_rand(truth(page), page.run.labels)


def silhouette(page):
    return kv.silhouette(page.run.points, page.run.labels, sample=200)


def means(page, groups):
    return np.array([page.run.points[groups == g].mean(axis=0) for g in range(groups.max() + 1)])


def distances(points, centroids):
    return np.linalg.norm(points[:, None] - centroids, axis=2)


def nearest(page):
    return distances(page.run.points, page.run.entry.centroids).argmin(axis=1)


def shares(page):
    """(groups, k): how each true group, noise aside, is shared out among the clusters."""
    members = [page.run.labels[truth(page) == group] for group in range(truth(page).max() + 1)]
    return np.array([np.bincount(each, minlength=page.k) / len(each) for each in members])


def homes(page):
    """(k,): the true group that each centroid stands in, or -1 if it is in none."""
    apart = distances(page.run.entry.centroids, means(page, truth(page)))
    return np.where(apart.min(axis=1) < 3 * page.recipe.spread, apart.argmin(axis=1), -1)


def finds_every_group(page):
    whole = shares(page).max(axis=1) > 0.98
    return whole.all() and len(set(shares(page).argmax(axis=1))) == len(whole)


def true_inertia(page):
    return np.square(page.run.points - means(page, truth(page))[truth(page)]).sum()


def refit(page, action, **values):
    do(page, action, **values)
    do(page, "best_of_ten")


def drag_across_the_view(page, centroid, target):
    """As a pointer does: to where `target` appears to be, at the centroid's own depth."""
    turn, tilt = page.camera[:2]
    depth = np.array([np.sin(turn) * np.cos(tilt), np.sin(tilt), np.cos(turn) * np.cos(tilt)])
    deeper = (target - page.run.entry.centroids[centroid]) @ depth
    do(page, "drag", centroid, target - deeper * depth)


def elbow(page):
    page.finish()
    return page.figures.elbow


@stop_that_says("five groups among these grey points")
def _(page):
    assert (page.k, truth(page).max() + 1, page.algorithm.init) == (5, 5, "random")
    assert page.run.labels is None
    assert not distances(page.run.points, page.run.entry.centroids).min(axis=0).any()
    do(page, "step")
    assert page.run.entry.kind == "assign"


@stop_that_says("That was an assign")
def _(page):
    start, assign = page.run.timeline.past
    assert page.display.boundaries
    assert np.array_equal(start.centroids, assign.centroids)
    assert np.array_equal(page.run.labels, nearest(page))
    middles = means(page, page.run.labels)
    do(page, "step")
    assert page.run.entry.centroids == pytest.approx(middles)


@stop_that_says("That was an update")
def _(page):
    before, start = picture(page), page.run.timeline.entries[0].centroids
    assert page.run.entry.centroids == pytest.approx(means(page, page.run.labels))
    assert np.array_equal(page.run.labels, distances(page.run.points, start).argmin(axis=1))
    misplaced = nearest(page) != page.run.labels
    assert misplaced.sum() > 100
    do(page, "step")
    assert np.array_equal(page.run.changed, misplaced)
    do(page, "back")
    assert picture(page) == before


@stop_that_says("neither half-step can raise it")
def _(page):
    offsets = page.run.points - page.run.entry.centroids[page.run.labels]
    before = inertia(page)
    assert before == pytest.approx(np.square(offsets).sum())
    do(page, "toggle_play")
    history = [entry.inertia for entry in page.run.timeline.past[1:]]
    assert all(later <= earlier * (1 + 1e-12) for earlier, later in pairwise(history))
    assert inertia(page) < before / 2


@stop_that_says("one centroid in each group")
def _(page):
    state = page.run.entry.state
    assert (state.converged, state.last, state.changed) == (True, "assign", 0)
    assert sorted(homes(page)) == [0, 1, 2, 3, 4]
    for centroid, home in enumerate(state.centroids):
        do(page, "drag", centroid, home + 0.25 * (0.5 - home) / np.linalg.norm(0.5 - home))
        assert homes(page)[centroid] == -1
        do(page, "converge")
        assert page.run.entry.centroids == pytest.approx(state.centroids, abs=0.01)


@stop_that_says("more than one centroid into the same group")
def _(page):
    assert (page.k, truth(page).max() + 1, page.algorithm.init) == (5, 5, "random")
    assert np.bincount(homes(page)[homes(page) >= 0]).max() > 1
    do(page, "converge")
    assert set(range(5)) - set(homes(page))


@stop_that_says("Centroids 0 and 2 share one group, while centroid 3 is stranded between two")
def _(page):
    assert homes(page)[0] == homes(page)[2] != -1
    assert homes(page)[3] == -1
    assert page.run.entry.state.converged
    stuck, position = inertia(page), page.run.timeline.position
    first, second = np.flatnonzero(shares(page)[:, 3] > 0.9)
    for group in (first, second):
        do(page, "seek", position)
        drag_across_the_view(page, 0, means(page, truth(page))[group])
        do(page, "converge")
        assert finds_every_group(page)
        assert round(stuck / inertia(page)) == 3


@stop_that_says("centroid 3 is wasted on a handful of stray points")
def _(page):
    members, stuck = truth(page)[page.run.labels == 3], inertia(page)
    assert 0 < len(members) <= 10
    assert (members == -1).all()
    assert page.run.entry.state.converged
    do(page, "escape")
    assert "jump" in [entry.kind for entry in page.run.timeline.past]
    assert inertia(page) < stuck / 2


@stop_that_says("k-means++ picks one centroid at a time")
def _(page):
    for chosen in range(1, 5):
        centroids = page.run.entry.centroids
        squares = distances(page.run.points, centroids).min(axis=1) ** 2
        assert len(centroids) == chosen
        assert page.run.chances == pytest.approx(squares / squares.sum(), abs=1e-6)
        do(page, "step")
    assert sorted(homes(page)) == [0, 1, 2, 3, 4]


@stop_that_says("thirty from each kind of start")
def _(page):
    comparison = page.figures.comparison
    runs = {init: comparison.of(init) for init in ("k-means++", "random", "corner")}
    wins = {init: sum(map(comparison.reached_best, each)) for init, each in runs.items()}
    assert {len(each) for each in runs.values()} == {30}
    assert max(wins["random"], wins["corner"]) < wins["k-means++"] < 30
    worst = max(runs["k-means++"], key=lambda outcome: outcome.inertia)
    do(page, "replay", worst.init, worst.seed)
    assert not finds_every_group(page)
    do(page, "best_of_ten")
    assert finds_every_group(page)


@stop_that_says("three clusters where there are five")
def _(page):
    assert shares(page).shape == (5, 3)
    assert (shares(page) > 0.9).sum(axis=0).max() > 1
    refit(page, "set_algorithm", k=5)
    assert finds_every_group(page)


@stop_that_says("ten clusters beat five")
def _(page):
    ten, sense = inertia(page), rand(page)
    assert page.k == 10
    assert ten < kv.fit(page.run.points, 5).inertia
    assert shares(page).max(axis=1).min() < 0.8, "A group is cut up."
    assert shares(page).max(axis=0).min() < 0.05, "A cluster holds strays."
    refit(page, "set_algorithm", k=30)
    assert inertia(page) < ten
    assert rand(page) < sense


@stop_that_says("The Elbow chart shows the best J for every k")
def _(page):
    groups, curve = truth(page).max() + 1, elbow(page)
    drops = -np.diff(curve.inertia)
    assert drops[: groups - 1].min() > 10 * drops[groups - 1 :].max()
    assert (curve.suggested_k, curve.clear) == (groups, True)
    refit(page, "set_algorithm", k=curve.suggested_k)
    assert finds_every_group(page)


@stop_that_says("no groups at all")
def _(page):
    for actions in ([], ["new_data", "converge"]):
        for action in actions:
            do(page, action)
        assert (truth(page) == -1).all()
        assert [size > 150 for size in np.bincount(page.run.labels)] == [True] * 4
        assert not elbow(page).clear


@stop_that_says("slices through both rings")
def _(page):
    assert page.display.boundaries
    assert shares(page) == pytest.approx(np.full((2, 2), 0.5), abs=0.1)
    do(page, "set_display", truth=True)
    for attempt, place in enumerate(np.random.default_rng(0).random((30, 3))):
        do(page, "drag", attempt % 2, place)
        assert kv.adjusted_rand(truth(page), nearest(page)) < 0.3


@stop_that_says("cuts across all of them")
def _(page):
    assert shares(page).shape == (3, 3)
    assert shares(page).max() < 0.6
    assert round(true_inertia(page) / inertia(page)) == 2
    do(page, "escape")
    assert shares(page).max() < 0.6


@stop_that_says("One wide group has two small neighbours")
def _(page):
    wide, *small = shares(page)
    assert wide.max() < 0.6
    assert np.array_equal(*small)
    assert inertia(page) < true_inertia(page)
    refit(page, "set_recipe", spread=0.05)
    assert finds_every_group(page)


@stop_that_says("These few outliers have won a centroid")
def _(page):
    is_outlier = truth(page) == -1
    assert is_outlier.mean() < 0.05
    assert np.array_equal(page.run.labels == page.run.labels[is_outlier][0], is_outlier)
    assert sorted((shares(page) > 0.9).sum(axis=0)) == [0, 1, 2]
    refit(page, "set_recipe", noise=0)
    assert finds_every_group(page)


@stop_that_says("it is a sum")
def _(page):
    before, n = inertia(page), len(page.run.points)
    refit(page, "set_recipe", n=1800)
    assert inertia(page) == pytest.approx(2 * before, rel=0.05)
    assert inertia(page) / 1800 == pytest.approx(before / n, rel=0.05)


@stop_that_says("These clusters score about 0.7")
def _(page):
    assert round(silhouette(page), 1) == 0.7
    refit(page, "set_recipe", spread=0.15)
    assert silhouette(page) < 0.45


@stop_that_says("even a good run falls well short of 1")
def _(page):
    assert inertia(page) == pytest.approx(kv.fit(page.run.points, page.k).inertia, rel=0.01)
    assert 0.4 < rand(page) < 0.8
    refit(page, "set_recipe", spread=0.03)
    assert rand(page) == 1


@stop_that_says("This silhouette is a splendid 0.8")
def _(page):
    before = silhouette(page)
    assert round(before, 1) == 0.8
    assert abs(rand(page)) < 0.1
    assert sorted(shares(page).sum(axis=0)) == [0, 3]
    refit(page, "set_algorithm", k=4)
    assert silhouette(page) < before
    assert rand(page) > 0.99
