"""Opening data."""

from kmeans_viz.data.options import Choice, Choices, Options

__all__ = ["Choice", "Choices", "Options"]
