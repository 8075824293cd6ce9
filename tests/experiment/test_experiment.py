import numpy as np
import pytest

import kmeans_viz as kv
from kmeans_viz.experiment import session
from kmeans_viz.experiment.changes import Change
from tests.experiment.helpers import do, opened, picture

POOR = "preset=blobs&k=5&init=corner&seed=7"


@pytest.mark.parametrize("init", ["k-means++", "random", "corner", "farthest"])
@pytest.mark.parametrize("update", ["mean", "folded"])
def test_steps_are_those_of_the_python_call(init, update):
    experiment = opened(f"n=333&spread=0.0713&k=4&init={init}&update={update}")
    run = kv.Lloyd(kv.blobs(n=333, spread=0.0713).points, 4, init, update)
    assert experiment.run.labels is None
    while not run.converged:
        run.step()
        do(experiment, "step")
        assert experiment.run.entry.inertia == run.inertia
        assert np.array_equal(experiment.run.labels, run.labels)
    assert experiment.caption.title.startswith("Converged")
    assert not experiment.run.can_step


def test_captions_name_the_half_step():
    experiment = opened(POOR)
    titles = []
    for _ in range(3):
        do(experiment, "step")
        titles.append(experiment.caption.title)
    assert titles == ["Iteration 1 · Assign", "Iteration 1 · Update", "Iteration 2 · Assign"]
    assert f"{experiment.run.changed.sum()} changed cluster" in experiment.caption.text


def test_a_rewind_through_every_kind_of_entry_shows_the_same_states():
    experiment = opened("k=5&watch=1&seed=3")
    seen = [picture(experiment)]
    script = [("step",)] * 8 + [("drag", 1, (0.9, 0.9, 0.1)), ("step",), ("add_centroid",)]
    script += [("step",), ("remove_centroid", 0), ("step",), ("step",), ("best_of_ten",)]
    for action in script:
        do(experiment, *action)
        seen.append(picture(experiment))
    for expected in reversed(seen[:-1]):
        do(experiment, "back")
        assert picture(experiment) == expected
    for expected in seen[1:]:
        do(experiment, "step")
        assert picture(experiment) == expected


def test_a_change_after_a_rewind_replaces_what_followed():
    experiment = opened(POOR)
    do(experiment, "converge")
    do(experiment, "seek", 2)
    start = experiment.run.entry.centroids.copy()
    start[3] = 0.5
    do(experiment, "drag", 3, (0.5, 0.5, 0.5))
    assert experiment.run.timeline.last_position == 3
    do(experiment, "converge")
    run = kv.Lloyd(kv.blobs().points, 5, start)
    run.converge()
    assert np.array_equal(experiment.run.labels, run.labels)


def test_back_undoes_one_half_step_after_converge():
    experiment = opened(POOR)
    do(experiment, "converge")
    end = experiment.run.timeline.position
    do(experiment, "back")
    assert (experiment.run.timeline.position, experiment.run.entry.kind) == (end - 1, "update")


def test_converge_shows_its_work_on_a_long_run():
    experiment = opened("preset=uniform&n=2000&k=30&init=corner&update=folded")
    before = experiment.player.frame
    do(experiment, "converge")
    assert experiment.run.timeline.position > 60
    assert experiment.run.entry.finished
    assert experiment.player.frame - before >= 8


def test_play_waits_for_the_screen_and_pause_stops_it():
    experiment = opened(POOR)
    experiment.toggle_play()
    for _ in range(20):
        experiment.work()
    assert experiment.run.timeline.position == 1
    experiment.drawn(experiment.player.frame)
    assert experiment.run.timeline.position == 2
    experiment.toggle_play()
    experiment.finish()
    assert experiment.run.timeline.position == 2


def test_restart_takes_the_next_seed_unless_deterministic():
    experiment = opened("seed=7")
    do(experiment, "restart")
    do(experiment, "set_algorithm", k=3)
    do(experiment, "new_data")
    expected = kv.Lloyd(kv.blobs(seed=1).points, 3, seed=8).centroids
    assert np.array_equal(experiment.run.entry.centroids, expected)
    do(experiment, "set_algorithm", deterministic=True)
    do(experiment, "restart")
    expected = kv.Lloyd(kv.blobs(seed=1).points, 3, seed=42).centroids
    assert np.array_equal(experiment.run.entry.centroids, expected)


def test_best_of_ten_is_the_plain_fit():
    experiment = opened("preset=uniform&k=9&init=random&seed=5")
    do(experiment, "best_of_ten")
    best = kv.fit(kv.preset("uniform").points, 9, init="random", escape=False, seed=5)
    assert np.array_equal(experiment.run.labels, best.labels)


