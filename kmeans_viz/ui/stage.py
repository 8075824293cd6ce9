"""Shows the experiment in the scene, and hands the scene's events to the experiment."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from kmeans_viz.engine.errors import InputError
from kmeans_viz.experiment.changes import Change
from kmeans_viz.experiment.experiment import Experiment
from kmeans_viz.experiment.matching import matched
from kmeans_viz.experiment.subject import Subject
from kmeans_viz.ui.scene import Frame, Layers, Scene, SceneEvents


class Stage:
    def __init__(self, experiment: Experiment, on_drawn: Callable[[int], None]) -> None:
        self._experiment = experiment
        self._truth: NDArray[np.integer] | None = None
        self.scene = Scene(
            SceneEvents(
                drawn=on_drawn,
                dragged=experiment.drag,
                point_clicked=experiment.click_point,
                centroid_clicked=experiment.click_centroid,
                background_clicked=lambda: experiment.isolate(None),
                hovered=self._hover,
            )
        )
        self.widget = self.scene.widget

    def show(self, changes: Change) -> None:
        experiment, subject = self._experiment, self._experiment.subject
        if Change.CAMERA in changes:
            try:
                self.scene.set_camera(experiment.camera)
            except InputError as error:
                experiment.report(f"The link has a fault, so the default is used. {error}")
        self.scene.hold(experiment.activity.playing)
        if subject is None:
            return
        if Change.DATA in changes:
            self.scene.show_data(subject.projection.positions, subject.projection.axes)
        codes = subject.dataset.truth_codes if experiment.display.truth else None
        # Matched once, so that the true groups keep their colours while the run goes on.
        if recolours := Change.DATA in changes or (codes is None) != (self._truth is None):
            labels = None if experiment.run is None else experiment.run.labels
            self._truth = None if codes is None else matched(codes, labels)
        self._show_settings(subject)
        if recolours or Change.RUN in changes:
            self._show_frame(subject, jump=Change.DATA in changes)

    def _show_settings(self, subject: Subject) -> None:
        experiment, display = self._experiment, self._experiment.display
        layers = Layers(
            spheres=display.spheres,
            trails=display.trails,
            boundaries=display.boundaries and subject.projection.exact,
            isolated=None if self._truth is not None else experiment.isolated,
        )
        self.scene.show_layers(layers)
        self.scene.set_picking(experiment.is_placing)

    def _show_frame(self, subject: Subject, *, jump: bool) -> None:
        experiment, run = self._experiment, self._experiment.run
        token, to_cube = experiment.player.frame, subject.projection.to_cube
        if run is None:
            self.scene.show(Frame(np.empty((0, 3)), seconds=0, token=token))
            return
        truth, entry = self._truth, run.entry
        sizes = None if entry.state is None else entry.state.sizes
        marked = entry.edit.marked if entry.edit and entry.kind in ("jump", "escaped") else ()
        frame = Frame(
            centroids=to_cube(entry.centroids),
            groups=run.labels if truth is None else truth,
            changed=run.changed if truth is None else None,
            shares=None if sizes is None else sizes / len(run.points),
            trails=list(to_cube(run.timeline.trails()).swapaxes(0, 1)),
            chances=run.chances if truth is None else None,
            marked=marked,
            seconds=0 if jump else experiment.player.seconds(experiment.display.speed),
            token=token,
        )
        self.scene.show(frame)

    def _hover(self, point: int) -> None:
        subject, run = self._experiment.subject, self._experiment.run
        if subject is None or not 0 <= point < len(subject.dataset.points):
            return
        title, fields = subject.dataset.describe_row(point)
        if run is not None and run.labels is not None:
            title = f"{title} · cluster {run.labels[point]}"
        self.scene.show_tooltip(point, title, fields)
