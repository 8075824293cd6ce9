import numpy as np
import optuna
import pytest

import kmeans_viz as kv
from kmeans_viz.data.profile import profile_job
from kmeans_viz.engine.jobs import drain
from tests.data.reading import read

LABELS = np.array([0, 0, 0, 1, 1, 1])


def profiles(data, labels=LABELS, spare=0):
    means = [data.points[labels == j].mean(axis=0) for j in range(labels.max() + 1)]
    return drain(profile_job(data, labels, np.array(means + means[:spare])))


@pytest.mark.parametrize("scale", ["standard", "range", "none"])
def test_a_profile_names_what_sets_a_cluster_apart(scale):
    rows = "noise,mass\n100,1\n,5\n900,3\n500,2\n100,10\n500,11\n900,12\n"
    light, heavy, empty = profiles(read(rows, scale=scale), spare=1)
    assert (light.size, light.share) == (3, 0.5)
    np.testing.assert_allclose(heavy.centre, [500, 11])
    assert [trait.text for trait in light.traits] == ["low mass (2 vs 6.5)"]
    assert heavy.traits[0].score == pytest.approx(4.5 / np.std([1, 2, 3, 10, 11, 12]))
    assert [(e.role, e.point, e.text) for e in light.examples] == [("Most typical", 2, "Row 4")]
    assert (empty.size, empty.traits, empty.examples) == (0, [], [])


@pytest.mark.parametrize(("direction", "best"), [("minimize", 4), ("maximize", 3)])
def test_the_best_trial_follows_the_direction(direction, best):
    study = optuna.create_study(direction=direction)
    for value in [1, 2, 3, 12, 10, 11]:
        study.add_trial(optuna.trial.create_trial(value=value))
    example = profiles(kv.load(study))[1].examples[-1]
    assert (example.role, example.point) == ("Best", best)
    assert example.text.startswith(f"Trial {best} (value = ")


@pytest.mark.parametrize("factor", [1e-200, 1e200])
def test_a_profile_holds_at_any_magnitude(factor):
    light, _ = profiles(kv.load(np.array([1, 3, 2, 10, 11, 12]) * factor, scale="none"))
    assert light.traits[0].score == pytest.approx(-4.5 / np.std([1, 2, 3, 10, 11, 12]))
    assert light.examples[0].point == 2


def test_with_no_direction_both_ends_are_named():
    data = read("value,params_x\n1,1\n2,2\n3,3\n12,4\n10,5\n11,7\n")
    assert [(e.role, e.point) for e in profiles(data)[1].examples[1:]] == [
        ("Lowest", 4),
        ("Highest", 3),
    ]


def test_the_typical_point_is_the_nearest_across_blocks():
    data = kv.blobs(n=150_000, blobs=3, noise=0)
    for profile in profiles(data, data.truth):
        distances = np.linalg.norm(data.points - profile.centre, axis=1)
        assert profile.examples[0].point == distances.argmin()
