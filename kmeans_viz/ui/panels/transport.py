"""The buttons and the timeline under the cube."""

from kmeans_viz.experiment.changes import Change
from kmeans_viz.experiment.experiment import Experiment
from kmeans_viz.ui.kit import Kit, mark


class Transport:
    def __init__(self, experiment: Experiment, kit: Kit) -> None:
        self._experiment = experiment
        self._back = kit.button("Back", experiment.back, "back", "Undo one half-step (←)")
        self._step = kit.button("Step", experiment.step, "step", "Take the next half-step (→)")
        self._play = kit.button("Play", experiment.toggle_play, "play")
        self._converge = kit.button("Converge", experiment.converge, "", "Run to the fixed point")
        self._timeline = kit.slider("Half-step", lambda at: experiment.seek(int(at)), "timeline")
        self.widget = kit.box(
            "transport",
            kit.button("Restart", experiment.restart, "restart", "Start again with the next seed"),
            self._back,
            self._step,
            self._play,
            self._converge,
            self._timeline,
        )

    def show(self, changes: Change) -> None:
        experiment, run = self._experiment, self._experiment.run
        self._play.description = "Pause" if experiment.activity.playing else "Play"
        if run is None or not changes & (Change.RUN | Change.SETTINGS):
            return
        if Change.RUN in changes or not experiment.activity.playing:
            with self._timeline.hold_sync():
                self._timeline.high = run.timeline.last_position
                self._timeline.value = run.timeline.position
        # Dimmed and not disabled, since a disabled button would lose the keyboard's focus.
        mark(self._back, "spent", run.timeline.position == 0)
        mark(self._step, "spent", not run.can_step)
        mark(self._converge, "spent", not run.can_step or run.entry.finished)
