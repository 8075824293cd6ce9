"""The pythreejs objects of one scene. Their number is fixed: the bridge refills them in place."""

import json
from base64 import b64encode
from importlib.resources import files
from typing import Any

import numpy as np
import pythreejs as three
from numpy.typing import ArrayLike

FILES = files(__package__)
STAGE = json.loads((FILES / "baked" / "stage.json").read_text("utf-8"))

QUAD = np.array([(-1, -1), (1, -1), (1, 1), (-1, -1), (1, 1), (-1, 1)])


class Graph:
    """`parts` holds the renderer, meshes and textures, by the names that the bridge uses."""

    def __init__(self) -> None:
        self._widgets: list[Any] = []
        bench = self._geometry(position=STAGE["positions"], uv=STAGE["uvs"])
        batches = self._new(three.InstancedBufferGeometry)
        meshes = {
            "bench": self._mesh("bench", bench, depthWrite=False),
            "quads": self._mesh("point", batches, define="QUADS"),
            "dots": self._mesh("point", self._geometry(), kind=three.Points),
            "frame": self._mesh("frame", self._geometry(**_frame_attributes())),
            "halos": self._mesh("halo", self._geometry(), depthWrite=False),
            "walls": self._mesh("wall", self._geometry(), depthWrite=False),
        }
        renderer = self._new(
            three.Renderer,
            scene=self._new(three.Scene, children=list(meshes.values()), background=None),
            camera=self._new(three.PerspectiveCamera),
            alpha=True,
            clearOpacity=0,
            # The shaders smooth their own edges; multisampling doubles a software renderer's time.
            antialias=False,
            _pause_autorender=True,
        )
        self._widgets += [renderer.layout, renderer.shadowMap]
        self.parts = {
            **meshes,
            "renderer": renderer,
            "benchLight": self._texture("bench.png", minFilter="LinearFilter"),
            "markers": self._texture("markers.png", minFilter="LinearMipMapNearestFilter"),
            # The bridge makes its tables of points after this pattern.
            "table": self._new(three.DataTexture, data=np.zeros((1, 1, 4), dtype=np.uint8)),
        }

    def close(self) -> None:
        """Free every widget, each before those that it refers to."""
        while self._widgets:
            self._widgets.pop().close()

    def _new(self, kind: Any, **traits: object) -> Any:
        self._widgets.append(kind(**traits))
        return self._widgets[-1]

    def _geometry(self, **arrays: ArrayLike) -> Any:
        attributes = {
            name: self._new(three.BufferAttribute, array=np.float32(array), normalized=False)  # type: ignore[arg-type]
            for name, array in arrays.items()
        }
        return self._new(three.BufferGeometry, attributes=attributes)

    def _mesh(
        self, shader: str, geometry: Any, kind: Any = three.Mesh, define: str = "", **traits: object
    ) -> Any:
        """A mesh that is drawn after all made before it."""
        material = self._new(
            three.RawShaderMaterial,
            vertexShader=_shader(f"{shader}.vert", define),
            fragmentShader=_shader(f"{shader}.frag", define),
            transparent=True,
            side="FrontSide" if shader == "bench" else "DoubleSide",
            **traits,
        )
        order = len(self._widgets)
        return self._new(
            kind, geometry=geometry, material=material, renderOrder=order, frustumCulled=False
        )

    def _texture(self, name: str, **traits: object) -> Any:
        encoded = b64encode((FILES / "baked" / name).read_bytes()).decode()
        return self._new(three.ImageTexture, imageUri=f"data:image/png;base64,{encoded}", **traits)


def _shader(name: str, define: str) -> str:
    lines = ["#version 300 es", f"#define {define}" if define else ""]
    lines += [f"#define {key.upper()} ({size:f})" for key, size in STAGE["sizes"].items()]
    lines += [(FILES / "glsl" / file).read_text("utf-8") for file in ("common.glsl", name)]
    return "\n".join(lines)


def _frame_attributes() -> dict[str, ArrayLike]:
    """A quad for each rod, then for each joint, which is a rod of no length."""
    ends = np.array(STAGE["rods"] + [[joint, joint] for joint in STAGE["joints"]])
    return {
        "position": np.repeat(ends[:, 0], len(QUAD), axis=0),
        "end": np.repeat(ends[:, 1], len(QUAD), axis=0),
        "corner": np.tile(QUAD, (len(ends), 1)),
    }
