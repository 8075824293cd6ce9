"""What opens under the scene: a tour, the comparison of starts, and the cluster table."""

from kmeans_viz.experiment.changes import Change
from kmeans_viz.experiment.compare import Comparison
from kmeans_viz.experiment.experiment import Experiment
from kmeans_viz.experiment.tours import Visit
from kmeans_viz.ui.charts.starts import starts_chart
from kmeans_viz.ui.kit import Kit, mark
from kmeans_viz.ui.markup import Markup, join, sends, tag
from kmeans_viz.ui.panels.profile import profile_table


class Drawer:
    def __init__(self, experiment: Experiment, kit: Kit) -> None:
        self._experiment = experiment
        self._tour = kit.html("sheet tour")
        self._comparison = kit.html("sheet comparison")
        self._table = kit.html("sheet profile")
        self.widget = kit.box("drawer", self._tour, self._comparison, self._table)

    def show(self, changes: Change) -> None:
        experiment, comparison = self._experiment, self._experiment.figures.comparison
        if Change.TOUR in changes:
            mark(self._tour, "hidden", experiment.visit is None)
            self._tour.value = "" if experiment.visit is None else _tour(experiment.visit)
        if changes & (Change.COMPARISON | Change.SETTINGS):
            mark(self._comparison, "hidden", comparison is None)
            self._comparison.value = "" if comparison is None else self._compared(comparison)
        if changes & (Change.COMPARISON | Change.SETTINGS | Change.PROFILE | Change.RUN):
            # One at a time, to leave the cube its room.
            is_shown = experiment.display.table and comparison is None
            mark(self._table, "hidden", not is_shown)
            self._table.value = self._profiled() if is_shown else ""

    def _compared(self, comparison: Comparison) -> Markup:
        algorithm = self._experiment.algorithm
        runs = len(comparison.of("random"))
        aside = f"{runs} seeds each at k = {comparison.k}. Click a run to replay it."
        chart = starts_chart(comparison, algorithm.init, algorithm.seed)
        return join([_top("Starts compared", aside, "close_comparison"), chart])

    def _profiled(self) -> Markup:
        experiment, run = self._experiment, self._experiment.run
        subject, profile = experiment.subject, experiment.figures.profile
        if subject is None or profile is None:
            waits = run is not None and run.labels is None and not experiment.activity.label
            body = tag("p.hint", "No point has a cluster yet." if waits else "Working…")
        else:
            body = profile_table(subject.dataset, profile, experiment.isolated)
        scroller = tag(
            "div.scroller",
            body,
            style=f"--kv-rows: {experiment.k}",
            tabindex=0,
            role="region",
            aria_label="Cluster table",
        )
        return join([_top("Clusters", "Click a number to see it alone.", "close_table"), scroller])


def _top(title: str, aside: str, closing: str) -> Markup:
    close = tag("button.close", "×", aria_label=f"Close {title}", **sends(closing))
    return tag("div.titled", tag("h2.heading", title), tag("span", aside), close)


def _tour(visit: Visit) -> Markup:
    stops, index = len(visit.tour.stops), visit.index
    previous = tag(
        "button", "Previous", data_focus="previous", **sends("tour", visit.name, index - 1)
    )
    following = tag(
        "button.primary",
        "Next" if index + 1 < stops else "Finish",
        data_focus="next",
        **sends("tour", visit.name, index + 1),
    )
    words = tag(
        "div",
        tag("p", visit.stop.text),
        tag("p.task", tag("strong", "Try it "), visit.stop.task),
        aria_live="polite",
    )
    return join(
        [
            _top(visit.tour.title, f"{index + 1} of {stops}", "end_tour"),
            tag("div.stop", words, previous if index else "", following),
        ]
    )
