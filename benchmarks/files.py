"""Time the work on files: `kmeans-viz fit` against pandas with scikit-learn, then each part.

python -m benchmarks.files [command] [opening] [using] [refusing]
"""

import gzip
import json
import os
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

import numpy as np
import optuna
import pandas as pd
import psutil
from optuna.distributions import FloatDistribution, distribution_to_json

import kmeans_viz as kv
from kmeans_viz.data.load import load_job
from kmeans_viz.data.profile import profile_job
from kmeans_viz.data.projection import project_job
from kmeans_viz.data.write import labelled_rows_job

OURS = [sys.executable, "-c", "from kmeans_viz.cli import main; raise SystemExit(main())", "fit"]
PEER = """
import json, sys
import pandas as pd
from sklearn.cluster import KMeans
from sklearn.preprocessing import StandardScaler
points = StandardScaler().fit_transform(pd.read_csv(sys.argv[1]).select_dtypes("number").dropna())
print(json.dumps({"inertia": KMeans(8, n_init=10, random_state=0).fit(points).inertia_}))
"""
REPEATS = 3
SPACE = {f"x{j}": FloatDistribution(0, 1) for j in range(10)}


def measurements(n, d, spread=1.0, decimals=4):
    """Eight Gaussian groups, which overlap as `spread` grows."""
    rng = np.random.default_rng(n + d)
    points = rng.uniform(0, 20, (8, d))[rng.integers(8, size=n)] + rng.normal(0, spread, (n, d))
    return pd.DataFrame(points.round(decimals), columns=[f"m{j}" for j in range(d)])


def untidy(n, d, sites=("North yard", "South, lower")):
    """The same with a text column and one gap in a hundred rows."""
    frame = measurements(n, d)
    frame.iloc[::100, 1] = np.nan
    return frame.assign(site=np.array(sites)[np.arange(n) % 2])


TABLES = {
    "100,000 × 3": lambda: measurements(100_000, 3),
    "1,000,000 × 3": lambda: measurements(1_000_000, 3),
    "1,000,000 × 8, well apart": lambda: measurements(1_000_000, 8),
    "1,000,000 × 4, overlapping, 17 digits": lambda: measurements(1_000_000, 4, 3, 15),
    "1,000,000 × 5, with text and gaps": lambda: untidy(1_000_000, 5),
    "The same, the text not ASCII": lambda: untidy(1_000_000, 5, ("Süd, 20 °C", "Цех №2А")),
}


def process(command, **environment):
    """The seconds, peak megabytes and output of a whole process."""
    start, peak = time.perf_counter(), 0
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with psutil.Popen(command, env=os.environ | environment, text=True, **pipes) as run:
        while run.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, run.memory_info().rss)
            time.sleep(0.01)
        return time.perf_counter() - start, peak / 1e6, run.stdout.read()


