import io
import json
import os
import re
import subprocess
import sys
from functools import partial
from pathlib import Path

import numpy as np
import pytest
import tqdm

import kmeans_viz as kv
from kmeans_viz.cli import main
from kmeans_viz.data.example import EXAMPLE
from kmeans_viz.data.options import Options
from tests.data.reading import parse, table


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def fit(capsys):
    def run(content, *arguments):
        Path("in.csv").write_text(content, encoding="utf-8")
        assert main(["fit", "in.csv", "--json", *arguments]) == 0
        printed = capsys.readouterr()
        assert printed.err == ""
        return json.loads(printed.out)

    return run


def test_the_json_and_the_labels_are_those_of_the_python_calls(fit):
    result = fit(EXAMPLE.read_text(), "--truth", "material", "--output", "out.csv")
    data = kv.load(EXAMPLE, truth="material")
    best = kv.fit(data.points, kv.elbow(data.points).suggested_k)
    assert result == {
        "rows": 180,
        "rows_used": 178,
        "columns": data.columns,
        "k": 4,
        "clear": True,
        "inertia": best.inertia,
        "mean_inertia": best.inertia / 178,
        "silhouette": kv.silhouette(data.points, best.labels, sample=200),
        "ari": 1.0,
        "sizes": np.bincount(best.labels).tolist(),
        "centroids": data.to_units(best.centroids).tolist(),
        "notes": [*data.notes, "Chose k = 4: the elbow is clear."],
    }
    rows = parse(Path("out.csv").read_bytes())
    assert [row[:-1] for row in rows] == parse(EXAMPLE.read_bytes())
    assert [int(row[-1]) for row in rows[1:] if row[-1]] == best.labels.tolist()


def test_the_algorithms_options_reach_the_engine(fit):
    options = "-k 6 --init random --update folded --seed 3 --runs 1 --no-escape"
    result = fit(EXAMPLE.read_text(), *options.split())
    points = kv.load(EXAMPLE).points
    expected = kv.fit(points, 6, "random", 1, "folded", escape=False, seed=3).inertia
    assert result["inertia"] == expected != kv.fit(points, 6).inertia
    assert fit(EXAMPLE.read_text(), "--k-max", "3")["k"] <= 3


def test_the_report_says_what_sets_each_cluster_apart(capsys):
    assert main(["fit", "--example"]) == 0
    report = capsys.readouterr().out
    assert report.startswith("beams.csv: 4 clusters in 178 of 180 rows")
    for words in ("39 rows (22%)", "high mass_kg (1,384 vs 435.4)", "Most typical: Row 176"):
        assert words in report
    assert "Left out design_id: identifiers." in report


def test_fewer_distinct_points_than_k(fit):
    result = fit("2\n2\n2\n7\n7\n", "-k", "3")
    assert (sorted(result["sizes"]), result["inertia"]) == ([0, 2, 3], 0)
    assert "fewer than 3 distinct points" in result["notes"][-1]


def test_a_large_offset(fit):
    result = fit(table(x=[10**10 + x for x in (0, 1, 10, 11)]), "-k", "2", "--scale", "none")
    assert result["inertia"] == 1
    assert result["silhouette"] == pytest.approx(0.899749373433584, abs=1e-9)


@pytest.mark.parametrize("k", ["1", "3"])
def test_an_undefined_silhouette_is_null(fit, k):
    assert fit("1\n2\n4\n", "-k", k)["silhouette"] is None


def test_an_unclear_k_is_called_so(fit):
    x, y = np.random.default_rng(0).random((2, 300))
    assert "No clear elbow" in fit(table(x=x, y=y))["notes"][-1]


@pytest.mark.parametrize("code", ["-1", "-1e30"])
def test_a_negative_code_is_a_value_and_no_option(fit, code):
    assert fit(f"x\n1\n{code}\n4\n", "-k", "1", "--missing", code)["rows_used"] == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("fit", "FILE"),
        ("fit gone.csv", "Cannot open gone.csv"),
        ("fit in.csv -k 4", "only 3 usable rows"),
        ("fit in.csv -k 0", "whole number"),
        ("fit in.csv -k many", "whole number"),
        ("fit in.csv --runs 0", "runs"),
        ("fit in.csv --seed -1", "seed"),
        ("fit in.csv --k-max 0", "k_max"),
        ("fit in.csv --scale unit", "standard"),
        ("fit in.csv --truth y", "no column 'y'"),
        ("fit in.csv --output ./in.csv", "is the input"),
        ("fit in.csv --output link.csv", "is the input"),
        ("fit in.csv --output in.csv-wal", "part of the input"),
        ("fit in.csv --output out.XLSX", "is CSV"),
        ("fit in.csv --output .", "is a folder"),
        ("fit in.csv --output gone/out.csv", "does not exist"),
        ("--columns x", "apply to a file"),
        ("--port many", "--port"),
    ],
)
def test_bad_input_ends_with_status_2_and_one_line(capsys, arguments, message):
    Path("in.csv").write_text("x\n1\n2\n4\n")
    os.link("in.csv", "link.csv")
    assert main(arguments.split()) == 2
    printed = capsys.readouterr()
    assert message in printed.err
    assert (printed.out, printed.err.count("\n")) == ("", 1)
    assert Path("in.csv").read_text() == "x\n1\n2\n4\n"


def test_the_example_is_copied_but_never_over_another_file():
    assert main(["example"]) == main(["example"]) == 0
    assert Path("beams.csv").read_bytes() == EXAMPLE.read_bytes()
    Path("beams.csv").write_text("mine")
    assert main(["example"]) == 2
    assert Path("beams.csv").read_text() == "mine"


@pytest.mark.parametrize(
    ("target", "arguments", "call"),
    [
        ("voila.serve", "", (None, Options(), "127.0.0.1", None, True)),
        (
            "voila.serve",
            "a.xlsx --sheet B --port 9 --no-browser",
            (Path("a.xlsx"), Options(sheet="B"), "127.0.0.1", 9, False),
        ),
        ("site.export", "out --data a --log x", (Path("out"), Path("a"), Options(log="x"))),
    ],
)
def test_the_hosts_get_their_arguments(monkeypatch, target, arguments, call):
    calls = []
    monkeypatch.setattr(f"kmeans_viz.hosts.{target}", lambda *given: calls.append(given))
    assert main((["export"] if "export" in target else []) + arguments.split()) == 0
    assert calls == [call]


def test_a_terminal_gets_a_progress_bar(monkeypatch):
    terminal, bar = io.StringIO(), tqdm.tqdm
    monkeypatch.setattr(terminal, "isatty", lambda: True)
    monkeypatch.setattr(sys, "stderr", terminal)
    monkeypatch.setattr(tqdm, "tqdm", lambda **given: partial(bar, **given)(delay=0, mininterval=0))
    assert main(["fit", "--example", "-k", "2"]) == 0
    assert re.search(r"Clustering +9\d%", terminal.getvalue())


def test_any_name_prints_on_any_console_and_cannot_steer_it():
    Path("in.csv").write_text("長さ,\x1b[2Jy\n1,5\n2,7\n9,1\n", encoding="utf-8")
    code = "from kmeans_viz.cli import main; raise SystemExit(main())"
    run = subprocess.run(
        [sys.executable, "-c", code, "fit", "in.csv", "-k", "2"],
        capture_output=True,
        env={**os.environ, "PYTHONIOENCODING": "ascii"},
    )
    assert (run.returncode, run.stderr) == (0, b"")
    assert b"\\u9577" in run.stdout
    assert b"\x1b" not in run.stdout
