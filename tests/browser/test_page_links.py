"""The address's fragment, and Copy link."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

import kmeans_viz as kv
from kmeans_viz.data.example import EXAMPLE

pytest_plugins = ["tests.browser.app"]

DATA = kv.blobs()


def copy_link(app):
    app.press("Copy link")
    expect(app.root.get_by_text("Link copied")).to_be_visible()
    return app.page.evaluate("navigator.clipboard.readText()")


def test_the_values_of_a_fragment_are_never_rounded_to_a_slider(app):
    app.open("preset=blobs&n=1237&blobs=17&spread=0.0123&noise=0.0777&data_seed=3&k=50&seed=7")
    typed = {"Points": "1237", "Blobs": "17", "Spread": "0.0123", "Noise": "7.77", "k": "50"}
    for name, text in typed.items():
        expect(app.field(name)).to_have_value(text)
    data = kv.blobs(n=1237, blobs=17, spread=0.0123, noise=0.0777, seed=3)
    run = kv.Lloyd(data.points, 50, seed=7)
    app.expect_run(data, run)

    # Nor does a change of one setting round the others.
    app.press("New data", "Step")
    data = kv.blobs(n=1237, blobs=17, spread=0.0123, noise=0.0777, seed=4)
    run = kv.Lloyd(data.points, 50, seed=7)
    run.assign()
    app.expect_run(data, run)


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ("k=0", "k must be a whole number from 1 to 50"),
        ("n=1e12", "n must be a whole number from 1 to 1,000,000"),
        ("preset=<img src=x onerror=alert(1)>", "not “<img src=x"),
        ("edits=1:drag:0:AAA", "malformed"),
        ("camera=1,2", "camera"),
    ],
)
def test_a_bad_value_gives_a_message_and_the_default(app, bad, message):
    app.open(f"{bad}&seed=7")
    expect(app.notice).to_contain_text(message)
    app.expect_run(DATA, kv.Lloyd(DATA.points, 5, seed=7))


def test_a_huge_link_or_a_newer_one_gives_a_message_and_the_defaults(app):
    for fragment, message in [("k=3&placed=" + "0," * 100_000, "longer"), ("v=2&k=3", "newer")]:
        app.open(fragment)
        expect(app.notice).to_contain_text(message)
        app.expect_run(DATA, kv.Lloyd(DATA.points, 5))


def test_a_copied_link_brings_everything_back_in_a_new_tab(app, host, open_page):
    app.open("preset=overlapping&n=500&data_seed=2&placed=0.2,0.3,0.4;0.7,0.6,0.5&update=folded")
    app.scene.get_by_role("application").press("a")
    app.press("Step", "Step", "Add centroid", "Step")
    app.expect_half_step(4)
    app.idle()
    app.page.wait_for_url(lambda url: "step=4" in url and "camera=" in url)
    shown, scores = app.ask_scene("state()"), app.root.locator("[data-metric]").all_inner_texts()

    link = urlsplit(copy_link(app))
    assert link[:4] == (*urlsplit(host.url)[:3], ""), "The query may hold the token."
    assert link.fragment.startswith("v=1&")
    assert "token" not in link.fragment
    assert urlsplit(app.page.url).fragment == link.fragment, "A reload must bring it back too."

    tab = type(app)(open_page(link.fragment))
    tab.expect_centroids(shown["centroids"])
    tab.expect_half_step(4)
    expect(tab.root.locator("[data-metric]")).to_have_text(scores)
    assert tab.ask_scene("state().camera") == pytest.approx(shown["camera"], abs=1e-3)
    assert tab.ask_scene("shades()") == app.ask_scene("shades()")


def test_with_a_file_open_the_page_says_that_a_link_cannot_hold_it(app):
    app.open("k=3")
    app.page.evaluate("navigator.clipboard.writeText('as before')")
    app.upload(EXAMPLE)
    expect(app.title).to_contain_text(EXAMPLE.name)
    app.press("Copy link")
    expect(app.notice).to_contain_text("A link cannot hold your own data")
    assert app.page.evaluate("navigator.clipboard.readText()") == "as before"
    app.page.wait_for_url(lambda url: not urlsplit(url).fragment)
