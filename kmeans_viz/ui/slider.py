"""A slider with a number field."""

import anywidget
import traitlets

from kmeans_viz.ui.resources import static


class Slider(anywidget.AnyWidget):
    """The stock slider rounds every value to its step, and cannot be named for a screen reader.

    The handle moves between `low` and `high`; the field takes any number, for Python to judge.
    """

    _esm = static("slider.js")

    label = traitlets.Unicode().tag(sync=True)
    value = traitlets.Float().tag(sync=True)
    low = traitlets.Float().tag(sync=True)
    high = traitlets.Float().tag(sync=True)
    step = traitlets.Float(1).tag(sync=True)
    logarithmic = traitlets.Bool().tag(sync=True)
    unit = traitlets.Unicode().tag(sync=True)
