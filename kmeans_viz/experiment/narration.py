"""The caption: what just happened, and what comes next."""

import math
from dataclasses import dataclass

import numpy as np

from kmeans_viz.data.wording import count
from kmeans_viz.engine.elbow import Elbow
from kmeans_viz.engine.lloyd import State
from kmeans_viz.experiment.compare import SAME_OPTIMUM
from kmeans_viz.experiment.run import Run
from kmeans_viz.experiment.wording import figure, listed, percent

STARTS = {
    "k-means++": "k-means++ chose {k}, each likely to be far from the others.",
    "random": "The start is {k} on points picked at random.",
    "corner": "The start is {k} in one corner: a bad one, on purpose.",
    "farthest": "The start is {k}, each on the point farthest from the others.",
    "placed": "You placed {k}. Click a point for another, or a centroid to remove it.",
}


@dataclass(frozen=True)
class Caption:
    title: str
    text: str


def narrate(run: Run, elbow: Elbow | None) -> Caption:
    """With the `elbow` of the same data, the caption also says how good the result is."""
    entry = run.entry
    if entry.state is None:
        return _before_start(run)
    if entry.kind == "start":
        start = STARTS[run.algorithm.init].format(k=count(run.k, "centroid"))
        return Caption("Ready", f"{start} Next: assign.")
    state = entry.state
    before = run.timeline.entries[run.timeline.position - 1].inertia
    if entry is run.unbeaten:
        return Caption(
            "Escape · Converged",
            f"The search found nothing better: J stays at {figure(state.inertia)}.",
        )
    if entry.edit is not None:
        return _edited(run, state, entry.edit.marked, elbow)
    if state.converged:
        return Caption(
            f"Converged after {count(state.iteration, 'iteration')}",
            f"No point changed cluster. {_empties(state)}{_verdict(state.inertia, run.k, elbow)}",
        )
    if state.finished:
        return Caption(
            f"Iteration {state.iteration} · Assign",
            "The run stopped at its limit of iterations, and has not converged.",
        )
    if entry.kind == "assign":
        news = f"J is {figure(state.inertia)}."
        if run.changed is not None:
            news = f"{state.changed:,} changed cluster; {_trend(before, state.inertia)}."
        return Caption(
            f"Iteration {state.iteration} · Assign",
            f"Each point joined its nearest centroid. {news} {_empties(state)}Next: update.",
        )
    way = "to" if run.algorithm.update == "mean" else "towards"
    return Caption(
        f"Iteration {state.iteration} · Update",
        f"Each centroid moved {way} the mean of its points; {_trend(before, state.inertia)}. "
        f"{_empties(state)}Next: assign.",
    )


def _before_start(run: Run) -> Caption:
    if run.entry.kind == "place":
        return Caption("Place the centroids", "Click a point to put a starting centroid on it.")
    chosen = len(run.entry.centroids)
    return Caption(
        f"k-means++ · {chosen} of {run.k} chosen",
        "The stronger a point's colour, the likelier it is next: its chance grows with the "
        "squared distance to the nearest centroid."
        if chosen
        else "Every point has the same chance of being the first centroid. Next: pick one.",
    )


def _edited(run: Run, state: State, marked: tuple[int, ...], elbow: Elbow | None) -> Caption:
    kind = run.entry.kind
    who = listed(marked, "centroid") if marked else ""
    if kind in ("drag", "add", "remove"):
        verb = {"drag": "moved", "add": "added", "remove": "removed"}[kind]
        return Caption(
            f"{who or 'A centroid'} {verb}",
            f"The run goes on from here with k = {run.k}. Next: assign.",
        )
    if kind == "jump":
        return Caption(
            "Escape · Jump",
            f"{who} did little good, and jumped to where points were poorly served. Next: settle.",
        )
    ending = "Converged" if state.converged else "Not settled"
    earlier = [e.inertia for e in run.timeline.past[:-1] if e.kind != "jump"]
    before = earlier[-1] if earlier else math.nan
    if kind == "escaped":
        how = f"{who} found a better place" if marked else "Points on a boundary changed sides"
        return Caption(
            f"Escape · {ending}",
            f"{how}: {_trend(before, state.inertia)}, "
            f"from {figure(before)} to {figure(state.inertia)}.",
        )
    if kind == "fit":
        return Caption(
            f"{count(run.k, 'cluster')} · {ending}",
            f"{_about_k(run.k, elbow)}{_empties(state)}"
            "This is the best fit found; Restart shows a run step by step.",
        )
    against = "" if math.isnan(before) else f"; your run had {figure(before)}"
    return Caption(
        f"Best of 10 · {ending}",
        f"The lowest J of ten starts is {figure(state.inertia)}{against}. {_empties(state)}",
    )


def _trend(before: float, after: float) -> str:
    if not before > 0 or math.isclose(before, after, rel_tol=1e-12):
        return "J is unchanged" if math.isclose(before, after) else f"J is {figure(after)}"
    return f"J {'fell' if after < before else 'rose'} by {percent(abs(after / before - 1))}"


def _empties(state: State) -> str:
    empty = [] if state.sizes is None else np.flatnonzero(state.sizes == 0).tolist()
    if not empty:
        return ""
    cause = ": the data has too few distinct points" if state.inertia == 0 else ""
    return f"{listed(empty, 'cluster')} {'is' if len(empty) == 1 else 'are'} empty{cause}. "


def _about_k(k: int, elbow: Elbow | None) -> str:
    if elbow is None:
        return ""
    if not elbow.clear:
        return "No clear elbow: the data does not settle the number of groups. "
    return (
        "The elbow is clear. "
        if k == elbow.suggested_k
        else f"The elbow suggests {elbow.suggested_k}. "
    )


def _verdict(inertia: float, k: int, elbow: Elbow | None) -> str:
    if elbow is None or k > len(elbow.inertia):
        return ""
    best_known = float(elbow.inertia[k - 1])
    if inertia <= best_known * (1 + SAME_OPTIMUM):
        return "No clearly lower J is known for this k."
    return f"This is only a local optimum: J can be as low as {figure(best_known)}. Try Escape."
