"""The page's line to the browser: keys, clicks in markup, the address, and the work loop."""

import logging
from collections.abc import Callable
from typing import Any

import anywidget
import traitlets

from kmeans_viz.ui.resources import static

SHEETS = ("theme", "layout", "buttons", "fields", "popovers", "figures", "charts", "drawer")

# A handler, and the types of its arguments.
Route = tuple[Callable[..., None], tuple[type, ...]]


class Bridge(anywidget.AnyWidget):
    """Long work advances one slice for each `tick` that the browser sends back.

    So clicks get their turn between slices, and work stops with its tab, on any host.
    """

    _esm = static("accessibility.js", "keys.js", "address.js", "files.js", "bridge.js")
    _css = static(*(f"{name}.css" for name in SHEETS))

    own_page = traitlets.Bool().tag(sync=True)
    max_bytes = traitlets.Int().tag(sync=True)
    busy = traitlets.Bool().tag(sync=True)

    def __init__(self, **traits: Any) -> None:
        super().__init__(**traits)
        self.routes: dict[str, Route] = {}
        self.on_msg(self._receive)

    def tell(self, what: str, *arguments: object, data: bytes | None = None) -> None:
        self.send([what, *arguments], None if data is None else [data])

    def _receive(self, _: object, content: Any, buffers: list[memoryview]) -> None:
        name, *arguments = content if isinstance(content, list) and content else [None]
        arguments.extend(map(bytes, buffers or ()))
        handler, types = self.routes.get(str(name), (None, ()))
        if handler is None or tuple(map(type, arguments)) != types:
            logging.getLogger(__name__).warning("Ignored a message: %.80r", content)
        else:
            handler(*arguments)
