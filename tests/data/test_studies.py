import logging
import sqlite3
from contextlib import closing

import numpy as np
import optuna
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from optuna.distributions import CategoricalDistribution, FloatDistribution, IntDistribution
from optuna.storages import JournalStorage
from optuna.storages.journal import JournalFileBackend, JournalFileOpenLock
from optuna.trial import TrialState, create_trial

from kmeans_viz.data.load import load, open_source
from kmeans_viz.data.options import Options
from kmeans_viz.data.trials import pareto_job
from kmeans_viz.engine.errors import InputError
from kmeans_viz.engine.jobs import drain
from tests.data.reading import exported, noted, read

pytestmark = pytest.mark.filterwarnings("ignore::optuna.exceptions.ExperimentalWarning")
optuna.logging.set_verbosity(logging.ERROR)

DISTRIBUTIONS = {
    "rate": FloatDistribution(1e-6, 1, log=True),
    "layers": IntDistribution(1, 3),
    "units_2": IntDistribution(1, 99),
    "kind": CategoricalDistribution(["a", "b"]),
}
# Mass is minimised and stiffness maximised. Trial 3 is dominated, and trial 4 is infeasible.
VALUES = [[1, 1], [2, 5], [4, 6], [5, 2], [0, 9], [float("inf"), 3]]


def add(study, values, index=0, **more):
    params = {"rate": 10.0 ** -(index % 6), "layers": index % 3 + 1, "kind": "ab"[index % 2]}
    if params["layers"] >= 2:
        params["units_2"] = 10 + index
    used = {name: DISTRIBUTIONS[name] for name in params}
    study.add_trial(create_trial(values=values, params=params, distributions=used, **more))


def designs(storage=None):
    study = optuna.create_study(
        study_name="designs", storage=storage, directions=["minimize", "maximize"]
    )
    study.set_metric_names(["mass", "stiffness"])
    for index, values in enumerate(VALUES):
        add(study, values, index, system_attrs={"constraints": [-1.0, float(index == 4)]})
    add(study, None, state=TrialState.FAIL)
    study.ask()
    return study


def single(values, storage=None, name="single"):
    study = optuna.create_study(study_name=name, storage=storage)
    for index, value in enumerate(values):
        add(study, [value], index)
    return study


def journal(path):
    return JournalStorage(JournalFileBackend(str(path), JournalFileOpenLock(str(path))))


def contents(folder):
    return {path.name: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.iterdir()}


@pytest.fixture(scope="module", params=["live", "journal", "sqlite"])
def stored(request, tmp_path_factory):
    path = tmp_path_factory.mktemp("study") / "a #1 100%.data"
    if request.param == "live":
        return designs()
    plain = path.with_name("plain")
    storage = journal(plain) if request.param == "journal" else f"sqlite:///{plain}"
    designs(storage)
    path.write_bytes(plain.read_bytes())
    return path


def test_by_default_the_feasible_trials_cluster_by_their_objectives(stored):
    data = load(stored, scale="none")
    assert (data.columns, data.rows) == (["mass", "stiffness"], 8)
    assert data.points.tolist() == VALUES[:4]
    for words in (["2 trials", "not complete"], ["1 trial", "finite"], ["1 trial", "infeasible"]):
        assert noted(data, *words)
    header, first, *others = exported(data)
    assert header[:6] == ["number", "state", "mass", "stiffness", "rate", "layers"]
    assert first[:6] == ["0", "COMPLETE", "1", "1", "1", "1"]
    assert [row[-1] for row in others] == ["1", "2", "3", "", "", "", ""]
    assert data.describe_row(2)[0] == "Trial 2"


def test_all_trials_and_the_pareto_front(stored):
    assert load(stored, scale="none", trials="all").points.tolist() == VALUES[:5]
    assert load(stored, scale="none", trials="pareto").points.tolist() == VALUES[:3]


