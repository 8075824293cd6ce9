"""The engine against scikit-learn. Each row: our time, its time, and how many times faster."""

from statistics import fmean, geometric_mean

import numpy as np
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score, silhouette_score

import kmeans_viz as kv

from .engine_cases import Case
from .engine_measure import Duel, duel, peak_bytes, target


def lloyd(cases: list[Case]) -> None:
    results = [_lloyd(case) for case in cases]
    ratios = [result.ratio for result in results]
    target("geometric mean", geometric_mean(ratios), least=4)
    target("slowest case", min(ratios), least=1.3)
    target("cases with other labels", sum(not _same_labels(r) for r in results), most=0)


def _lloyd(case: Case) -> Duel:
    points, _ = case.make()
    start = points[np.random.default_rng(0).choice(case.n, case.k, replace=False)]

    def ours() -> kv.Lloyd:
        run = kv.Lloyd(points, case.k, start)
        run.converge()
        return run

    result = duel(ours, lambda: KMeans(case.k, init=start, n_init=1, tol=0).fit(points))
    run, peer = result.ours, result.theirs
    note = f"{run.iteration} iterations, J {run.inertia:.6g} / {peer.inertia_:.6g}"
    print(f"{case!s:36}{result}  {note}", flush=True)
    return result


def _same_labels(result: Duel) -> bool:
    run = result.ours
    if not run.converged:  # At the cap, scikit-learn ends with one more update and assign.
        run.update()
        run.assign()
    return np.array_equal(run.labels, result.theirs.labels_)


def large(cases: list[Case]) -> None:
    results = [_fit(case, escape=True) for case in cases]
    shares = [result.ours / result.theirs for result in results]
    target("geometric mean", geometric_mean(r.ratio for r in results), least=15)
    target("J over scikit-learn's, mean", fmean(shares), most=1)
    target("J over scikit-learn's, worst", max(shares), most=1.002)
    points, _ = Case("uniform", 1_000_000, 3, 10).make()
    peak = peak_bytes(lambda: kv.fit(points, 10))
    target("peak memory over the data's, a million points in 3D", peak / points.nbytes, most=5)


def small(cases: list[Case]) -> None:
    plain = geometric_mean(_fit(case, escape=False).ratio for case in cases)
    target("without the search, geometric mean", plain, least=2)
    searched = geometric_mean(_fit(case, escape=True).ratio for case in cases)
    target("with the search, time over scikit-learn's", 1 / searched, most=3)


def _fit(case: Case, escape: bool) -> Duel:
    points, _ = case.make()

    def ours() -> float:
        return kv.fit(points, case.k, escape=escape).inertia

    result = duel(ours, lambda: _best_of_ten(points, case.k))
    note = f"J {result.ours:.6g} / {result.theirs:.6g}, peak {peak_bytes(ours) / 1e6:.0f} MB"
    print(f"{case!s:36}{result}  {note}", flush=True)
    return result


def _best_of_ten(points: np.ndarray, k: int) -> float:
    return KMeans(k, n_init=10, random_state=0).fit(points).inertia_


def elbow(cases: list[Case]) -> None:
    for n, least in ((2000, 2), (100_000, 15)):
        results = [_elbow(case) for case in cases if case.n == n]
        target(
            f"{n:,} points, geometric mean", geometric_mean(r.ratio for r in results), least=least
        )
        shares = [np.mean(result.ours / result.theirs) for result in results]
        target("J over scikit-learn's, mean", fmean(shares), most=1.005)


def _elbow(case: Case) -> Duel:
    points, _ = case.make()
    result = duel(
        lambda: kv.elbow(points, 10).inertia,
        lambda: [_best_of_ten(points, k) for k in range(1, 11)],
    )
    print(f"{case!s:36}{result}  J ratio {np.mean(result.ours / result.theirs):.4f}", flush=True)
    return result


def silhouette(cases: list[Case]) -> None:
    _scores([_silhouette(case) for case in cases], least=10)


def _silhouette(case: Case) -> Duel:
    points, _ = case.make()
    labels = kv.fit(points, case.k).labels
    result = duel(lambda: kv.silhouette(points, labels), lambda: silhouette_score(points, labels))
    print(f"{case!s:36}{result}  {result.ours:.6f}", flush=True)
    return result


def rand(cases: list[Case]) -> None:
    _scores([_rand(case) for case in cases], least=20)
    each = np.arange(1_000_000)
    peak = peak_bytes(lambda: kv.adjusted_rand(each, each[::-1]))
    print(f"  With a label for each point: {peak / len(each):.0f} bytes a point")


def _rand(case: Case) -> Duel:
    _, a = case.make()
    b = np.where(np.random.default_rng(0).random(case.n) < 0.8, a, a[::-1])
    result = duel(lambda: kv.adjusted_rand(a, b), lambda: adjusted_rand_score(a, b))
    print(f"{f'n={case.n:,} k={case.k}':36}{result}  {result.ours:.6f}", flush=True)
    return result


def _scores(results: list[Duel], least: float) -> None:
    target("geometric mean", geometric_mean(result.ratio for result in results), least=least)
    target("largest difference", max(abs(r.ours - r.theirs) for r in results), most=1e-9)
