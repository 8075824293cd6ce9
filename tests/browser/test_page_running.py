"""Moving through a run, by button and by key."""

import re

import pytest
from playwright.sync_api import expect

import kmeans_viz as kv

pytest_plugins = ["tests.browser.app"]

DATA = kv.blobs()
RANDOM = "k=5&init=random&seed=7"
# A run of more than a hundred half-steps.
LONG = "preset=uniform&n=2000&k=12&init=corner&seed=1"


def after(half_steps, seed=7):
    run = kv.Lloyd(DATA.points, 5, init="random", seed=seed)
    for _ in range(half_steps):
        run.step()
    return run


def test_the_page_opens_seeded_and_paused(app):
    app.open()
    app.expect_run(DATA, kv.Lloyd(DATA.points, 5))
    app.expect_half_step(0)
    expect(app.caption).to_contain_text("Next: assign")
    expect(app.button("Play")).to_be_visible()


def test_step_and_back_show_the_numbers_of_the_python_calls(app):
    app.open(RANDOM)
    for count, name in enumerate(["Assign", "Update", "Assign"], start=1):
        app.press("Step")
        app.expect_run(DATA, after(count))
        expect(app.caption).to_contain_text(name)
    for count in (2, 1, 0):
        app.press("Back")
        app.expect_run(DATA, after(count))


def test_each_score_is_a_plain_number(app):
    app.open(f"{RANDOM}&step=3")
    run = after(3)
    app.expect_scores(DATA, run)
    shown = [float(app.metric(name).inner_text()) for name in ("inertia", "silhouette", "ari")]
    silhouette = kv.silhouette(DATA.points, run.labels, sample=200)
    expected = [run.inertia, silhouette, kv.adjusted_rand(DATA.truth, run.labels)]
    assert shown == pytest.approx(expected, rel=1e-3, abs=1e-3)
    expect(app.root.get_by_text(f"mean {run.inertia / len(DATA.points):.3g}")).to_be_visible()


def test_converge_ends_with_every_check_passed_and_back_undoes_one_half_step(app):
    app.open(RANDOM)
    expect(app.root.locator('[data-status="waiting"]')).to_have_count(3)
    app.press("Converge")
    expect(app.caption).to_contain_text("Converged")
    run = after(1000)
    app.expect_run(DATA, run)
    expect(app.root.locator('[data-status="pass"]')).to_have_count(5)
    app.press("Back")
    expect(app.caption).to_contain_text("Update")
    app.expect_half_step(2 * run.iteration - 2)


def test_converge_can_be_interrupted(app):
    app.open(LONG)
    # Pause is pressed from within the page, so that no delay of the test lets the run end first.
    app.page.evaluate("""() => {
      window.hasPaused = false;
      const play = document.querySelector(".kv-play");
      new MutationObserver((_, observer) => {
        if (play.textContent !== "Pause") return;
        observer.disconnect();
        play.click();
        hasPaused = true;
      }).observe(play, { childList: true });
    }""")
    app.press("Converge")
    app.page.wait_for_function("hasPaused")
    expect(app.button("Play")).to_be_visible()
    app.idle()
    stopped_at = int(app.field("Half-step").input_value())
    app.press("Step")
    app.expect_half_step(stopped_at + 1)
    app.idle()
    expect(app.caption).not_to_contain_text("Converged")


def test_play_goes_on_to_the_end(app):
    app.open(f"{RANDOM}&speed=8")
    app.press("Play")
    expect(app.caption).to_contain_text("Converged")
    app.expect_run(DATA, after(1000))
    expect(app.button("Play")).to_be_visible()


def test_the_timeline_goes_anywhere_in_the_run(app):
    app.open(f"{RANDOM}&step=6")
    app.slider("Half-step").press("Home")
    app.expect_run(DATA, after(0))
    # The slider keeps its arrow keys, or this would be two half-steps.
    app.slider("Half-step").press("ArrowRight")
    app.expect_run(DATA, after(1))
    app.enter("Half-step", 4)
    app.expect_run(DATA, after(4))
    app.slider("Half-step").press("End")
    app.expect_run(DATA, after(6))


def test_restart_and_r_take_the_next_seed(app):
    app.open(f"{RANDOM}&step=2")
    app.press("Restart")
    app.expect_run(DATA, after(0, seed=8))
    app.page.keyboard.press("r")
    app.expect_run(DATA, after(0, seed=9))


def test_the_arrow_keys_take_one_half_step_each(app):
    app.open(RANDOM)
    for key in ["ArrowRight"] * 4 + ["ArrowLeft"]:
        app.page.keyboard.press(key)
    app.expect_run(DATA, after(3))
    app.idle()
    app.expect_half_step(3)


def test_space_plays_and_pauses_while_enter_presses_the_focused_button(app):
    app.open(f"{LONG}&speed=0.25")
    data = kv.preset("uniform", n=2000)
    app.button("Restart").focus()
    app.page.keyboard.press("Space")
    expect(app.button("Pause")).to_be_visible()
    expect(app.caption).to_contain_text("Iteration")
    app.page.keyboard.press("Space")
    expect(app.button("Play")).to_be_visible()
    app.idle()
    expect(app.caption).to_contain_text("Iteration")

    app.page.keyboard.press("Enter")
    app.expect_run(data, kv.Lloyd(data.points, 12, init="corner", seed=2))


def test_keys_do_nothing_while_the_user_types(app):
    app.open(f"{RANDOM}&step=2")
    app.unfold()
    for field in (app.field("k"), app.seed):
        for key in ("r", "Space", "ArrowRight", "ArrowRight", "ArrowLeft"):
            field.press(key)
    app.page.keyboard.press("Tab")
    app.press("Step")
    app.expect_run(DATA, after(3))
    app.idle()
    app.expect_half_step(3)


def test_a_playing_run_does_not_overwrite_what_the_user_is_typing(app):
    app.open(f"{RANDOM}&speed=8")
    # A scripted click leaves the focus in the field.
    app.field("Half-step").fill("2")
    app.button("Play").dispatch_event("click")
    expect(app.caption).to_contain_text("Converged")
    app.page.keyboard.press("Enter")
    app.expect_run(DATA, after(2))


def test_the_charts_follow_the_run(app):
    app.open(RANDOM)
    inertia = app.root.get_by_role("group", name="J by half-step")
    silhouette = app.root.get_by_role("group", name="Silhouette by cluster")
    for chart in (inertia, silhouette):
        expect(chart).to_have_text("After the first assign")
    app.press("Step", "Step", "Step")
    expect(inertia).to_contain_text(re.compile("AUA$"))
    expect(silhouette.locator("path[fill]")).to_have_count(5)
