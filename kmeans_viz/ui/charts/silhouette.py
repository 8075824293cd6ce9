"""The silhouette of each sampled point, by cluster."""

import numpy as np

from kmeans_viz.engine.silhouette import Silhouette
from kmeans_viz.ui.charts import plot
from kmeans_viz.ui.markup import Markup, tag
from kmeans_viz.ui.palette import COLOURS

NAME = "Silhouette by cluster"
HEIGHT = 104
FLOOR = HEIGHT - 30
NARROWEST_NUMBERED = 9


def silhouette_chart(silhouette: Silhouette | None, waiting: str) -> Markup:
    if silhouette is None:
        return plot.empty_chart(NAME, HEIGHT, waiting)
    if len(silhouette.values) == 0:
        return plot.empty_chart(NAME, HEIGHT, "Needs two clusters, and fewer than points")
    lowest = min(0.0, float(np.floor(silhouette.values.min() * 2) / 2))
    y = plot.Scale(lowest, 1, FLOOR, 8)
    clusters = np.unique(silhouette.labels).tolist()
    gap = 2.0 if len(clusters) <= 20 else 0.5
    bar = (plot.RIGHT - plot.LEFT - gap * (len(clusters) - 1)) / len(silhouette.values)

    marks = [plot.y_axis(y, "score", sorted({lowest, 0, 1})), plot.x_name("cluster", HEIGHT)]
    left = float(plot.LEFT)
    for cluster in clusters:
        values = np.sort(silhouette.values[silhouette.labels == cluster])[::-1].tolist()
        outline = "".join(f"V{y(value):.1f}h{bar:.2f}" for value in values)
        path = f"M{left:.1f},{y(0):.1f}{outline}V{y(0):.1f}z"
        marks.append(tag("path", d=path, fill=COLOURS[cluster]))
        width = bar * len(values)
        if width >= NARROWEST_NUMBERED:
            marks.append(plot.text(left + width / 2, FLOOR + 14, str(cluster)))
        left += width + gap
    mean = y(silhouette.mean)
    marks.append(plot.line("mean", [(plot.LEFT, mean), (plot.RIGHT, mean)]))
    return plot.chart(NAME, HEIGHT, *marks)
