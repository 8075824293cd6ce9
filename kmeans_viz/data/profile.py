"""What sets each cluster apart, in the file's own units."""

from dataclasses import dataclass

import numpy as np

from kmeans_viz.data.arrays import Floats, Ints
from kmeans_viz.data.dataset import Dataset
from kmeans_viz.data.moments import mean_and_reach_job
from kmeans_viz.data.wording import quantity, shorten
from kmeans_viz.engine.arrays import squared_norms
from kmeans_viz.engine.jobs import Job, blocks, within

MOST_TRAITS = 3
# After the strongest trait, one that is nearer the overall mean than this is not worth naming.
_WEAKEST_SCORE = 0.25


@dataclass(frozen=True)
class Trait:
    """The cluster's `value` in a column, `score` standard deviations from the `overall` mean."""

    column: str
    score: float
    value: float
    overall: float
    text: str


@dataclass(frozen=True)
class Example:
    """A member worth looking at. `point` is its index into the dataset's points."""

    role: str
    point: int
    text: str


@dataclass(frozen=True, eq=False)
class ClusterProfile:
    """`centre` is (d,), in the file's units. `traits` has the strongest first."""

    cluster: int
    size: int
    share: float
    centre: Floats
    traits: list[Trait]
    examples: list[Example]


def profile_job(dataset: Dataset, labels: Ints, centroids: Floats) -> Job[list[ClusterProfile]]:
    """One profile for each of the (k, d) `centroids`, whose members the (n,) `labels` give."""
    points, k = dataset.points, len(centroids)
    n, d = points.shape
    mean, reach = yield from within(mean_and_reach_job(points), 0, 0.2)
    reach = np.where(reach > 0, reach, reach.max() or 1.0)
    sizes, squares, distances = np.zeros(k, dtype=np.int64), np.zeros(d), np.empty(n)
    for block in blocks(n, d):
        sizes += np.bincount(labels[block], minlength=k)
        offsets = (points[block] - centroids.take(labels[block], axis=0)) / reach.max()
        distances[block] = squared_norms(offsets)
        offsets = (points[block] - mean) / reach
        squares += np.einsum("ij,ij->j", offsets, offsets)
        yield 0.2 + 0.5 * block.stop / n
    deviation = np.sqrt(squares / n) * reach
    scores = np.divide(centroids - mean, deviation, out=np.zeros((k, d)), where=deviation > 0)
    centres, overall = dataset.to_units(centroids), dataset.to_units(mean)

    examples = yield from within(_examples_job(dataset, labels, k, distances), 0.7, 1)
    return [
        ClusterProfile(
            j,
            int(sizes[j]),
            float(sizes[j] / n),
            centres[j],
            _traits(dataset.columns, scores[j], centres[j], overall) if 0 < sizes[j] < n else [],
            examples[j],
        )
        for j in range(k)
    ]


def _traits(columns: list[str], scores: Floats, centre: Floats, overall: Floats) -> list[Trait]:
    traits: list[Trait] = []
    for j in np.argsort(-np.abs(scores), kind="stable")[:MOST_TRAITS]:
        score, value, usual = float(scores[j]), float(centre[j]), float(overall[j])
        if abs(score) > (_WEAKEST_SCORE if traits else 1e-9):
            both = " vs ".join(quantity(number, abs(value - usual)) for number in (value, usual))
            text = f"{'high' if score > 0 else 'low'} {shorten(columns[j])} ({both})"
            traits.append(Trait(columns[j], score, value, usual, text))
    return traits


def _examples_job(
    dataset: Dataset, labels: Ints, k: int, distances: Floats
) -> Job[list[list[Example]]]:
    # Each role goes to the member with the lowest cost.
    costs = {"Most typical": distances}
    origin, values, name = dataset.origin, None, ""
    if origin and origin.trials and len(origin.trials.objectives) == 1:
        objective, maximise = origin.trials.objectives[0], origin.trials.maximise
        name, values = objective.name, objective.values(origin.marks[objective])[origin.used]
        if maximise is None:
            costs |= {"Lowest": values, "Highest": -values}
        else:
            costs["Best"] = -values if maximise[0] else values

    examples: list[list[Example]] = [[] for _ in range(k)]
    for index, (role, cost) in enumerate(costs.items()):
        share = index / len(costs), (index + 1) / len(costs)
        for cluster, point in (yield from within(_lowest_job(cost, labels, k), *share)).items():
            text = dataset.row_title(point)
            if values is not None:
                text += f" ({shorten(name)} = {quantity(values[point])})"
            examples[cluster].append(Example(role, point, text))
    return examples


def _lowest_job(costs: Floats, labels: Ints, k: int) -> Job[dict[int, int]]:
    """For each cluster with members, the first one of lowest cost."""
    lowest, first = np.full(k, np.inf), np.full(k, len(labels))
    for block in blocks(len(labels), 1):
        np.minimum.at(lowest, labels[block], costs[block])
        yield 0.5 * block.stop / len(labels)
    for block in blocks(len(labels), 1):
        holders = np.flatnonzero(costs[block] == lowest[labels[block]]) + block.start
        np.minimum.at(first, labels[holders], holders)
        yield 0.5 + 0.5 * block.stop / len(labels)
    return {j: point for j, point in enumerate(first.tolist()) if point < len(labels)}