def command(folder):
    print("| Table | Ours, s | Peer, s | Times faster | Our J / peer's | Ours, MB | Peer, MB |")
    for name, make in TABLES.items():
        path = folder / "table.csv"
        make().to_csv(path, index=False)
        ours, peer = [], [sys.executable, "-c", PEER, path]
        # The peer gets the faster of one BLAS thread and its default.
        peers = [process(peer), process(peer, OPENBLAS_NUM_THREADS="1")]
        for _ in range(REPEATS):
            ours.append(process([*OURS, path, "-k", "8", "--json"]))
        (mine, my_peak, my_out), (theirs, their_peak, their_out) = (
            sorted(ours)[REPEATS // 2],
            min(peers),
        )
        ratio = json.loads(my_out)["inertia"] / json.loads(their_out)["inertia"]
        print(
            f"| {name} | {mine:.2f} | {theirs:.2f} | {theirs / mine:.1f} | {ratio:.4f}"
            f" | {my_peak:.0f} | {their_peak:.0f} |"
        )


def timed(job):
    """A job's result, and as text its milliseconds with those of its longest slice."""
    marks = [time.perf_counter()]
    while True:
        try:
            next(job)
        except StopIteration as finished:
            slices = np.diff([*marks, time.perf_counter()]) * 1000
            return finished.value, f"{slices.sum():,.0f} ({slices.max():,.0f})"
        marks.append(time.perf_counter())


def write_journal(path, n):
    """The records that Tunny writes; running a study this long would take minutes."""
    distributions = {name: distribution_to_json(kind) for name, kind in SPACE.items()}
    common = {"op_code": 4, "study_id": 0, "state": 1, "distributions": distributions}
    common |= dict.fromkeys(["datetime_start", "datetime_complete"], "2026-01-01T00:00:00")
    records = [{"op_code": 0, "study_name": "study", "directions": [1, 1]}]
    for row in np.random.default_rng(0).random((n, len(SPACE))).tolist():
        records.append(common | {"values": row[:2], "params": dict(zip(SPACE, row, strict=True))})
    path.write_text("".join(json.dumps(r | {"worker_id": "w"}) + "\n" for r in records))


def write_store(path, n):
    """Optuna's own schema, filled by SQL for the same reason."""
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    storage = optuna.storages.RDBStorage(f"sqlite:///{path}")
    optuna.create_study(storage=storage, directions=["minimize"] * 2)
    storage.engine.dispose()
    rows = list(enumerate(np.random.default_rng(0).random((n, len(SPACE))).tolist()))
    kind = distribution_to_json(SPACE["x0"])
    with closing(sqlite3.connect(path)) as database, database:
        database.executemany(
            "INSERT INTO trials VALUES (?, ?, 1, 'COMPLETE', datetime(), datetime())",
            [(i + 1, i) for i, _ in rows],
        )
        database.executemany(
            "INSERT INTO trial_values VALUES (NULL, ?, ?, ?, 'FINITE')",
            [(i + 1, j, row[j]) for i, row in rows for j in range(2)],
        )
        database.executemany(
            "INSERT INTO trial_params VALUES (NULL, ?, ?, ?, ?)",
            [(i + 1, *pair, kind) for i, row in rows for pair in zip(SPACE, row, strict=True)],
        )


def opening(folder):
    def csv(make, d, **how):
        return lambda path, n: make(n, d).to_csv(path, index=False, **how)

    def thousands(path, n):
        (measurements(n, 5) * 1000).to_csv(
            path, sep="\t", index=False, float_format="{:,.1f}".format
        )

    formats = [
        ("CSV, 5 columns", "a.csv", 1_000_000, csv(measurements, 5)),
        ("CSV, 200 columns", "a.csv", 20_000, csv(measurements, 200)),
        ("CSV with quoted text and gaps", "a.csv", 1_000_000, csv(untidy, 5)),
        ("CSV with decimal commas", "a.csv", 500_000, csv(measurements, 5, sep=";", decimal=",")),
        ("TSV with thousands marks", "a.tsv", 200_000, thousands),
        ("CSV in gzip", "a.csv.gz", 200_000, csv(measurements, 5)),
        ("npy", "a.npy", 1_000_000, lambda path, n: np.save(path, measurements(n, 5))),
        ("xlsx", "a.xlsx", 50_000, lambda path, n: untidy(n, 5).to_excel(path, index=False)),
        ("Optuna journal, 10 parameters", "a.log", 20_000, write_journal),
        ("Optuna SQLite, 10 parameters", "a.db", 20_000, write_store),
    ]
    print("| Opening | Rows | ms (longest slice) | A tenth of the rows |")
    for name, file, n, write in formats:
        path, times = folder / file, []
        # The first, tiny file takes the reader's imports out of the timing.
        for rows in (20, n // 10, n):
            path.unlink(missing_ok=True)
            write(path, rows)
            dataset, text = timed(load_job(path))
            assert dataset.rows == rows
            times.append(text)
        print(f"| {name} | {n:,} | {times[2]} | {times[1]} |")


def using(folder):
    print("| Data, ms (longest slice) | Projection | Hover | Profile, k = 50 | Labelled rows |")
    write_journal(folder / "study.log", 20_000)
    things = {
        "CSV, 1,000 × 5": lambda: untidy(1000, 5).to_csv(index=False).encode(),
        "CSV, 100,000 × 5": lambda: untidy(100_000, 5).to_csv(index=False).encode(),
        "CSV, 1,000,000 × 5": lambda: untidy(1_000_000, 5).to_csv(index=False).encode(),
        "CSV, 20,000 × 200": lambda: measurements(20_000, 200).to_csv(index=False).encode(),
        "Array, 1,000,000 × 3": lambda: measurements(1_000_000, 3).to_numpy(),
        "Study, 20,000 trials": lambda: folder / "study.log",
    }
    for name, make in things.items():
        dataset = kv.load(make())
        n = len(dataset.points)
        labels, hovers = np.arange(n) % 50, []
        for index in np.random.default_rng(0).integers(n, size=21):
            start = time.perf_counter()
            dataset.describe_row(index)
            hovers.append((time.perf_counter() - start) * 1000)
        print(
            f"| {name} | {timed(project_job(dataset))[1]} | {statistics.median(hovers):.1f}"
            f" | {timed(profile_job(dataset, labels, dataset.points[:50]))[1]}"
            f" | {timed(labelled_rows_job(dataset, labels))[1]} |"
        )


def refusing(folder):
    print("| Past a limit | s | MB |")
    contents = {
        "2 GB in gzip": lambda: gzip.compress(b"1,2\n" * 2_500_000) * 200,
        "49 million rows": lambda: b"1,2\n" * 49_000_000,
        "One line of 99 million cells": lambda: b"1," * 99_000_000,
    }
    for name, make in contents.items():
        (folder / "large").write_bytes(make())
        seconds, peak, message = process([*OURS, folder / "large"])
        assert "limit" in message, message
        print(f"| {name} | {seconds:.1f} | {peak:.0f} |")


def main():
    parts = {part.__name__: part for part in (command, opening, using, refusing)}
    with tempfile.TemporaryDirectory() as folder:
        for name in sys.argv[1:] or parts:
            parts[name](Path(folder))
            print(flush=True)


if __name__ == "__main__":
    main()
