"""The switches for what is drawn."""

from kmeans_viz.experiment.changes import Change
from kmeans_viz.experiment.experiment import Experiment
from kmeans_viz.ui.kit import Kit, mark
from kmeans_viz.ui.markup import tag

SWITCHES = {
    "spheres": "Influence spheres (a visual aid)",
    "trails": "Centroid trails",
    "boundaries": "Cluster boundaries",
    "truth": "True groups",
    "table": "Cluster table",
}
NO_BOUNDARIES = "Off in a projection: the true walls also depend on the columns that it hides."


class ShowPanel:
    def __init__(self, experiment: Experiment, kit: Kit) -> None:
        self._experiment = experiment
        self._switches = {
            name: kit.switch(label, lambda on, name=name: experiment.set_display(**{name: on}))  # type: ignore[misc]
            for name, label in SWITCHES.items()
        }
        self._reason = kit.html(value=tag("p.hint", NO_BOUNDARIES))
        children = list(self._switches.values())
        children.insert(list(SWITCHES).index("boundaries") + 1, self._reason)
        self.widget = kit.box("section switches", kit.heading("Show"), *children)

    def show(self, changes: Change) -> None:
        if not changes & (Change.SETTINGS | Change.DATA):
            return
        subject = self._experiment.subject
        is_exact = subject is None or subject.projection.exact
        for name, switch in self._switches.items():
            is_possible = is_exact or name != "boundaries"
            switch.value = is_possible and getattr(self._experiment.display, name)
            switch.disabled = not is_possible
        mark(self._reason, "hidden", is_exact)
        mark(self._switches["truth"], "hidden", subject is None or subject.dataset.truth is None)
