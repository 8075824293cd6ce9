"""The lessons run from top to bottom, and what their text says comes true."""

from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"

# Each of these runs as a last cell of its lesson.
CLAIMS = {
    "lloyd-by-hand": """
assert np.array_equal(labels, run.labels) and np.allclose(centroids, run.centroids)
assert np.isclose(inertia(points, centroids, labels), run.inertia)
assert kv.adjusted_rand(data.truth, labels) == 1
assert np.bincount(data.truth).tolist() == [180] * 5
sizes = np.sort(np.bincount(worst.labels))
assert sizes[-1] == 360 and sizes[0] + sizes[1] == 180, sizes
assert np.isclose(best.inertia, run.inertia) and worst.inertia > 2 * best.inertia
""",
    "optuna-study": """
assert (curve.suggested_k, curve.clear) == (4, True), curve
valleys = np.array([[3, 2], [-2.81, 3.13], [-3.78, -3.28], [3.58, -1.85]])
apart = np.linalg.norm(((centres - [1000, 7]) / [100, 1])[:, None] - valleys, axis=2)
assert sorted(apart.argmin(axis=1)) == [0, 1, 2, 3] and apart.min(axis=1).max() < 0.3, centres
assert len(data.points) == sum(trial.value <= 10 for trial in study.trials)
assert agreement < 0.8, agreement
assert kv.adjusted_rand(families.labels, dashboard.labels) == 1
assert not kv.elbow(kv.load(study, space="variables", trials="all").points).clear
""",
}


def read(name):
    return nbformat.read(NOTEBOOKS / f"{name}.ipynb", as_version=4)


def test_every_lesson_has_its_claims_checked():
    assert {path.stem for path in NOTEBOOKS.glob("*.ipynb")} == {"dashboard", *CLAIMS}


@pytest.mark.parametrize("name", ["dashboard", *CLAIMS])
def test_a_notebook_is_stored_without_outputs(name):
    notebook = read(name)
    nbformat.validate(notebook)
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in notebook.cells)
    assert "widgets" not in notebook.metadata


@pytest.mark.parametrize("name", CLAIMS)
def test_a_lesson_runs_and_its_claims_hold(name, tmp_path):
    lesson = read(name)
    lesson.cells.append(nbformat.v4.new_code_cell(CLAIMS[name]))
    NotebookClient(lesson, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()

    outputs = [output for cell in lesson.cells for output in cell.get("outputs", [])]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    assert not any("False" in output.get("text", "") for output in outputs)
    assert any("application/vnd.jupyter.widget-view+json" in o.get("data", {}) for o in outputs)
    assert not list(tmp_path.iterdir()), "A lesson leaves no file behind."
