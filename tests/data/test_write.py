import codecs
import csv
import io
from dataclasses import asdict
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import kmeans_viz as kv
from kmeans_viz.data.save import save
from kmeans_viz.data.write import centroid_rows, labelled_rows, published
from tests.data.reading import exported, parse, read


def test_cells_keep_their_text_and_numbers_take_a_point():
    data = read("Title\ntag;x;note\n007;1.234,50;a, b\n008;−2,5;1,5\n009;NA;\n010;1E3;é\n")
    assert (
        labelled_rows(data, np.array([1, 0, 1]))
        == codecs.BOM_UTF8
        + (
            "tag,x,note,cluster\r\n"
            '007,1234.50,"a, b",1\r\n008,-2.5,"1,5",0\r\n009,NA,,\r\n010,1E3,é,1\r\n'
        ).encode()
    )


@pytest.mark.parametrize("formula", ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\tx", "＝1", "-A1"])
def test_a_formula_is_defused_wherever_it_stands(formula):
    columns = {"=x": [-1.5, formula, 2, 4], "note": [formula, "-5", "a-b", ""]}
    stream = io.StringIO()
    csv.writer(stream).writerows([columns, *zip(*columns.values(), strict=True)])
    for data in (read(stream.getvalue()), kv.load(columns)):
        assert [row[:2] for row in exported(data)[:4]] == [
            ["'=x", "note"],
            ["-1.5", f"'{formula}"],
            [f"'{formula}", "-5"],
            ["2", "a-b"],
        ]
        assert parse(centroid_rows(data, data.points[:1], None))[0][-1] == "'=x"


@pytest.mark.parametrize(
    ("header", "ours"), [("cluster,a", "cluster_2"), ("Cluster,cluster_2", "cluster_3")]
)
def test_our_column_takes_a_free_name(header, ours):
    assert exported(read(f"x,{header}\n1,0,0\n4,1,1\n"))[0] == ["x", *header.split(","), ours]


def test_centroids_are_in_the_files_units():
    data = read("size,y\n1,10\n3,30\n8,20\n", scale="range")
    header, *rows = parse(centroid_rows(data, np.array([[0, 0.5], [1, 1]]), np.zeros(3, int)))
    assert header == ["cluster", "size_2", "size", "y"]
    assert rows == [["0", "3", "1", "20"], ["1", "0", "8", "30"]]


def test_generated_data_is_written_exactly():
    data = kv.blobs(n=9000)
    header, *rows = exported(data)
    assert header == ["x", "y", "z", "truth", "cluster"]
    expected = np.column_stack([data.points, data.truth, np.arange(9000)])
    np.testing.assert_array_equal(np.array(rows, dtype=float), expected)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.text('ab ,;"\n\té', max_size=6), min_size=3, max_size=9))
def test_text_survives_the_round_trip(texts):
    rows = [[f"t{text}", f"{i * i}.5"] for i, text in enumerate(texts)]
    stream = io.StringIO()
    csv.writer(stream).writerows([["note", "x"], *rows])
    assert [row[:2] for row in exported(read(stream.getvalue()))[1:]] == rows


@pytest.mark.parametrize("names", [("=x", "rate, 1/s"), ("1", "2"), ("# x", "mm")])
def test_what_is_published_loads_alike_and_holds_nothing_else(names):
    columns = dict(zip(names, ([1.234, None, 3.456, 9.125], [1e-3, 1, 0.1, 1e-2]), strict=True))
    columns |= {"secret": ["Ada", "Bo", "Cy", "Di"], "kind": ["a", "lost", "b", "a"]}
    data = kv.load(columns, truth="kind", scale="range", log=[names[1]])
    content, options, written = published(data)
    assert written == [*names, "kind"]
    assert not any(word in content for word in (b"secret", b"Ada", b"lost"))
    again = kv.load(content, **asdict(options))
    np.testing.assert_array_equal(again.points, data.points)
    assert (again.columns, again.truth.tolist()) == (data.columns, ["a", "b", "a"])


def test_a_failed_write_leaves_the_earlier_file_and_nothing_else(tmp_path, monkeypatch):
    def full_disk(*_):
        raise OSError(28, "No space left on device")

    save(tmp_path / "out.csv", b"earlier")
    monkeypatch.setattr(Path, "replace", full_disk)
    with pytest.raises(kv.InputError, match="No space left"):
        save(tmp_path / "out.csv", b"later")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"earlier"]
