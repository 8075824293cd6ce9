"""The best J for each k. A click sets k."""

import math

from kmeans_viz.engine.elbow import Elbow
from kmeans_viz.experiment.wording import figure
from kmeans_viz.ui.charts import plot
from kmeans_viz.ui.markup import Markup, join, sends, tag

NAME = "Elbow curve"
HEIGHT = 150
FLOOR = HEIGHT - 32
TOP = 10


def elbow_chart(elbow: Elbow | None, current_k: int) -> Markup:
    if elbow is None:
        return plot.empty_chart(NAME, HEIGHT, "Trying each k…")
    values = dict(zip(map(int, elbow.ks), map(float, elbow.inertia), strict=True))
    if not math.isfinite(values[1]):
        return plot.empty_chart(NAME, HEIGHT, "J is too large to draw; scale the columns")
    x = plot.Scale(1, max(len(values), 2), plot.LEFT + 6, plot.RIGHT)
    y = plot.up_to(values[1], FLOOR, TOP)
    points = {k: (x(k), y(value)) for k, value in values.items()}

    marks = [plot.y_axis(y, "best J"), plot.x_name("k (click to choose)", HEIGHT)]
    marks += [
        plot.text(x(k), FLOOR + 15, str(k)) for k in values if len(values) <= 12 or k % 2 == 0
    ]
    marks.append(_flag(x(elbow.suggested_k), TOP, "suggested", "suggested"))
    tunny = elbow.second_difference_k
    if tunny is not None and tunny != elbow.suggested_k:
        marks.append(_flag(x(tunny), TOP + 18, f"Tunny: {tunny}", "tunny"))
    marks += [plot.line("curve", points.values()), plot.dots(points.values())]
    if current_k in points:
        marks.append(plot.ring(*points[current_k]))
    width = x(2) - x(1)
    marks += [_target(k, value, x(k), width) for k, value in values.items()]
    return plot.chart(NAME, HEIGHT, *marks)


def _flag(x: float, top: float, words: str, kind: str) -> Markup:
    side, offset = ("start", 5) if x < plot.WIDTH * 0.7 else ("end", -5)
    pole = plot.line(f"pole.{kind}", [(x, top), (x, FLOOR)])
    return join([pole, plot.text(x + offset, top + 9, words, f"{side}.{kind}")])


def _target(k: int, inertia: float, x: float, width: float) -> Markup:
    return tag(
        "g.target",
        tag("title", f"k = {k}: J = {figure(inertia)}"),
        tag("rect", x=x - width / 2, y=2, width=width, height=FLOOR + 17, rx=3),
        role="button",
        tabindex=0,
        aria_label=f"Set k to {k}",
        **sends("set_k", k),
    )
