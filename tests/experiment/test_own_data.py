import numpy as np
import pytest

import kmeans_viz as kv
from kmeans_viz.data.options import Options
from kmeans_viz.experiment.experiment import Experiment
from tests.experiment.helpers import do, opened


def table(columns="abcde"):
    rng = np.random.default_rng(1)
    rows = rng.normal(rng.normal(0, 9, (3, len(columns))).repeat(40, axis=0))
    return "\n".join([",".join(columns), *(",".join(map(str, row)) for row in rows)]).encode()


@pytest.fixture
def experiment():
    experiment = opened()
    do(experiment, "open", table(), "parts.csv")
    return experiment


def test_a_file_opens_on_its_best_fit_at_the_suggested_k(experiment):
    assert experiment.k == 3
    assert np.array_equal(experiment.run.labels, kv.fit(experiment.run.points, 3).labels)
    experiment.finish()
    assert [cluster.size for cluster in experiment.figures.profile] == [40, 40, 40]


def test_a_chosen_k_is_fitted_and_outlasts_a_change_of_options(experiment):
    do(experiment, "set_algorithm", k=5)
    do(experiment, "toggle_column", "b")
    assert experiment.subject.dataset.columns == list("acde")
    assert np.array_equal(experiment.run.labels, kv.fit(experiment.run.points, 5).labels)


@pytest.mark.parametrize("content", [b"", b"only,words\nin,here\n", bytes(range(256))])
def test_a_bad_file_gets_a_notice_and_the_page_keeps_its_data(experiment, content):
    run = experiment.run
    do(experiment, "open", content, "bad.csv")
    assert experiment.notice is not None
    assert experiment.run is run
    assert experiment.own_data_name == "parts.csv"


def test_a_drag_in_a_projection_keeps_the_hidden_coordinates(experiment):
    do(experiment, "set_axes", ["e", "a", "c"])
    before = experiment.run.entry.centroids[0]
    do(experiment, "drag", 0, (0.5, 0.4, 0.3))
    after = experiment.run.entry.centroids[0]
    assert np.array_equal(after[[1, 3]], before[[1, 3]])
    assert np.allclose(experiment.subject.projection.to_cube(after), (0.5, 0.4, 0.3))


def test_no_link_holds_the_users_rows(experiment):
    with pytest.raises(kv.InputError, match="cannot hold your own data"):
        experiment.link()


def test_a_fragment_applies_to_the_launched_file_unless_it_names_other_data(tmp_path):
    path = tmp_path / "parts.csv"
    path.write_bytes(table())
    experiment = Experiment(path, Options(columns="a,b"))
    do(experiment, "open_link", "k=4")
    assert (experiment.subject.dataset.columns, experiment.k) == (["a", "b"], 4)
    do(experiment, "open_link", "preset=rings")
    assert (experiment.own_data_name, experiment.subject.recipe.preset) == (None, "rings")


def test_an_export_before_the_first_assign_says_what_to_do():
    experiment, saved = opened(), []
    do(experiment, "export", "rows", saved.append)
    assert saved == []
    assert "Step" in experiment.notice.text


def test_a_start_left_from_a_lesson_does_not_decide_a_files_result():
    experiment = opened("init=corner&update=folded&seed=3")
    do(experiment, "open", table(), "parts.csv")
    assert np.array_equal(
        experiment.run.entry.centroids, kv.fit(experiment.run.points, 3).centroids
    )


def test_options_that_cannot_be_used_are_flagged_until_they_can(experiment):
    do(experiment, "set_options", columns=["nowhere"])
    do(experiment, "step")
    assert "nowhere" in experiment.refusal
    do(experiment, "set_options", columns=["a"])
    assert experiment.refusal is None


def test_spare_clusters_are_explained():
    experiment = opened()
    do(experiment, "open", np.array([2.0, 2, 2, 7, 7]), k=3)
    assert "is empty: the data has too few distinct points" in experiment.caption.text
