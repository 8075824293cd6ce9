"""Where each kind of start ends: a dot for each run, at its final J."""

from collections import Counter
from statistics import median

from kmeans_viz.data.ticks import linear_ticks
from kmeans_viz.experiment.compare import STARTS, Comparison, Outcome
from kmeans_viz.experiment.wording import figure
from kmeans_viz.ui.charts import plot
from kmeans_viz.ui.markup import Markup, sends, tag

WIDTH = 780
LEFT, RIGHT = 96, 560
ROW = 46
PITCH = 9
DEPTH = 4  # Dots that would overlap fill columns of this many.


def starts_chart(comparison: Comparison, init: str, seed: int | None) -> Markup:
    """The run that `init` and `seed` give, if it is among them, is ringed."""
    best, worst = comparison.best, max(outcome.inertia for outcome in comparison.outcomes)
    x = plot.Scale(best, max(worst, best * 1.02) or 1, LEFT + 40, RIGHT - 40)
    floor = ROW * len(STARTS) + 4
    marks = [plot.text((LEFT + RIGHT) / 2, floor + 29, "final J (lower is better)", "name")]
    for value, words in linear_ticks(x.low, x.high, 6):
        marks.append(plot.line("grid", [(x(value), 2), (x(value), floor)]))
        marks.append(plot.text(x(value), floor + 14, words))
    for row, start in enumerate(STARTS):
        outcomes, middle = comparison.of(start), ROW * (row + 0.5) + 2
        wins = sum(map(comparison.reached_best, outcomes))
        iterations = median(outcome.iterations for outcome in outcomes)
        marks += [
            plot.line("grid", [(0, middle + ROW / 2), (WIDTH, middle + ROW / 2)]),
            plot.text(0, middle + 4, start, "start.strong"),
            plot.text(
                RIGHT + 24, middle - 3, f"best J in {wins} of {len(outcomes)}", "start.strong"
            ),
            plot.text(RIGHT + 24, middle + 12, f"{iterations:g} iterations (median)", "start"),
        ]
        for outcome, (across, down) in zip(*_swarm(outcomes, x), strict=True):
            is_shown = (outcome.init, outcome.seed) == (init, seed)
            kind = "best" if comparison.reached_best(outcome) else "poor"
            marks.append(_run(outcome, across, middle + down, kind, is_shown))
    return plot.chart("Final J by start", floor + 33, *marks, width=WIDTH)


def _swarm(
    outcomes: list[Outcome], x: plot.Scale
) -> tuple[list[Outcome], list[tuple[float, float]]]:
    """The runs by J, each on the free cell nearest to it, so that every one can be clicked."""
    ordered = sorted(outcomes, key=lambda outcome: outcome.inertia)
    filled: Counter[int] = Counter()
    places = []
    for outcome in ordered:
        home = round(x(outcome.inertia) / PITCH)
        nearby = sorted(
            range(home - len(ordered), home + len(ordered)), key=lambda c: abs(c - home)
        )
        column = next(column for column in nearby if filled[column] < DEPTH)
        level = filled[column]
        filled[column] += 1
        places.append((float(column * PITCH), (level // 2 + 0.5) * PITCH * (-1) ** level))
    return ordered, places


def _run(outcome: Outcome, x: float, y: float, kind: str, is_shown: bool) -> Markup:
    words = (
        f"{outcome.init}, seed {outcome.seed}: J = {figure(outcome.inertia)} "
        f"in {outcome.iterations} iterations"
    )
    return tag(
        f"g.run.{kind}",
        tag("title", words),
        tag("circle", cx=x, cy=y, r=3.8),
        role="button",
        tabindex=0,
        aria_current=is_shown,
        aria_label=f"Replay {words}",
        **sends("replay", outcome.init, outcome.seed),
    )
