"""Getting out of a poor optimum, touching the centroids, and the tours."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

import kmeans_viz as kv
from kmeans_viz.experiment.experiment import Experiment
from kmeans_viz.experiment.tours import tours
from kmeans_viz.experiment.wording import figure
from tests.experiment.helpers import do

pytest_plugins = ["tests.browser.app"]

DATA = kv.blobs()


def converged(k=5, **settings):
    run = kv.Lloyd(DATA.points, k, **settings)
    run.converge()
    return run


def test_the_page_leads_from_a_bad_start_to_a_poor_optimum_and_out_again(app):
    app.open("seed=3")
    app.press("Corner", "Converge")
    expect(app.caption).to_contain_text(re.compile("local optimum.*Escape"))
    stuck = converged(init="corner", seed=3)
    app.expect_run(DATA, stuck)
    position = app.field("Half-step").input_value()

    app.press("Escape")
    expect(app.caption).to_contain_text("Escape · Converged")
    app.idle()
    best = kv.fit(DATA.points, 5).inertia
    assert float(app.metric("inertia").inner_text()) == pytest.approx(best, rel=2e-3)
    app.press("Escape")
    expect(app.caption).to_contain_text("found nothing better")

    app.enter("Half-step", position)
    app.expect_run(DATA, stuck)
    app.press("Step")
    expect(app.caption).to_contain_text(re.compile(r"Jump.*Centroids? \d"))


def test_best_of_ten_is_the_fit_without_a_search(app):
    app.open("k=9&init=random&seed=3")
    app.press("Best of 10")
    best = kv.fit(DATA.points, 9, init="random", seed=3, escape=False)
    assert best.inertia > kv.fit(DATA.points, 9, init="random", seed=3).inertia * 1.001
    app.expect_run(DATA, best)
    expect(app.caption).to_contain_text("Converged")


def test_compare_starts_counts_the_wins_and_a_click_replays_a_run(app):
    app.open("k=5")
    app.press("Compare starts")
    chart = app.root.get_by_role("group", name="Final J by start")
    starts = ("random", "k-means++", "corner")
    ends = np.array([[converged(init=i, seed=s).inertia for s in range(30)] for i in starts])
    wins = (ends < 1.001 * ends.min()).sum(axis=1)
    expect(chart.get_by_text("best J in")).to_have_text([f"best J in {n} of 30" for n in wins])

    seed = int(ends[0].argmax())
    worst = chart.get_by_role("button", name=f"Replay random, seed {seed}:")
    worst.click()
    app.expect_run(DATA, converged(init="random", seed=seed))
    expect(worst).to_have_attribute("aria-current", "true")
    app.press("Close Starts compared")
    expect(chart).to_be_hidden()


def test_k_means_plus_plus_can_be_watched_choosing_the_same_centroids(app):
    app.open("k=3&seed=7")
    start = kv.Lloyd(DATA.points, 3, seed=7)
    app.switch("Watch k-means++").check()
    expect(app.caption).to_contain_text("0 of 3 chosen")
    for chosen in (1, 2):
        app.press("Step")
        app.expect_centroids(start.centroids[:chosen])
        squares = np.square(DATA.points[:, None] - start.centroids[:chosen]).sum(axis=2).min(axis=1)
        assert np.corrcoef(app.ask_scene("shades()"), squares)[0, 1] > 0.99
    app.press("Step")
    app.expect_run(DATA, start)


def test_clicks_place_and_remove_the_starting_centroids(app):
    app.open("n=60&noise=1")
    data = kv.blobs(n=60, noise=1)
    app.press("By hand")
    app.expect_centroids([])
    chosen = []
    for _ in range(3):
        chosen += app.lone_points(1)
        app.page.mouse.click(*app.place_of(f"point({chosen[-1]})"))
        app.expect_centroids(data.points[chosen])
    app.page.mouse.click(*app.place_of("centroid(1)"))
    del chosen[1]
    app.expect_centroids(data.points[chosen])
    expect(app.field("k")).to_have_value("2")

    app.press("Step")
    run = kv.Lloyd(data.points, 2, init=data.points[chosen])
    run.assign()
    app.expect_run(data, run)


def test_a_centroid_can_be_added_and_removed_and_both_can_be_undone(app):
    app.open("k=4&seed=1&step=99")
    four = converged(4, seed=1)
    apart = np.linalg.norm(DATA.points[:, None] - four.centroids, axis=2).min(axis=1)
    five = np.vstack([four.centroids, DATA.points[apart.argmax()]])
    app.press("Add centroid")
    app.expect_centroids(five)
    expect(app.field("k")).to_have_value("5")

    app.press("Remove centroid", "Remove centroid")
    app.expect_centroids(five[:3])
    app.press("Step")
    three = kv.Lloyd(DATA.points, 3, init=five[:3])
    three.assign()
    app.expect_run(DATA, three)

    app.press(*["Back"] * 4)
    app.expect_run(DATA, four)
    expect(app.field("k")).to_have_value("4")


@pytest.mark.parametrize("name", tours())
def test_a_tour_drives_the_page(app, name):
    app.open()
    tour, twin, card = tours()[name], Experiment(), app.root.locator(".kv-tour")
    app.press("Tours", tour.title)
    for index, stop in enumerate(tour.stops):
        do(twin, "go_to_stop", name, index)
        expect(card).to_contain_text(stop.text)
        expect(card).to_contain_text(stop.task)
        app.expect_centroids(twin.run.entry.centroids)
        expect(app.metric("inertia")).to_have_text(figure(twin.run.entry.inertia))
        for control in re.findall(r"(?:[Pp]ress(?: the)?|Set|Switch on) (k|[A-Z]\w+)", stop.task):
            named = app.root.locator(".kv-left, .kv-transport").get_by_text(
                re.compile(f"^{control}(?![a-z])")
            )
            expect(named.first).to_be_visible()
        expect(app.notice).to_have_text("")
        app.press("Finish" if stop is tour.stops[-1] else "Next")
    expect(card).to_be_hidden()


def test_a_tour_keeps_the_focus_goes_back_and_can_be_left(app):
    app.open()
    tour, card = next(iter(tours().values())), app.root.locator(".kv-tour")
    app.press("Tours", tour.title)
    app.button("Next").press("Enter")
    expect(card).to_contain_text(tour.stops[1].text)
    expect(app.button("Next")).to_be_focused()
    app.press("Previous")
    expect(card).to_contain_text(tour.stops[0].text)
    app.press("Step")
    app.expect_half_step(1)
    app.press(f"Close {tour.title}")
    expect(card).to_be_hidden()
    app.expect_half_step(1)
