"""J at each half-step of the run."""

import math
from itertools import groupby

from kmeans_viz.data.ticks import linear_ticks
from kmeans_viz.experiment.timeline import OPEN_EDITS, Timeline
from kmeans_viz.ui.charts import plot
from kmeans_viz.ui.markup import Markup

NAME = "J by half-step"
HEIGHT = 126
FLOOR = HEIGHT - 32
MOST_LETTERED = 20
WORDS = {"assign": "Assign", "update": "Update", "best": "Best", "fit": "Best", "escaped": "Escape"}


def inertia_chart(timeline: Timeline | None) -> Markup:
    entries = [] if timeline is None else timeline.entries
    # Just after a drag the labels are stale, and J says nothing about the run.
    values = {
        step: entry.inertia
        for step, entry in enumerate(entries)
        if math.isfinite(entry.inertia) and entry.kind not in OPEN_EDITS
    }
    if timeline is None or not values:
        return plot.empty_chart(NAME, HEIGHT, "After the first assign")
    first, last = min(values), max(timeline.last_position, min(values) + 7)
    x = plot.Scale(first, last, plot.LEFT + 6, plot.RIGHT)
    y = plot.up_to(max(values.values()), FLOOR, 10)
    points = {step: (x(step), y(value)) for step, value in values.items()}

    marks = [plot.y_axis(y, "inertia J"), plot.line("future", points.values())]
    past = [step for step in points if step <= timeline.position]
    for _, stretch in groupby(enumerate(past), key=lambda pair: pair[1] - pair[0]):
        marks.append(plot.line("curve", (points[step] for _, step in stretch)))
    if last - first < MOST_LETTERED:
        marks.append(plot.dots(points[step] for step in past))
        labels = [(step, WORDS[entries[step].kind][0]) for step in points]
        words = dict.fromkeys(WORDS[entries[step].kind] for step in points)
        key = ", ".join(f"{word[0]} {word.lower()}" for word in words)
        marks.append(plot.x_name(f"half-step ({key})", HEIGHT))
    else:
        labels = [(int(step), label) for step, label in linear_ticks(first, last, 6)]
        marks.append(plot.x_name("half-step", HEIGHT))
    marks += [plot.text(x(step), FLOOR + 15, label) for step, label in labels]
    if timeline.position in points:
        marks.append(plot.ring(*points[timeline.position]))
    return plot.chart(NAME, HEIGHT, *marks)
