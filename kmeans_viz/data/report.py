"""An analysis as text for a person, and as JSON for a program."""

import json
import math
from textwrap import fill

from kmeans_viz.data.analysis import Analysis
from kmeans_viz.data.dataset import Dataset
from kmeans_viz.data.profile import ClusterProfile
from kmeans_viz.data.wording import count, listing, quantity, shorten

WIDTH = 100


def report_json(dataset: Dataset, analysis: Analysis) -> str:
    fit, profiles = analysis.fit, analysis.profiles
    return json.dumps(
        {
            "rows": dataset.rows,
            "rows_used": len(dataset.points),
            "columns": dataset.columns,
            "k": len(profiles),
            "clear": None if analysis.elbow is None else bool(analysis.elbow.clear),
            "inertia": _finite(fit.inertia),
            "mean_inertia": _finite(fit.mean_inertia),
            "silhouette": _finite(analysis.silhouette),
            "ari": analysis.ari,
            "sizes": [profile.size for profile in profiles],
            "centroids": [profile.centre.tolist() for profile in profiles],
            "notes": dataset.notes + analysis.notes,
        }
    )


def report_text(dataset: Dataset, analysis: Analysis) -> str:
    fit, profiles = analysis.fit, analysis.profiles
    scores = [
        f"Inertia J {quantity(fit.inertia)} (mean {quantity(fit.mean_inertia)})",
        f"silhouette {'–' if math.isnan(analysis.silhouette) else f'{analysis.silhouette:.2f}'}",
        *([] if analysis.ari is None else [f"adjusted Rand {analysis.ari:.2f}"]),
    ]
    summary = (
        f"{shorten(dataset.name, 120)}: {count(len(profiles), 'cluster')} in"
        f" {len(dataset.points):,} of {count(dataset.rows, dataset.noun)}"
    )
    sections = [
        [summary, _wrapped(f"Columns: {listing(dataset.columns)}"), ", ".join(scores)],
        *(_cluster_lines(dataset, profile) for profile in profiles),
        _centre_lines(dataset, profiles),
        ["Notes", *(_wrapped(note, "  - ") for note in dataset.notes + analysis.notes)],
    ]
    return "\n\n".join("\n".join(lines) for lines in sections if lines != ["Notes"])


def _finite(score: float) -> float | None:
    return float(score) if math.isfinite(score) else None


def _wrapped(text: str, opening: str = "") -> str:
    return fill(
        text, WIDTH, initial_indent=opening, subsequent_indent="    ", break_on_hyphens=False
    )


def _cluster_lines(dataset: Dataset, profile: ClusterProfile) -> list[str]:
    return [
        f"Cluster {profile.cluster}: {count(profile.size, dataset.noun)} ({profile.share:.0%})",
        *(f"  {trait.text}" for trait in profile.traits),
        *(f"  {example.role}: {example.text}" for example in profile.examples),
    ]


def _centre_lines(dataset: Dataset, profiles: list[ClusterProfile]) -> list[str]:
    """A row for each column, and as many clusters side by side as fit."""
    rows = [["Centres", *(str(profile.cluster) for profile in profiles)]]
    for index, name in enumerate(dataset.columns):
        values = [float(profile.centre[index]) for profile in profiles]
        resolution = (max(values) - min(values)) / 10
        rows.append([f"  {shorten(name, 40)}", *(quantity(value, resolution) for value in values)])
    left = max(len(row[0]) for row in rows)
    cell = 2 + max(len(text) for row in rows for text in row[1:])
    across = max(1, (WIDTH - left) // cell)
    return [
        row[0].ljust(left) + "".join(text.rjust(cell) for text in row[first : first + across])
        for first in range(1, len(profiles) + 1, across)
        for row in rows
    ]
