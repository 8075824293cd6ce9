"""The scene as its owner drives it."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import numpy as np

from kmeans_viz.data.projection import Axis
from kmeans_viz.ui.scene.bridge import Bridge
from kmeans_viz.ui.scene.camera import Camera, checked_camera
from kmeans_viz.ui.scene.frame import Floats, Frame, Layers, SceneEvents
from kmeans_viz.ui.scene.graph import Graph
from kmeans_viz.ui.scene.shades import difference, shades_of
from kmeans_viz.ui.scene.walls import voronoi_walls

NOTHING = Frame(np.empty((0, 3)))

# How far walls stand out on each side of data that lies on a line or a plane.
WALL_REACH = 0.03


class Scene:
    """Points, centroids and their aids in the unit cube. `widget` fills the box that holds it.

    A view in the browser starts by saying hello, and is sent all that there is to show. After
    that, only changes travel.
    """

    def __init__(self, events: SceneEvents) -> None:
        self._events = events
        self._graph = Graph()
        self.widget = Bridge(parts=self._graph.parts)
        self.widget.on_msg(self._receive)
        self.camera: Camera | None = None
        self._watched = False
        self._layers = Layers()
        self._picking = self._held = False
        # These number the data and the frames, so that late news of an earlier one is dropped.
        self._data_serial = self._frame_serial = 0
        self.show_data(np.empty((0, 3)), (None, None, None))

    def show_data(self, positions: Floats, axes: Sequence[Axis | None]) -> None:
        """Show (n, 3) `positions` in grey, with no centroids. An unused axis is None."""
        self._positions = np.asarray(positions, dtype=np.float32)
        self._axes = axes
        self._data_serial += 1
        self._frame = NOTHING
        self._undrawn = False
        self._send_data()

    def show(self, frame: Frame) -> None:
        """Change to `frame`, and call `drawn` once it is on screen, unless another comes first."""
        self._frame = frame
        self._frame_serial += 1
        self._undrawn = True
        self._send_frame(frame.seconds)

    def show_layers(self, layers: Layers) -> None:
        """Choose the optional parts of the picture."""
        if layers != self._layers:
            self._layers = layers
            self._post("layers", **asdict(layers))

    def set_picking(self, picking: bool) -> None:
        """Show by the cursor whether a click on a point will place a centroid."""
        if picking != self._picking:
            self._picking = picking
            self._post("picking", picking=picking)

    def hold(self, held: bool) -> None:
        """While more frames are on their way, leave a large picture at its sample."""
        if held != self._held:
            self._held = held
            self._post("hold", held=held)

    def show_tooltip(self, index: int, title: str, fields: Sequence[tuple[str, str]]) -> None:
        """Describe point `index`, if the pointer is still on it."""
        self._post("tooltip", index=int(index), title=title, fields=list(fields))

    def set_camera(self, camera: Sequence[float] | None) -> None:
        """Restore a value of `camera`; None is the opening view."""
        self.camera = None if camera is None else checked_camera(camera)
        self._post("camera", camera=self.camera)

    def save_png(self, filename: str) -> None:
        """Have the browser save the whole picture, with its background and labels."""
        self._post("png", filename=filename)

    def close(self) -> None:
        """Free every widget."""
        self._watched = False
        self.widget.layout.close()
        self.widget.close()
        self._graph.close()

    def _post(self, kind: str, arrays: dict[str, Any] | None = None, **fields: Any) -> None:
        if self._watched:
            self.widget.post(kind, arrays, **fields)

    def _send_data(self) -> None:
        self._shades = np.zeros(len(self._positions), dtype=np.uint8)
        self._trails = np.empty((0, 3), dtype=np.float32)
        axes = [axis and asdict(axis) for axis in self._axes]
        self._post("data", {"positions": self._positions}, axes=axes, serial=self._data_serial)

    def _send_frame(self, seconds: float) -> None:
        if not self._watched:
            return
        frame = self._frame
        shades = shades_of(frame, len(self._positions))
        trails = np.concatenate([np.empty((0, 3)), *frame.trails], dtype=np.float32)
        arrays: dict[str, Any] = difference(self._shades, shades)
        if not np.array_equal(trails, self._trails):
            arrays["trails"] = trails
        self._shades, self._trails = shades, trails
        self._post(
            "frame",
            arrays,
            serial=self._frame_serial,
            centroids=frame.centroids.tolist(),
            shares=None if frame.shares is None else frame.shares.tolist(),
            trailLengths=[len(trail) for trail in frame.trails],
            marked=[int(centroid) for centroid in frame.marked],
            seconds=seconds,
        )

    def _send_walls(self, centroids: list[list[float]], request: str) -> None:
        reach = np.array([0.5 if axis else WALL_REACH for axis in self._axes])
        triangles, pairs = voronoi_walls(centroids, 0.5 - reach, 0.5 + reach).triangles()
        arrays = {"triangles": triangles.astype(np.float32), "pairs": pairs.astype(np.uint8)}
        self._post("walls", arrays, request=request)

    def _receive(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        events = self._events
        centroids, points = range(len(self._frame.centroids)), range(len(self._positions))
        match message:
            case {"kind": "hello"}:
                self._watched = True
                self._post("layers", **asdict(self._layers))
                self._post("picking", picking=self._picking)
                self._post("hold", held=self._held)
                self._post("camera", camera=self.camera)
                self._send_data()
                self._send_frame(0)
            case {"kind": "drawn", "frame": self._frame_serial} if self._undrawn:
                self._undrawn = False
                events.drawn(self._frame.token)
            case {"kind": "camera", "camera": camera}:
                self.camera = camera and checked_camera(camera)
            case {"kind": "walls", "centroids": places, "request": request}:
                self._send_walls(places, request)
            case {"data": serial} if serial != self._data_serial:
                pass
            case {"kind": "dragged", "index": index, "position": position} if index in centroids:
                events.dragged(index, np.clip(np.array(position, dtype=np.float64), 0, 1))
            case {"kind": "centroid", "index": index} if index in centroids:
                events.centroid_clicked(index)
            case {"kind": "point", "index": index} if index in points:
                events.point_clicked(index)
            case {"kind": "hovered", "index": index} if index in points:
                events.hovered(index)
            case {"kind": "background"}:
                events.background_clicked()
