"""The 3D view: points, centroids and their aids in the unit cube. It knows no experiment.

Python declares the pythreejs objects (graph.py) and says what to show (view.py). The modules in
js/ do what must happen between messages: tweens, the camera, picking and dragging.
"""

from kmeans_viz.ui.scene.frame import Frame, Layers, SceneEvents
from kmeans_viz.ui.scene.view import Scene

__all__ = ["Frame", "Layers", "Scene", "SceneEvents"]
