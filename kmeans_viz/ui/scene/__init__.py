"""The 3D view: points, centroids and their aids in the unit cube. It knows no experiment."""

from kmeans_viz.ui.scene.frame import Frame, Layers, SceneEvents

__all__ = ["Frame", "Layers", "SceneEvents"]
