"""The whole page as one widget."""

from typing import Any, Protocol

import ipywidgets as widgets
import numpy as np
from numpy.typing import NDArray

from kmeans_viz.data.dataset import Dataset
from kmeans_viz.data.limits import MAX_BYTES
from kmeans_viz.data.options import Options
from kmeans_viz.engine.errors import InputError
from kmeans_viz.experiment.changes import Change
from kmeans_viz.experiment.experiment import Experiment
from kmeans_viz.ui.bridge import Bridge
from kmeans_viz.ui.conductor import Conductor
from kmeans_viz.ui.kit import Kit
from kmeans_viz.ui.panels.algorithm import AlgorithmPanel
from kmeans_viz.ui.panels.caption import CaptionPanel
from kmeans_viz.ui.panels.data import DataPanel
from kmeans_viz.ui.panels.drawer import Drawer
from kmeans_viz.ui.panels.figures import FiguresPanel
from kmeans_viz.ui.panels.header import Header
from kmeans_viz.ui.panels.show import ShowPanel
from kmeans_viz.ui.panels.transport import Transport
from kmeans_viz.ui.stage import Stage
from kmeans_viz.ui.transfer import Transfer


class View(Protocol):
    widget: widgets.Widget

    def show(self, changes: Change) -> None: ...


class Dashboard(widgets.Box):  # type: ignore[misc]
    """`data` is a data set or anything that `load` takes, with its options as keywords.

    With `own_page` the dashboard fills the window, takes all keys and follows the address.
    """

    def __init__(
        self, data: object = None, k: int | None = None, *, own_page: bool = False, **options: Any
    ) -> None:
        experiment = Experiment(data, Options.from_keywords(options), k)
        if not own_page:
            # The next line of a notebook may already ask for the labels.
            experiment.open_link("")
            experiment.finish(figures=False)
            if experiment.run is None and experiment.notice is not None:
                raise InputError(experiment.notice.text)
            if k is not None and experiment.k < k:
                raise InputError(f"k is {k}, but there are only {experiment.k} points. Lower it.")
        elif data is None:
            experiment.open_link("")
        self.experiment = experiment

        self._kit = kit = Kit(after_input=lambda: self._show(Change.SETTINGS))
        bridge = kit.make(Bridge, "bridge", own_page=own_page, max_bytes=MAX_BYTES)
        Transfer(experiment, bridge)
        self._stage = stage = Stage(experiment, lambda frame: conductor.drawn(frame))
        conductor = Conductor(experiment, bridge, stage.scene)
        header = Header(experiment, kit, own_page)
        caption, transport = CaptionPanel(experiment, kit), Transport(experiment, kit)
        drawer, figures = Drawer(experiment, kit), FiguresPanel(experiment, kit)
        left: list[View] = [
            panel(experiment, kit) for panel in (DataPanel, AlgorithmPanel, ShowPanel)
        ]
        # The scene comes first, so that its pixels wait for no panel.
        self._views: list[View] = [stage, caption, transport, figures, drawer, header, *left]
        self._views.append(conductor)
        self._show(~Change(0))
        experiment.subscribe(self._show)

        view = kit.box("view", stage.widget, caption.widget, transport.widget)
        main = kit.box(
            "main",
            kit.box("left", *(panel.widget for panel in left)),
            kit.box("middle", view, drawer.widget),
            figures.widget,
        )
        classes = ["kv-app", "kv-page" if own_page else "kv-inline", "mathjax_ignore"]
        super().__init__([bridge, header.widget, main], layout=kit.layout, _dom_classes=classes)

    @property
    def data(self) -> Dataset | None:
        """The data on show."""
        subject = self.experiment.subject
        return None if subject is None else subject.dataset

    @property
    def labels(self) -> NDArray[np.integer] | None:
        """(n,): the present cluster of each of `data.points`. None before the first assign."""
        run = self.experiment.run
        return None if run is None else run.labels

    @property
    def centroids(self) -> NDArray[np.floating] | None:
        """(k, d): the present centroids, in the space of `data.points`."""
        run = self.experiment.run
        return None if run is None else run.entry.centroids

    def close(self) -> None:
        """Free every widget of the dashboard."""
        # The base class also calls this when the constructor has raised.
        if getattr(self, "comm", None) is not None:
            self._views = []
            super().close()
            self._stage.scene.close()
            self._kit.close()

    def _show(self, changes: Change) -> None:
        with self._kit.showing():
            for view in self._views:
                view.show(changes)
