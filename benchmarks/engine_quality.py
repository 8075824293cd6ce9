"""How good the engine's answers are: records, reference clusters, large k, and the suggested k."""

import json
from pathlib import Path
from statistics import fmean, geometric_mean

import numpy as np
from bkmeans import BKMeans

import kmeans_viz as kv

from .engine_cases import Case, read_sets
from .engine_measure import duel, target

REFERENCE_SETS = ("hepta", "s1", "s3", "a1", "r15", "unbalance", "birch1")
ROW_ORDERS = 10


def optima(folder: Path | None, seed: int) -> None:
    if folder is None:
        print("  Skipped: it needs a folder of data sets.")
        return
    sets, rng = read_sets(folder), np.random.default_rng(seed)
    records = [r for r in _records(folder, "best_known_inertia") if r["dataset"] in sets]
    if records:
        reached = [
            sum(
                kv.fit(rng.permutation(sets[r["dataset"]][0]), r["k"]).inertia
                < r["sse"] * (1 + 1e-7)
                for r in records
            )
            for _ in range(ROW_ORDERS)
        ]
        print(f"Records reached, of {len(records)}, in each row order: {reached}")
        target("fewest reached", min(reached), least=len(records) - 1)
    misses = {name: _orphans(*sets[name]) for name in REFERENCE_SETS if name in sets}
    print(f"Reference clusters without a centroid of their own: {misses}")
    target("in all", sum(misses.values()), most=0)


def _orphans(points: np.ndarray, truth: np.ndarray) -> int:
    means = np.array([points[truth == label].mean(axis=0) for label in np.unique(truth)])
    centroids = kv.fit(points, len(means)).centroids
    return len(means) - len(set(((centroids[:, None] - means) ** 2).sum(axis=2).argmin(axis=1)))


def _records(folder: Path, kind: str) -> list[dict]:
    path = folder / "records.json"
    return json.loads(path.read_text(encoding="utf-8"))[kind] if path.exists() else []


def breathing(folder: Path | None, seed: int) -> None:
    made = [Case("uniform", 1000 + seed, 2, 100), Case("overlapping", 3000 + seed, 4, 100)]
    problems = [(str(case), case.make()[0], case.k) for case in made]
    if folder is not None:
        sets = read_sets(folder)
        problems += [
            (f"{r['dataset']} k={r['k']}", sets[r["dataset"]][0], r["k"])
            for r in _records(folder, "breathing_kmeans_paper")
            if r["dataset"] in sets
        ]
    ratios, shares = zip(*(_breathing(*problem, seed) for problem in problems), strict=True)
    target("J over bkmeans's, geometric mean", geometric_mean(shares), most=0.99)
    target("times faster, geometric mean", geometric_mean(ratios), least=1)


def _breathing(name: str, points: np.ndarray, k: int, seed: int) -> tuple[float, float]:
    seeds = range(seed, seed + (5 if len(points) < 50_000 else 1))
    result = duel(
        lambda: fmean(kv.fit(points, k, seed=s).inertia for s in seeds),
        lambda: fmean(BKMeans(n_clusters=k, random_state=s).fit(points).inertia_ for s in seeds),
    )
    print(
        f"{name:36}{result}  {len(seeds)} fits, J {result.ours:.6g} / {result.theirs:.6g}",
        flush=True,
    )
    return result.ratio, result.ours / result.theirs


def suggestion(folder: Path | None, seed: int) -> None:
    rng = np.random.default_rng(seed)
    made = [
        Case(
            kind,
            int(rng.integers(200, 3000)),
            int(rng.choice([2, 3, 5, 10])),
            int(rng.integers(2, 13)),
        )
        for kind in ["separated"] * 30 + ["overlapping"] * 10
    ]
    _labelled("generated", {str(case): case.make() for case in made})
    if folder is not None:
        sets = {name: pair for name, pair in read_sets(folder).items() if pair[1] is not None}
        _labelled("public", {name: pair for name, pair in sets.items() if len(set(pair[1])) <= 20})
    worst = 0.0
    for n in (6, 10, 20, 50, 200, 1000, 20_000):
        shapes = [(n, d) for d in (1, 2, 3, 5, 10)] * (1 if n > 1000 else 4)
        clear = [
            kv.elbow(draw(shape) * rng.uniform(0.3, 1, shape[1])).clear
            for draw in (rng.random, rng.standard_normal)
            for shape in shapes
        ]
        print(f"Noise of {n:,} rows: {sum(clear)} of {len(clear)} clear", flush=True)
        worst = max(worst, fmean(clear))
    target("share of noise that is clear, at the worst size", worst, most=0.05)


def _labelled(name: str, sets: dict[str, tuple[np.ndarray, np.ndarray]]) -> None:
    ours = plain = clear = 0
    for points, truth in sets.values():
        curve, k = kv.elbow(points), len(set(truth))
        ks, inertia = curve.ks[1:], curve.inertia[1:]
        scores = (curve.inertia[0] / inertia - 1) * (len(points) - ks) / (ks - 1)
        ours += curve.suggested_k == k
        plain += int(ks[scores.argmax()] == k)
        clear += curve.clear
    print(f"{len(sets)} {name} sets: right k {ours}, Calinski-Harabasz {plain}; {clear} clear")
    target("right k", ours, least=plain)
