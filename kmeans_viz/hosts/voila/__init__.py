"""The dashboard as a local server: Voila, with one kernel for each tab."""

from kmeans_viz.hosts.voila.launch import serve

__all__ = ["serve"]
