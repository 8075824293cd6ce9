import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kmeans_viz.experiment import link
from tests.experiment.helpers import do, opened, picture


def test_a_link_restores_the_settings_the_history_and_the_camera():
    experiment = opened("preset=noisy&n=321&spread=0.0512345678&k=6&init=corner&update=folded")
    do(experiment, "set_display", trails=False, boundaries=True)
    for action in [("step",), ("drag", 2, (0.1, 0.2, 1 / 3)), ("escape",), ("add_centroid",)]:
        do(experiment, *action)
    do(experiment, "step")
    restored = opened(experiment.link(camera=(1.5, 2.0, -3.25)))
    assert restored.notice is None
    assert (restored.recipe, restored.algorithm) == (experiment.recipe, experiment.algorithm)
    assert (restored.display, restored.camera) == (experiment.display, (1.5, 2.0, -3.25))
    for _ in range(experiment.run.timeline.position + 1):
        assert picture(restored) == picture(experiment)
        do(restored, "back")
        do(experiment, "back")


def test_a_link_restores_placed_centroids():
    experiment = opened("init=placed")
    for action in [("click_point", 5), ("click_point", 50), ("step",), ("step",)]:
        do(experiment, *action)
    assert picture(opened(experiment.link())) == picture(experiment)


def test_a_history_too_long_for_a_link_still_gives_the_present_state():
    experiment = opened("k=50")
    for number in range(20):
        do(experiment, "drag", number, (0.5, number / 20, 0.5))
        do(experiment, "step")
    fragment = experiment.link()
    restored = opened(fragment)
    assert len(fragment) < link.MAX_LENGTH
    assert restored.run.labels.tolist() == experiment.run.labels.tolist()
    assert restored.run.entry.inertia == pytest.approx(experiment.run.entry.inertia, rel=1e-12)


@pytest.mark.parametrize("spelling", ["k-means++", "k-means%2B%2B"])
def test_plus_signs_are_read_either_way(spelling):
    state, problems = link.read(f"#init={spelling}&spread=1e-2")
    assert (state.algorithm.init, state.recipe.spread, problems) == ("k-means++", 0.01, [])


@pytest.mark.parametrize(
    "bad",
    [
        "k=0", "k=51", "k=2.5", "k=", "n=1000001", "n=1e999", "n=" + "9" * 5000, "noise=nan",
        "seed=-1", "preset=moons", "init=<b>", "watch=maybe", "step=-1", "step=99999999",
        "placed=1,2", "placed=1,2,inf", "edits=1:drag::AAAA", "edits=nonsense", "camera=a,b",
        "colour=red",
    ],
    ids=lambda bad: bad[:20],
)  # fmt: skip
def test_a_bad_value_gives_a_message_and_the_default(bad):
    experiment = opened(f"blobs=3&{bad}")
    assert bad.split("=")[0] in experiment.notice.text
    assert len(experiment.notice.text) < 250
    assert picture(experiment) == picture(opened("blobs=3"))


@pytest.mark.parametrize(
    ("fragment", "cause"), [("v=2&k=3", "newer"), ("k=3&" * 9999, "longer")], ids=["newer", "huge"]
)
def test_a_link_that_cannot_be_read_opens_the_default(fragment, cause):
    experiment = opened(fragment)
    assert cause in experiment.notice.text
    assert picture(experiment) == picture(opened())


KEYS = [*link.RECIPE_KEYS, *link.ALGORITHM_KEYS, *link.DISPLAY_KEYS]
KEYS += ["step", "edits", "placed", "camera"]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.dictionaries(st.sampled_from(KEYS), st.text("0123456789.,;:-+e%²٣ dragA=", max_size=12)))
def test_what_is_read_from_any_text_can_be_written_and_read_again(values):
    state, _ = link.read("&".join(f"{key}={value}" for key, value in values.items()))
    again, problems = link.read(link.write(state))
    assert problems == []
    assert (again.recipe, again.algorithm, again.step) == (
        state.recipe,
        state.algorithm,
        state.step,
    )


@pytest.mark.parametrize("fragment", ["k=\udf00", "\udf00=1", "v=\udf00"], ids=ascii)
def test_a_message_quotes_only_what_can_be_shown(fragment):
    (problem,) = link.read(fragment)[1]
    assert problem.isprintable()
