"""The scales and marks that the charts share."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from kmeans_viz.data.ticks import linear_ticks
from kmeans_viz.ui.markup import Markup, join, tag

WIDTH = 304
LEFT = 44
RIGHT = WIDTH - 10


@dataclass(frozen=True)
class Scale:
    """Maps values from `low` to `high` onto pixels from `start` to `end`."""

    low: float
    high: float
    start: float
    end: float

    def __call__(self, value: float) -> float:
        share = (value - self.low) / (self.high - self.low) if self.high > self.low else 0.0
        return float(self.start + share * (self.end - self.start))


def chart(name: str, height: int, *marks: str, width: int = WIDTH) -> Markup:
    return tag("svg.chart", *marks, viewBox=f"0 0 {width} {height}", role="group", aria_label=name)


def empty_chart(name: str, height: int, reason: str) -> Markup:
    frame = tag("rect.vacant", x=1, y=4, width=WIDTH - 2, height=height - 8, rx=8)
    return chart(name, height, frame, text(WIDTH / 2, height / 2 + 4, reason))


def text(x: float, y: float, words: str, classes: str = "") -> Markup:
    return tag(f"text.{classes}" if classes else "text", words, x=float(x), y=float(y))


def line(classes: str, points: Iterable[tuple[float, float]]) -> Markup:
    return tag(f"polyline.{classes}", points=" ".join(f"{x:.1f},{y:.1f}" for x, y in points))


def dots(points: Iterable[tuple[float, float]]) -> Markup:
    """One path of round caps, which a browser draws faster than as many circles."""
    return tag("path.dots", d="".join(f"M{x:.1f},{y:.1f}h0" for x, y in points))


def ring(x: float, y: float) -> Markup:
    return tag("circle.ring", cx=x, cy=y, r=6.5)


def up_to(highest: float, floor: float, top: float) -> Scale:
    """An upward scale from 0 to the first round value that holds `highest`."""
    ticks = [value for value, _ in linear_ticks(0, highest or 1, 4)]
    step = ticks[1] if len(ticks) > 1 else highest
    return Scale(0, math.ceil((highest or 1) / step) * step, floor, top)


def y_axis(y: Scale, name: str, ticks: Sequence[float] | None = None) -> Markup:
    """Grid lines with their values, and the axis's name."""
    values = ticks or [value for value, _ in linear_ticks(y.low, y.high, 5)]
    middle = (y.start + y.end) / 2
    return join(
        [
            *(line("grid", [(LEFT, y(value)), (RIGHT, y(value))]) for value in values),
            *(text(LEFT - 7, y(value) + 3.5, compact(value), "end") for value in values),
            tag("text.name", name, transform=f"translate(8 {middle:.0f}) rotate(-90)"),
        ]
    )


def x_name(name: str, height: int) -> Markup:
    return text((LEFT + RIGHT) / 2, height - 3, name, "name")


def compact(value: float) -> str:
    """A round value in about four characters."""
    for size, letter in ((1e9, "G"), (1e6, "M"), (1e3, "k")):
        if size <= abs(value) < 1000 * size:
            return f"{value / size:.3g}{letter}"
    return f"{value:.3g}".replace("e-0", "e-").replace("e+", "e")
