"""The Data panel: a preset with its sliders, or the options of an opened file."""

from typing import Any

from kmeans_viz.data.generate import PRESETS
from kmeans_viz.experiment.changes import Change
from kmeans_viz.experiment.experiment import Experiment
from kmeans_viz.ui.kit import Kit, mark, offer
from kmeans_viz.ui.markup import tag
from kmeans_viz.ui.panels.file import FilePanel

SLIDERS: dict[str, dict[str, Any]] = {
    "n": {"label": "Points", "low": 10, "high": 1_000_000, "logarithmic": True},
    "blobs": {"label": "Blobs", "low": 1, "high": 12},
    "spread": {"label": "Spread", "low": 0.005, "high": 0.2, "step": 0.005},
    "noise": {"label": "Noise", "low": 0, "high": 60, "unit": "%"},
}
OWN_DATA = ""


class DataPanel:
    def __init__(self, experiment: Experiment, kit: Kit) -> None:
        self._experiment, self._kit = experiment, kit
        self._preset = kit.dropdown("Preset", experiment.choose_preset, classes="unlabelled")
        self._lesson = kit.html()
        self._sliders = {
            name: kit.slider(handler=lambda value, name=name: self._slide(name, value), **traits)  # type: ignore[misc]
            for name, traits in SLIDERS.items()
        }
        new_data = kit.button("New data", experiment.new_data)
        self._generator = kit.box("stack", self._lesson, *self._sliders.values(), new_data)
        self._file: FilePanel | None = None
        self.widget = kit.box("section", kit.heading("Data"), self._preset, self._generator)

    def show(self, changes: Change) -> None:
        if not changes & (Change.SETTINGS | Change.DATA):
            return
        experiment, recipe = self._experiment, self._experiment.recipe
        own = experiment.own_data_name
        presets = [(preset.title, name) for name, preset in PRESETS.items()]
        if own is None:
            offer(self._preset, presets, recipe.preset)
        else:
            offer(self._preset, [(own, OWN_DATA), *presets], OWN_DATA)
        mark(self._generator, "hidden", own is not None)

        preset = PRESETS[recipe.preset]
        self._lesson.value = tag("p.hint", preset.lesson)
        for name, slider in self._sliders.items():
            value = getattr(recipe, name)
            slider.value = round(100 * value, 10) if name == "noise" else value
            mark(slider, "hidden", name not in preset.uses)

        # Most visits open no file, and need not wait for its widgets.
        if own is not None and self._file is None:
            self._file = FilePanel(experiment, self._kit)
            self.widget.children += (self._file.widget,)
        if self._file is not None:
            self._file.show()

    def _slide(self, name: str, value: float) -> None:
        self._experiment.set_recipe(**{name: round(value / 100, 12) if name == "noise" else value})
