"""Where each kind of start ends: a dot for each run, at its final J."""

from collections import Counter
from statistics import median

from kmeans_viz.data.ticks import linear_ticks
from kmeans_viz.experiment.compare import STARTS, Comparison, Outcome
from kmeans_viz.experiment.wording import figure
from kmeans_viz.ui.charts import plot
from kmeans_viz.ui.markup import Markup, sends, tag

WIDTH = 480
MARGIN = 44
ROW = 44
PITCH = 9
DEPTH = 4  # Dots that would overlap fill columns of this many.


def starts_chart(comparison: Comparison, init: str, seed: int | None) -> Markup:
    """A strip for each start, over one axis. The run that `init` and `seed` give is ringed."""
    best, worst = comparison.best, max(outcome.inertia for outcome in comparison.outcomes)
    x = plot.Scale(best, max(worst, best * 1.02) or 1, MARGIN, WIDTH - MARGIN)
    ticks = linear_ticks(x.low, x.high, 6)
    grid = [plot.line("grid", [(x(value), 0), (x(value), ROW)]) for value, _ in ticks]
    rows = []
    for start in STARTS:
        outcomes = comparison.of(start)
        wins = sum(map(comparison.reached_best, outcomes))
        iterations = median(outcome.iterations for outcome in outcomes)
        runs = [
            _run(
                outcome,
                across,
                ROW / 2 + down,
                "best" if comparison.reached_best(outcome) else "poor",
                (outcome.init, outcome.seed) == (init, seed),
            )
            for outcome, (across, down) in zip(*_swarm(outcomes, x), strict=True)
        ]
        strip = plot.chart(f"Final J from {start}", ROW, *grid, *runs, width=WIDTH)
        record = tag("span", f"best J in {wins} of {len(outcomes)}")
        pace = tag("small", f"{iterations:g} iterations (median)")
        rows.append(tag("div.strip", tag("p", start), strip, tag("p", record, pace)))
    values = (plot.text(x(value), 13, words) for value, words in ticks)
    name = plot.text(WIDTH / 2, 28, "final J (lower is better)", "name")
    axis = tag("div.strip", plot.chart("Axis", 31, *values, name, width=WIDTH))
    return tag("div", *rows, axis, role="group", aria_label="Final J by start")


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
