"""Fuzz the table reader: any bytes give a dataset that can be written back, or an InputError.

pip install atheris
python -m fuzz.tables -max_total_time=60 -max_len=400
"""

import csv
import io
import sys
import tempfile
import warnings
from pathlib import Path

import atheris
import numpy as np

# The reader is what is being tested; instrumenting its libraries would only slow it.
with atheris.instrument_imports(include=["kmeans_viz"]):
    from kmeans_viz import InputError
    from kmeans_viz.data.load import open_source
    from kmeans_viz.data.options import Options
    from kmeans_viz.data.projection import project
    from kmeans_viz.data.write import labelled_rows

SEEDS = [
    "id,x,y\n007,1.5,2\n008,-999,NA\n009,3e2,-999\n010,4,5\nTotal,5,7\n",
    'sep=;\nTitle\n\na;b;b\nmm;[kg];-\n1.234,5;"x\n""y""";−2\n(3);=1;12 %\n4;z;$5\n',
    "# by hand\n# x y\n  1  2.5\n  3\t4\n# note\n  8  9\n",
    "Towns\ntown      mean rain  y\nYork            1,5  2\nOld Hull             3\n"
    "Ripon            12  4\n",
    "1,5\r\n2,25\r\n3,5\r\n",
    "x\ty\n1,234\t5\n2,500\t7\n",
    'number,values_0,values_1,params_x,system_attrs_constraints,state\n0,1,2,3,"[-1]",COMPLETE\n'
    "1,2,1,4,,COMPLETE\n2,3,3,5,[1],COMPLETE\n3,,,,,FAIL\n",
    "Number,State,v,Param x,UserAttribute Constraint\n1,COMPLETE,5,1,[1]\n2,COMPLETE,6,2,[2]\n",
    "in:a,out:b,date\n1,2,2024-01-01\n3,5,2024-01-02\n",
]
# The reader's decisions lie in regular expressions, where coverage cannot guide the fuzzer.
WORDS = [
    "1e308",
    "-1e308",
    "5e-324",
    "1,234",
    "1.234",
    "inf",
    "−",
    "٣",
    "²",
    "\x1e",
    "\x1f",
    "# ",
    '""',
]
OPTIONS = [
    Options(),
    Options(truth="x", decimal="comma"),
    Options(scale="none", trials="pareto", encoding="japanese"),
]


def check(content: bytes) -> None:
    try:
        source = open_source(content)
    except InputError:
        return
    for options in OPTIONS:
        source.choices(options)
        try:
            dataset = source.dataset(options)
        except InputError:
            continue
        n = len(dataset.points)
        assert np.isfinite(dataset.points).all()
        assert np.isfinite(project(dataset).positions).all()
        dataset.describe_row(n - 1)
        written = labelled_rows(dataset, np.zeros(n, dtype=int)).decode("utf-8-sig")
        header, *rows = csv.reader(io.StringIO(written, newline=""))
        assert len(rows) == dataset.rows
        assert all(len(row) == len(header) for row in rows)
        assert sum(row[-1] == "0" for row in rows) == n


def main() -> None:
    warnings.simplefilter("error", RuntimeWarning)
    with tempfile.TemporaryDirectory() as corpus:
        for index, seed in enumerate(SEEDS):
            Path(corpus, str(index)).write_bytes(seed.encode())
        words = Path(corpus, "words")
        escaped = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in WORDS)
        words.write_text("".join(f'"{word}"\n' for word in escaped))
        atheris.Setup([*sys.argv, f"-dict={words}", corpus], check)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