def test_watching_ends_on_the_plain_start():
    experiment = opened("k=5&watch=1")
    points = experiment.run.points
    for chosen in range(5):
        centroids = experiment.run.entry.centroids
        assert len(centroids) == chosen
        gaps = ((points[:, None] - centroids) ** 2).sum(axis=2)
        weights = gaps.min(axis=1) if chosen else np.ones(len(points))
        assert np.allclose(experiment.run.chances, weights / weights.sum())
        do(experiment, "step")
    assert np.array_equal(experiment.run.entry.centroids, kv.Lloyd(points, 5).centroids)


def test_clicks_place_and_remove_the_start_and_later_isolate():
    experiment = opened()
    do(experiment, "set_algorithm", init="placed")
    do(experiment, "converge")
    assert experiment.caption.title == "Place the centroids"
    for point in (10, 20, 30):
        do(experiment, "click_point", point)
    do(experiment, "click_centroid", 1)
    assert np.array_equal(experiment.run.entry.centroids, experiment.run.points[[10, 30]])
    do(experiment, "step")
    do(experiment, "click_point", 30)
    assert (experiment.k, experiment.isolated) == (2, 1)
    do(experiment, "restart")
    assert np.array_equal(experiment.run.entry.centroids, experiment.run.points[[10, 30]])


def test_the_caption_leads_out_of_a_poor_optimum():
    experiment = opened(POOR, figures=True)
    do(experiment, "converge")
    poor = experiment.run.entry.inertia
    assert "Try Escape" in experiment.caption.text
    do(experiment, "escape")
    kinds = [entry.kind for entry in experiment.run.timeline.entries]
    assert "jump" in kinds
    assert experiment.run.entry.inertia == pytest.approx(kv.fit(kv.blobs().points, 5).inertia)
    assert experiment.run.entry.inertia < 0.8 * poor
    do(experiment, "escape")
    assert "nothing better" in experiment.caption.text


def test_a_compared_run_replays_to_its_own_result():
    experiment = opened("n=300")
    do(experiment, "compare_starts")
    comparison = experiment.figures.comparison
    worst = max(comparison.outcomes, key=lambda outcome: outcome.inertia)
    assert not comparison.reached_best(worst)
    do(experiment, "replay", worst.init, worst.seed)
    state = experiment.run.entry.state
    assert (state.inertia, state.iteration) == (worst.inertia, worst.iterations)
    assert experiment.figures.comparison is comparison
    do(experiment, "set_algorithm", k=4)
    assert experiment.figures.comparison is None


def test_a_step_does_not_wait_for_the_figures():
    experiment = opened("n=50000")
    do(experiment, "step")
    assert experiment.run.labels is not None
    assert experiment.figures.scores is None
    assert experiment.figures.elbow is None


@pytest.mark.parametrize(
    ("action", "values"),
    [
        ("set_algorithm", {"k": 0}),
        ("set_algorithm", {"k": 2.5}),
        ("set_algorithm", {"init": "best"}),
        ("set_algorithm", {"seed": -1}),
        ("set_recipe", {"n": 10**9}),
        ("set_recipe", {"spread": float("nan")}),
    ],
)
def test_a_bad_value_gets_a_notice_and_changes_nothing(action, values):
    experiment = opened()
    run = experiment.run
    do(experiment, action, **values)
    assert experiment.notice.text.startswith(f"{next(iter(values))} must be")
    assert experiment.run is run


def test_k_is_lowered_to_the_number_of_points():
    experiment = opened("n=3&k=9")
    assert experiment.k == 3
    assert "k is now 3" in experiment.notice.text


def test_views_hear_only_of_what_changed():
    experiment = opened(figures=True)
    heard = []
    experiment.subscribe(heard.append)
    experiment.set_display(trails=False)
    experiment.set_display(trails=False)
    assert heard == [Change.SETTINGS]


def test_a_long_job_sends_no_picture_while_the_last_one_is_not_drawn(monkeypatch):
    experiment = opened(POOR)
    monkeypatch.setattr(session, "URGENT_SECONDS", 0)
    experiment.drawn(experiment.player.frame)
    before = experiment.player.frame
    experiment.escape()
    while experiment.run.timeline.position < 6:
        experiment.work()
    assert experiment.player.frame == before + 1
    heard = []
    experiment.subscribe(heard.append)
    experiment.toggle_play()
    assert Change.RUN in heard[0]
