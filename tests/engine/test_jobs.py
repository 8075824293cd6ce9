import pytest

from kmeans_viz.engine.checks import checks_job
from kmeans_viz.engine.elbow import elbow, elbow_job
from kmeans_viz.engine.fit import fit_job
from kmeans_viz.engine.jobs import blocks
from kmeans_viz.engine.lloyd import Lloyd
from kmeans_viz.engine.nearest import nearest_job
from kmeans_viz.engine.search import escape_job
from kmeans_viz.engine.seeding import chances_job, start_job
from kmeans_viz.engine.silhouette import silhouette_job
from tests.engine.examples import groups

JOBS = {
    "start": lambda points, truth: start_job(points, 5),
    "chances": lambda points, truth: chances_job(points, points[:3]),
    "nearest": lambda points, truth: nearest_job(points, points[:5]),
    "step": lambda points, truth: Lloyd(points, 5).step_job(),
    "converge": lambda points, truth: Lloyd(points, 5).converge_job(),
    "fit": lambda points, truth: fit_job(points, 6),
    "fit from an array": lambda points, truth: fit_job(points, 5, points[:5]),
    "escape": lambda points, truth: escape_job(points, points[:25:5]),
    "elbow": lambda points, truth: elbow_job(points, 6),
    "suggestion": lambda points, truth: elbow(points, 6).suggest_job(),
    "silhouette": lambda points, truth: silhouette_job(points, truth, 200),
    "checks": lambda points, truth: checks_job(points, [Lloyd(points, 5).state], None),
}


@pytest.mark.parametrize("name", JOBS)
@pytest.mark.parametrize("d", [3, 6])
def test_progress_comes_in_pieces_and_never_goes_back(name, d):
    progress = list(JOBS[name](*groups(50_000, 5, d, spread=0.1)))
    assert len(progress) > 3
    assert [round(done, 9) for done in progress] == sorted(round(done, 9) for done in progress)
    assert 0 <= progress[0] <= progress[-1] <= 1


def test_blocks_cover_every_row_once():
    assert blocks(5, 3, 6) == [slice(0, 2), slice(2, 4), slice(4, 5)]
    assert blocks(2, 100, 6) == [slice(0, 1), slice(1, 2)]
    assert blocks(0, 1) == []