def test_variables_keep_every_trial_and_their_log_scale(stored):
    data = load(stored, scale="none", space="variables")
    assert data.columns == ["rate", "layers"]
    np.testing.assert_allclose(data.points[:, 0], [0, -1, -2, -3])
    np.testing.assert_allclose(data.to_units(np.array([[-1.5, 2]])), [[10**-1.5, 2]])
    assert noted(data, "units_2", "conditional")
    assert noted(data, "kind", "categorical")
    assert noted(data, "rate", "log scale")
    assert load(stored, space="combined").columns == ["mass", "stiffness", "rate", "layers"]


def test_one_objective_is_combined_and_a_study_has_no_missing_code():
    data = load(single([3, -999, 5, -999]), scale="none")
    assert data.columns == ["value", "rate", "layers"]
    assert data.points[:, 0].tolist() == [3, -999, 5, -999]


def test_constraints_stored_by_name_count_too():
    study = single([1, 2])
    add(study, [3], system_attrs={"constraints:stress": 0.5})
    assert len(load(study).points) == 2


@pytest.mark.parametrize("finished", [0, 1])
def test_too_few_trials_get_a_message_with_the_count(finished):
    study = single([1.0] * finished)
    study.ask()
    with pytest.raises(InputError, match=f"{finished} usable trials? out of {finished + 1}"):
        load(study)


def test_the_first_study_with_most_usable_trials_is_read(tmp_path):
    storage = journal(tmp_path / "log")
    designs(storage)
    single(range(5), storage, "first")
    single(range(5), storage, "second")
    single([], storage, "empty")
    source = open_source(tmp_path / "log")
    assert noted(source.dataset(), "'first'", "designs, second and empty")
    assert source.choices(Options(trials="all")).study.chosen == "designs"
    choices = source.choices(Options(study="empty"))
    assert (choices.study.chosen, choices.space.chosen) == ("empty", "combined")
    with pytest.raises(InputError, match="no study 'third'"):
        source.dataset(Options(study="third"))


def test_studies_that_share_a_store_keep_their_own_trials_in_order(tmp_path, monkeypatch):
    monkeypatch.setattr("kmeans_viz.data.readers.stores._STORE_SLICE", 2)
    storage = optuna.storages.RDBStorage(f"sqlite:///{tmp_path / 'study.db'}")
    studies = [single([], storage, name) for name in ("even", "odd")]
    for index in range(9):
        add(studies[index % 2], [index], index)
    source = open_source(tmp_path / "study.db")
    for name, values in {"even": [0, 2, 4, 6, 8], "odd": [1, 3, 5, 7]}.items():
        assert source.dataset(Options(study=name, scale="none")).points[:, 0].tolist() == values


def test_a_journal_as_it_may_be_found(tmp_path):
    single([1, 2, 4], journal(tmp_path / "log"))
    content = (tmp_path / "log").read_bytes()
    for form in (
        content + b'{"op_code":4,"wor',
        content.replace(b"\n", b"\r\n"),
        content.replace(b"\n", b"\r"),
        content.rstrip(),
        b"# a comment\n" + content,
        content.decode().encode("utf-16"),
    ):
        assert read(form).points[:, 0].tolist() == [1, 2, 4]
    with pytest.raises(InputError, match="Line 5 of the journal"):
        read(content + b'{"op_code":4,"wor\n' + content)
    with pytest.raises(InputError, match="Optuna cannot read"):
        read(b'{"op_code": 0}\n')


@pytest.mark.parametrize("mode", ["wal", "delete"])
def test_a_store_in_use_is_read_whole_and_left_alone(tmp_path, mode):
    path = tmp_path / "study.db"
    study = single([1, 2], optuna.storages.RDBStorage(f"sqlite:///{path}"))
    with closing(sqlite3.connect(path)) as writer:
        writer.execute(f"PRAGMA journal_mode={mode}")
        writer.execute("SELECT * FROM trials").fetchall()
        add(study, [4], 2)
        writer.execute("UPDATE trial_values SET value = 0")
        before = contents(tmp_path)
        assert load(path, scale="none").points[:, 0].tolist() == [1, 2, 4]
        assert contents(tmp_path) == before
        assert noted(load(path.read_bytes()), "-wal") == (mode == "wal")


