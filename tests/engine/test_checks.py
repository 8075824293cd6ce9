from dataclasses import replace

import numpy as np
import pytest

from kmeans_viz.engine import checks, tally
from kmeans_viz.engine.checks import checks_job, recovery_check
from kmeans_viz.engine.jobs import drain
from kmeans_viz.engine.lloyd import Lloyd
from tests.engine.examples import groups

POINTS, _ = groups(200, 4, spread=0.2)


def history(rule="mean"):
    run = Lloyd(POINTS, 4, "corner", rule)
    states = [run.state]
    while not run.state.finished:
        run.step()
        states.append(run.state)
    return run, states


def statuses(states, labels, rule="mean"):
    return " ".join(check.status for check in drain(checks_job(POINTS, states, labels, rule)))


@pytest.mark.parametrize(("rule", "after_update"), [("mean", "pass"), ("folded", "waiting")])
def test_a_check_waits_until_it_applies(rule, after_update):
    finished, states = history(rule)
    run = Lloyd(POINTS, 4, "corner", rule)
    assert statuses(states[:1], None, rule) == "waiting waiting pass waiting"
    run.step()
    assert statuses(states[:2], run.labels, rule) == "waiting waiting pass waiting"
    assert statuses(states[:3], run.labels, rule) == f"pass waiting pass {after_update}"
    assert statuses(states, finished.labels, rule) == "pass pass pass pass"


def test_a_move_starts_j_afresh():
    run, states = history()
    run.move(run.centroids + 1)
    states.append(run.state)
    run.step()
    assert statuses([*states, run.state], run.labels) == "pass waiting pass waiting"


def test_a_rise_or_a_wrong_j_fails():
    run, states = history()
    risen = [*states[:2], replace(states[2], inertia=0.0), *states[3:]]
    assert statuses(risen, run.labels) == "fail pass pass pass"
    understated = [*states[:-1], replace(states[-1], inertia=run.inertia * 0.999)]
    assert statuses(understated, run.labels) == "fail pass pass pass"


def test_centroids_off_their_means_fail():
    run, states = history()
    wrong = replace(states[-1], centroids=run.centroids * 1.001)
    assert statuses([wrong], run.labels) == "fail fail pass fail"


def test_a_faulty_engine_fails_the_run_with_one_cluster(monkeypatch):
    monkeypatch.setattr(tally, "updated", lambda centroids, *_: np.zeros_like(centroids))
    assert statuses([Lloyd(POINTS, 4).state], None) == "waiting waiting fail waiting"


def test_k_means_plus_plus_recovers_the_blobs_for_nearly_every_seed():
    assert sum(recovery_check(seed).status == "pass" for seed in range(100)) >= 90


def test_random_starts_in_its_place_fail_for_most_seeds(monkeypatch):
    starts_job = checks.starts_job
    monkeypatch.setattr(
        checks, "starts_job", lambda cloud, k, _, *rest: starts_job(cloud, k, "random", *rest)
    )
    assert sum(recovery_check(seed).status == "fail" for seed in range(40)) > 20
