"""The Data, Algorithm and Show panels, and the elbow."""

import numpy as np
from playwright.sync_api import expect

import kmeans_viz as kv
from kmeans_viz.data.generate import PRESETS

pytest_plugins = ["tests.browser.app"]

DATA = kv.blobs()


def expect_start(app, data, k=5, seed=7, **settings):
    app.expect_run(data, kv.Lloyd(data.points, k, seed=seed, **settings))


def test_each_preset_opens_at_its_own_k_with_its_lesson(app):
    app.open("preset=rings&seed=7")
    for name, preset in PRESETS.items():
        app.choose("Preset", preset.title)
        expect_start(app, kv.preset(name), preset.k)
        expect(app.root.get_by_text(preset.lesson)).to_be_visible()
        expect(app.title).to_contain_text(preset.title)


def test_the_data_controls_make_the_data_of_the_python_call_and_keep_the_seed(app):
    app.open("seed=7")
    recipe = {}
    for label, typed, setting in [
        ("Points", 333, {"n": 333}),
        ("Blobs", 3, {"blobs": 3}),
        ("Spread", 0.0437, {"spread": 0.0437}),
        ("Noise", 12.5, {"noise": 0.125}),
    ]:
        app.enter(label, typed)
        recipe |= setting
        expect_start(app, kv.blobs(**recipe))
    app.press("New data")
    expect_start(app, kv.blobs(**recipe, seed=1))


def test_each_slider_moves_its_own_setting(app):
    app.open("seed=7")
    for label in ("Points", "Blobs", "Spread", "Noise", "k"):
        app.slider(label).press("ArrowRight")
    expect_start(app, kv.blobs(n=1000, blobs=6, spread=0.065, noise=0.06), k=6)


def test_a_refused_value_gets_a_message_and_leaves_the_field(app):
    app.open("seed=7&step=1")
    inertia = app.metric("inertia").inner_text()
    app.enter("k", 51)
    expect(app.notice).to_contain_text("k must be a whole number from 1 to 50")
    expect(app.field("k")).to_have_value("5")
    expect(app.metric("inertia")).to_have_text(inertia)
    app.press("Dismiss")
    expect(app.notice).to_have_text("")


def test_each_start(app):
    app.open("seed=7&step=1")
    for label in ("Random", "Corner", "Farthest", "k-means++"):
        app.press(label)
        expect_start(app, DATA, init=label.lower())
        expect(app.button(label)).to_have_attribute("aria-pressed", "true")


def test_the_rare_settings_fold_away_and_work(app):
    app.open("seed=7")
    app.unfold(False)
    expect(app.seed).to_be_hidden()
    app.unfold()
    app.seed.fill("12")
    app.seed.press("Enter")
    expect_start(app, DATA, seed=12)

    app.choose("Update", "Folded (Tunny)")
    app.press("Step", "Step")
    folded = kv.Lloyd(DATA.points, 5, update="folded", seed=12)
    folded.assign()
    folded.update()
    app.expect_run(DATA, folded)

    app.switch("Deterministic").check()
    expect(app.seed).to_have_value("42")
    app.press("Step")
    app.expect_half_step(1)
    app.press("Restart")
    expect_start(app, DATA, seed=42)

    app.enter("Speed", 4)
    app.page.wait_for_url(lambda url: "speed=4" in url)


def test_a_click_on_the_elbow_sets_k(app):
    app.open("seed=7")
    elbow = kv.elbow(DATA.points)
    expect(app.root.get_by_text(f"Clear bend at k = {elbow.suggested_k}")).to_be_visible()
    app.press("Set k to 8")
    expect_start(app, DATA, k=8)
    expect(app.field("k")).to_have_value("8")
    app.button("Set k to 3").press("Enter")
    expect_start(app, DATA, k=3)


def test_the_switches_change_the_picture_and_not_the_run(app):
    app.open("init=random&seed=7&step=99")
    run = kv.Lloyd(DATA.points, 5, init="random", seed=7)
    run.converge()
    app.switch("True groups").check()
    # A true group takes the colour of the cluster that holds it, and the noise turns grey.
    holders = [np.bincount(run.labels[DATA.truth == group]).argmax() for group in range(5)]
    app.expect_colours(np.array([*holders, -1])[DATA.truth])
    app.switch("True groups").uncheck()
    app.expect_colours(run.labels)

    for name, is_on, in_link in [
        ("Influence spheres", False, "spheres=0"),
        ("Centroid trails", False, "trails=0"),
        ("Cluster boundaries", True, "boundaries=1"),
    ]:
        frames = app.ask_scene("state().frames")
        app.switch(name).set_checked(is_on)
        app.wait_for_scene("scene.state().frames > value", frames)
        app.page.wait_for_url(lambda url, in_link=in_link: in_link in url)
    app.wait_for_scene("scene.state().wallTriangles > 0")

    app.switch("Cluster table").check()
    expect(app.root.get_by_role("rowheader")).to_have_count(5)
    app.press("Close Clusters")
    expect(app.switch("Cluster table")).not_to_be_checked()
    app.expect_run(DATA, run)


def test_a_hundred_thousand_points_step(app):
    app.open("n=100000&seed=7")
    data = kv.blobs(n=100_000)
    run = kv.Lloyd(data.points, 5, seed=7)
    run.assign()
    app.page.keyboard.press("ArrowRight")
    app.expect_run(data, run)


def test_help_opens_and_closes(app):
    app.open()
    dialog = app.root.get_by_role("dialog", name="Help")
    app.press("Help")
    expect(dialog).to_contain_text("What is simplified")
    app.page.keyboard.press("Escape")
    expect(dialog).to_be_hidden()
    expect(app.button("Help")).to_be_focused()