def test_an_old_schema_is_upgraded_in_a_copy_and_quietly(tmp_path, capfd, monkeypatch):
    path = tmp_path / "study.db"
    single([1, 2, 4], f"sqlite:///{path}")
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("DROP INDEX ix_trials_study_id")
        database.execute("UPDATE alembic_version SET version_num = 'v3.0.0.d'")
    with pytest.raises(RuntimeError, match="no longer compatible"):
        optuna.storages.RDBStorage(f"sqlite:///{path}")
    before, users_logger = contents(tmp_path), logging.getLogger("the user's own")
    monkeypatch.setattr(logging.root, "handlers", [])
    assert load(path, scale="none").points[:, 0].tolist() == [1, 2, 4]
    assert contents(tmp_path) == before
    assert capfd.readouterr() == ("", "")
    assert (users_logger.disabled, logging.root.handlers) == (False, [])


def test_another_kind_of_database_gets_a_message(tmp_path):
    with closing(sqlite3.connect(tmp_path / "other.db")) as database:
        database.execute("CREATE TABLE t (x)")
    with pytest.raises(InputError, match="no Optuna study"):
        load(tmp_path / "other.db")


@pytest.mark.parametrize("saved", [lambda f: f, lambda f: f.to_csv().encode()])
def test_the_layout_of_trials_dataframe(saved):
    data = load(saved(designs().trials_dataframe()), scale="none", space="combined")
    assert data.columns == ["values_mass", "values_stiffness", "params_layers", "params_rate"]
    assert data.points[:, :2].tolist() == VALUES[:4]
    assert data.describe_row(3)[0] == "Trial 3"


@pytest.mark.parametrize("index", [True, False])
def test_a_saved_frame_with_two_header_rows(index):
    content = designs().trials_dataframe(multi_index=True).to_csv(index=index)
    data = read(content)
    assert (data.columns, data.points.tolist()) == (["values_mass", "values_stiffness"], VALUES[:4])


def test_a_trial_with_a_gap_is_named_by_its_own_number():
    assert noted(load(designs(), columns="units_2"), "gap in units_2: trials 0 and 3.")


def test_the_layout_of_tunny_dashboard():
    header = "Number,State,v0,v1,Param x,UserAttribute Constraint\n"
    rows = '3,COMPLETE,1,5,7,"[-1.0, 0.0]"\n4,COMPLETE,2,6,8,"[-1.0, 2e-3]"\n'
    data = read(header + rows + "5,FAIL,9,9,9,\n8,Complete.,3,1,2,[-4]\n")
    assert (data.columns, data.points.tolist()) == (["v0", "v1"], [[1, 5], [3, 1]])
    assert noted(read(header + rows.replace("-1.0", "1.0")), "No trial is feasible")


def test_the_layout_of_design_explorer():
    content = "in:Depth [m],out:Heat,out:Light,img\n1,5,3,a.png\n2,6,1,b.png\n4,7,2,c.png\n"
    assert read(content).columns == ["out:Heat", "out:Light"]
    assert read(content, columns="out:Light,in:Depth [m]").points.tolist()[0] == [3, 1]
    front = read(content, trials="pareto")
    assert front.points.tolist() == [[5, 3], [6, 1]]
    assert noted(front, "minimised")


def test_the_pareto_front_of_a_table_with_decimal_commas():
    content = "in:x;out:a;out:b\n1;1,234;5\n2;2,5;6\n3;3,5;1\n"
    assert read(content, trials="pareto").points.tolist() == [[1.234, 5], [3.5, 1]]


def test_a_code_named_for_a_study_costs_its_trials_and_no_column():
    data = load(single([3, -999, 5, 6]), scale="none", missing=-999)
    assert data.points[:, 0].tolist() == [3, 5, 6]


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.integers(1, 700), st.integers(1, 4), st.integers(2, 40), st.integers(0, 99))
def test_the_pareto_front_equals_the_definition(n, objectives, levels, seed):
    costs = np.random.default_rng(seed).integers(0, levels, (n, objectives)).astype(float)
    beaten = ((costs[:, None] <= costs).all(2) & (costs[:, None] < costs).any(2)).any(0)
    np.testing.assert_array_equal(drain(pareto_job(costs)), ~beaten)
