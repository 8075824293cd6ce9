"""Makes a dashboard's widgets, and keeps track of them so that they can all be closed."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

import ipywidgets as widgets

from kmeans_viz.ui.markup import tag
from kmeans_viz.ui.slider import Slider

W = TypeVar("W", bound=widgets.DOMWidget)
Handler = Callable[[Any], None]


class Kit:
    """Widgets share one layout and one style a kind: each model adds to the page's load time."""

    def __init__(self, after_input: Callable[[], None]) -> None:
        self.layout = widgets.Layout()
        self._after_input = after_input
        self._styles: dict[type, widgets.Style] = {}
        self._made: list[widgets.Widget] = []
        self._showing = False

    def make(self, kind: type[W], classes: str = "", **traits: Any) -> W:
        if style := kind.class_traits().get("style"):
            if style.klass not in self._styles:
                self._styles[style.klass] = style.klass()
            traits["style"] = self._styles[style.klass]
        names = [f"kv-{name}" for name in classes.split()]
        widget: W = kind(layout=self.layout, _dom_classes=names, **traits)
        self._made.append(widget)
        return widget

    def box(self, classes: str, *children: widgets.Widget) -> widgets.Box:
        return self.make(widgets.Box, classes, children=children)

    def html(self, classes: str = "", value: str = "") -> widgets.HTML:
        return self.make(widgets.HTML, classes, value=value)

    def heading(self, text: str) -> widgets.HTML:
        return self.html(value=tag("h2.heading", text))

    def button(
        self, label: str, press: Callable[[], None], classes: str = "", tooltip: str = ""
    ) -> widgets.Button:
        button = self.make(widgets.Button, classes, description=label, tooltip=tooltip or None)
        button.on_click(lambda _: press())
        return button

    def control(self, kind: type[W], handler: Handler, classes: str = "", **traits: Any) -> W:
        """A widget whose value goes to `handler` when the user, and not `showing`, changes it."""

        def changed(change: dict[str, Any]) -> None:
            if not self._showing:
                handler(change["new"])
                # A value that was refused must not stay in the control.
                self._after_input()

        widget = self.make(kind, classes, **traits)
        widget.observe(changed, "value")
        return widget

    def slider(self, label: str, handler: Handler, classes: str = "", **traits: Any) -> Slider:
        return self.control(Slider, handler, classes, label=label, **traits)

    def switch(self, label: str, handler: Handler) -> widgets.Checkbox:
        return self.control(widgets.Checkbox, handler, description=label, indent=False)

    def dropdown(
        self, label: str, handler: Handler, options: Sequence[Any] = (), classes: str = ""
    ) -> widgets.Dropdown:
        return self.control(widgets.Dropdown, handler, classes, description=label, options=options)

    @contextmanager
    def showing(self) -> Iterator[None]:
        """Within this, controls take the experiment's values without calling it back."""
        was, self._showing = self._showing, True
        try:
            yield
        finally:
            self._showing = was

    def close(self) -> None:
        for widget in (*self._made, *self._styles.values(), self.layout):
            widget.close()


def mark(widget: widgets.DOMWidget, name: str, on: bool) -> None:
    """Give `widget` the class kv-`name`, or take it away."""
    (widget.add_class if on else widget.remove_class)(f"kv-{name}")


def offer(dropdown: widgets.Dropdown, options: Sequence[tuple[str, Any]], value: Any) -> None:
    """Show (label, value) `options`, with `value` chosen."""
    with dropdown.hold_sync():
        if tuple(dropdown.options) != tuple(options):
            dropdown.options = tuple(options)
        dropdown.index = next((i for i, (_, each) in enumerate(options) if each == value), None)
