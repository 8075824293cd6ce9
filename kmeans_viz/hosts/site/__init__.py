"""The dashboard as static files, with its Python running in each visitor's browser."""

from kmeans_viz.hosts.site.assemble import export

__all__ = ["export"]
