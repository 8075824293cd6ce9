"""The widget that carries the scene's JavaScript, and messages to and from it."""

from collections.abc import Mapping
from typing import Any

import anywidget
import ipywidgets
import traitlets
from numpy import ascontiguousarray
from numpy.typing import NDArray

from kmeans_viz.ui.palette import COLOURS, UNASSIGNED
from kmeans_viz.ui.scene import camera, shades
from kmeans_viz.ui.scene.graph import FILES, QUAD, STAGE

MODULES = {
    file.name: file.read_text("utf-8")
    for file in (FILES / "js").iterdir()
    if file.name.endswith(".js")
}
CONSTANTS = {
    "colours": COLOURS,
    "unassigned": UNASSIGNED,
    "chance": shades.CHANCE,
    "ringed": shades.RINGED,
    "cameraLimits": list(camera.LIMITS.values()),
    "quad": QUAD.tolist(),
    "tileFill": STAGE["sizes"]["fill"],
    "benchTop": STAGE["sizes"]["top"],
}


class Bridge(anywidget.AnyWidget):
    """Shows the pythreejs `parts`. It syncs no state: all that changes travels as a message."""

    _esm = (FILES / "loader.js").read_text("utf-8")
    _css = (FILES / "scene.css").read_text("utf-8")

    modules = traitlets.Dict(MODULES).tag(sync=True)
    constants = traitlets.Dict(CONSTANTS).tag(sync=True)
    parts = traitlets.Dict().tag(sync=True, **ipywidgets.widget_serialization)

    def post(
        self, kind: str, arrays: Mapping[str, NDArray[Any]] | None = None, **fields: object
    ) -> None:
        """Send `fields` as JSON and `arrays` as binary, which arrive as flat typed arrays."""
        arrays = arrays or {}
        types = {name: array.dtype.name for name, array in arrays.items()}
        buffers = [ascontiguousarray(array).reshape(-1).data.cast("B") for array in arrays.values()]
        self.send({"kind": kind, "types": list(types.items()), **fields}, buffers)
