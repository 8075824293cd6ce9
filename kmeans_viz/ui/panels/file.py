"""The options of the user's own data, and what was left out of it."""

from typing import Any

import ipywidgets as widgets

from kmeans_viz.data.options import Choice, Choices
from kmeans_viz.experiment.experiment import Experiment
from kmeans_viz.experiment.subject import Subject
from kmeans_viz.ui.kit import Kit, mark, offer
from kmeans_viz.ui.markup import join, sends, tag

LABELS = {
    "sheet": "Sheet",
    "study": "Study",
    "space": "Space",
    "trials": "Trials",
    "encoding": "Encoding",
    "decimal": "Decimal",
    "scale": "Scale",
    "truth": "Truth",
}
UNSET = {"truth": "None", "decimal": "Automatic"}
PCA = ("PCA", None)


class FilePanel:
    def __init__(self, experiment: Experiment, kit: Kit) -> None:
        self._experiment = experiment
        self._options = {
            name: kit.dropdown(label, lambda value, name=name: self._set(name, value))  # type: ignore[misc]
            for name, label in LABELS.items()
        }
        self._missing = kit.control(
            widgets.Text,
            lambda text: self._set("missing", text.strip() or None),
            description="Missing",
            placeholder="automatic",
            tooltip="A code that marks a gap, such as -999, or “none”",
            continuous_update=False,
        )
        self._axes = [
            kit.dropdown(f"{name} axis", lambda column, i=i: self._look_along(i, column))  # type: ignore[misc]
            for i, name in enumerate("xyz")
        ]
        self._columns = kit.html("columns")
        self._notes = kit.html()
        self.widget = kit.box(
            "stack", *self._options.values(), self._missing, self._columns, *self._axes, self._notes
        )

    def show(self) -> None:
        experiment, subject = self._experiment, self._experiment.subject
        mark(self.widget, "hidden", experiment.own_data_name is None)
        source = experiment.source
        if experiment.is_reading:
            return
        self._show_choices(Choices() if source is None else source.choices(experiment.options))
        if subject is not None:
            self._show_axes(subject)
            notes = [tag("li", note) for note in subject.dataset.notes]
            self._notes.value = tag("ul.notes", *notes, aria_label="Notes") if notes else ""

    def _show_choices(self, choices: Choices) -> None:
        for name, dropdown in self._options.items():
            choice: Choice | None = getattr(choices, name)
            mark(dropdown, "hidden", choice is None)
            if choice is not None:
                unset = [(UNSET[name], None)] if name in UNSET else []
                offer(dropdown, [*unset, *((each, each) for each in choice.offered)], choice.chosen)
        mark(self._missing, "hidden", choices.missing is None)
        missing = self._experiment.options.missing
        self._missing.value = "" if missing is None else str(missing)
        mark(self._columns, "hidden", not choices.columns)
        chosen = set(choices.chosen_columns)
        self._columns.value = join(
            tag(
                "button.column",
                name,
                role="checkbox",
                aria_checked=name in chosen,
                title=name,
                **sends("toggle_column", name),
            )
            for name in choices.columns
        )

    def _show_axes(self, subject: Subject) -> None:
        columns = subject.dataset.columns
        for index, dropdown in enumerate(self._axes):
            # With PCA, one list is enough to leave it.
            mark(dropdown, "hidden", len(columns) <= 3 or (index > 0 and subject.axes is None))
            chosen = None if subject.axes is None else subject.axes[index]
            offer(dropdown, [PCA, *((name, name) for name in columns)], chosen)
        self._axes[0].description = "View" if subject.axes is None else "x axis"

    def _set(self, name: str, value: Any) -> None:
        self._experiment.set_options(**{name: value})

    def _look_along(self, index: int, column: str | None) -> None:
        subject = self._experiment.subject
        if subject is None or column is None:
            self._experiment.set_axes(None)
            return
        axes = list(subject.axes or subject.dataset.columns[:3])
        if column in axes:
            axes[axes.index(column)] = axes[index]
        axes[index] = column
        self._experiment.set_axes(axes)
