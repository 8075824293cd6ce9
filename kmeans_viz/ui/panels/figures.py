"""The right-hand panel: scores, charts and checks."""

import math

from kmeans_viz.engine.checks import Check
from kmeans_viz.engine.elbow import Elbow
from kmeans_viz.experiment.changes import Change
from kmeans_viz.experiment.experiment import Experiment
from kmeans_viz.experiment.wording import figure, score
from kmeans_viz.ui.charts.elbow import elbow_chart
from kmeans_viz.ui.charts.inertia import inertia_chart
from kmeans_viz.ui.charts.silhouette import silhouette_chart
from kmeans_viz.ui.kit import Kit
from kmeans_viz.ui.markup import Markup, join, tag

PENDING = "…"
MARKS = {"pass": "✓", "fail": "✗", "waiting": "○"}


class FiguresPanel:
    def __init__(self, experiment: Experiment, kit: Kit) -> None:
        self._experiment = experiment
        self._scores, self._inertia, self._elbow, self._silhouette, self._checks = (
            kit.html() for _ in range(5)
        )
        self.widget = kit.box(
            "right", self._scores, self._inertia, self._elbow, self._silhouette, self._checks
        )

    def show(self, changes: Change) -> None:
        experiment, run, figures = self._experiment, self._experiment.run, self._experiment.figures
        if Change.RUN in changes:
            chart = inertia_chart(None if run is None else run.timeline)
            self._inertia.value = _titled("J by half-step", "", chart)
        if changes & (Change.RUN | Change.SCORES):
            self._scores.value = self._tiles()
            scores = figures.scores
            waiting = "Scoring…" if run and run.labels is not None else "After the first assign"
            chart = silhouette_chart(None if scores is None else scores.silhouette, waiting)
            self._silhouette.value = _titled("Silhouette", "sampled", chart)
            self._checks.value = _titled("Checks", "", _checklist(figures.checks))
        if changes & (Change.ELBOW | Change.SETTINGS):
            elbow = figures.elbow
            self._elbow.value = _titled("Elbow", _verdict(elbow), elbow_chart(elbow, experiment.k))

    def _tiles(self) -> Markup:
        run, subject = self._experiment.run, self._experiment.subject
        scores = self._experiment.figures.scores
        inertia = math.nan if run is None else run.entry.inertia
        mean = math.nan if run is None else inertia / len(run.points)
        if scores is not None:
            silhouette, ari = score(scores.silhouette.mean), score(scores.ari)
        else:
            silhouette = ari = score(math.nan) if run is None or run.labels is None else PENDING
        has_truth = subject is None or subject.dataset.truth is not None
        return tag(
            "div.tiles",
            _tile("Inertia J", "inertia", figure(inertia), f"mean {figure(mean, 3)}"),
            _tile("Silhouette", "silhouette", silhouette, "sampled"),
            _tile("Adj. Rand", "ari", ari, "vs true groups" if has_truth else "no truth given"),
        )


def _tile(name: str, metric: str, number: str, aside: str) -> Markup:
    value = tag("strong.long" if len(number) > 6 else "strong", number, data_metric=metric)
    return tag("div.tile", tag("span", name), value, tag("small", aside))


def _titled(title: str, aside: str, body: Markup) -> Markup:
    return join([tag("div.titled", tag("h2.heading", title), tag("span", aside)), body])


def _verdict(elbow: Elbow | None) -> str:
    if elbow is None:
        return ""
    if elbow.clear:
        return f"Clear bend at k = {elbow.suggested_k}"
    return f"No clear elbow; best guess k = {elbow.suggested_k}"


def _checklist(checks: tuple[Check, ...] | None) -> Markup:
    if checks is None:
        return tag("p.hint", "Checking…")
    return tag("ul.checks", *map(_check, checks))


def _check(check: Check) -> Markup:
    return tag(
        "li",
        tag("span.mark", MARKS[check.status], role="img", aria_label=check.status),
        tag("span", check.name, "" if check.status == "pass" else tag("small", check.detail)),
        data_status=check.status,
        title=check.detail,
    )
