"""See, learn and use k-means."""

from typing import TYPE_CHECKING, Any

from kmeans_viz.data.dataset import Dataset
from kmeans_viz.data.generate import blobs, preset
from kmeans_viz.data.load import load
from kmeans_viz.engine.elbow import Elbow, elbow
from kmeans_viz.engine.errors import InputError
from kmeans_viz.engine.fit import Fit, fit
from kmeans_viz.engine.lloyd import Lloyd
from kmeans_viz.engine.rand import adjusted_rand
from kmeans_viz.engine.silhouette import silhouette

if TYPE_CHECKING:
    from kmeans_viz.ui.dashboard import Dashboard

__all__ = [
    "Dataset",
    "Elbow",
    "Fit",
    "InputError",
    "Lloyd",
    "adjusted_rand",
    "blobs",
    "elbow",
    "explore",
    "fit",
    "load",
    "preset",
    "silhouette",
]


def explore(data: object = None, k: int | None = None, **options: Any) -> "Dashboard":
    """The dashboard, as a widget for a notebook.

    `data` is a data set, or anything that `load` takes, with `load`'s options as keywords. Your
    own data opens on its best fit, at the suggested k unless you give one.

        dashboard = kv.explore(frame, truth="species")
        dashboard           # shows it
        dashboard.labels    # the clusters now on show
    """
    # Imported here, so that the rest of the package loads without any widget library.
    from kmeans_viz.ui.dashboard import Dashboard

    return Dashboard(data, k, **options)
