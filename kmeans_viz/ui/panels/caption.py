"""What lies over the top of the scene: the caption, progress, and any notice."""

from kmeans_viz.experiment.changes import Change
from kmeans_viz.experiment.experiment import Experiment
from kmeans_viz.ui.kit import Kit
from kmeans_viz.ui.markup import join, sends, tag


class CaptionPanel:
    def __init__(self, experiment: Experiment, kit: Kit) -> None:
        self._experiment = experiment
        self._caption = kit.html("caption")
        self._asides = kit.html("asides")
        self._notice = kit.html("notice")
        self.widget = kit.box("overlay", self._caption, self._asides, self._notice)

    def show(self, changes: Change) -> None:
        experiment = self._experiment
        caption, activity, subject = experiment.caption, experiment.activity, experiment.subject
        self._caption.value = join([tag("h2", caption.title), tag("p", caption.text)])

        asides = []
        if subject is not None and subject.projection.note:
            asides.append(tag("p.projection", subject.projection.note))
        if experiment.refusal is not None and subject is not None:
            behind = f"Still showing {subject.dataset.name}, not what the Data panel asks for."
            asides.append(tag("p.behind", behind, title=experiment.refusal))
        if experiment.isolated is not None:
            label = f"Cluster {experiment.isolated} alone · Show all"
            asides.append(tag("button.chip", label, **sends("isolate", experiment.isolated)))
        if activity.label:
            bar = tag("progress", value=activity.percent, max=100, aria_label=activity.label)
            asides.append(tag("p.progress", bar, f"{activity.label}…"))
        self._asides.value = join(asides)

        if Change.NOTICE in changes:
            notice = experiment.notice
            close = tag("button.close", "×", aria_label="Dismiss", **sends("dismiss"))
            self._notice.value = "" if notice is None else tag("div", tag("p", notice.text), close)
