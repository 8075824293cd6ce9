import datetime
import gzip
import io
import subprocess
import sys
import zipfile
from decimal import Decimal

import numpy as np
import openpyxl
import pandas as pd
import polars as pl
import pytest

from kmeans_viz.data import limits
from kmeans_viz.data.example import EXAMPLE
from kmeans_viz.data.load import load, load_job, open_source
from kmeans_viz.data.options import Options
from kmeans_viz.engine.errors import InputError
from kmeans_viz.engine.jobs import drain
from tests.data.reading import exported, noted, read

RECORDS = {
    "tag": ["007", "b", None, "d"],
    "day": [datetime.date(2024, 1, n) for n in (1, 2, 3, 4)],
    "x": [1.234, None, 3.5, 8.0],
    "n": [4, 1, 9, 2],
    "ok": [True, False, True, True],
}
POINTS = [[1.234, 4], [3.5, 9], [8, 2]]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


def npy(array):
    stream = io.BytesIO()
    np.save(stream, array)
    return stream.getvalue()


@pytest.mark.parametrize(
    "make", [dict, pd.DataFrame, lambda r: pd.DataFrame(r).convert_dtypes(), pl.DataFrame]
)
def test_frames(make):
    data = load(make(RECORDS), scale="none")
    assert (data.columns, data.points.tolist()) == (["x", "n"], POINTS)
    assert exported(data)[1] == ["007", "2024-01-01", "1.234", "4", "True", "0"]
    assert exported(data)[2] == ["b", "2024-01-02", "", "1", "False", ""]


@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
def test_workbooks(tmp_path, suffix):
    path = tmp_path / f"book.{suffix}"
    pd.DataFrame(RECORDS).to_excel(path, index=False, startrow=2, startcol=1)
    data = load(path, scale="none")
    assert (data.columns, data.points.tolist()) == (["x", "n"], POINTS)
    assert exported(data)[1] == ["007", "2024-01-01", "1.234", "4", "True", "0"]


def test_a_frames_categories_are_no_measurement():
    frame = pd.DataFrame({"x": [1.5, 2, 8], "line": pd.Categorical([10, 20, 10])})
    assert load(frame).columns == ["x"]
    assert noted(load(frame), "line: categorical")
    assert load(frame, columns="line", scale="none").points.ravel().tolist() == [10, 20, 10]


def test_a_cover_sheets_details_give_way_to_a_table():
    details, runs = [["Version", 3], ["Rate", 100]], [["x", "y"], [1, 2], [4, 9]]
    assert load(workbook(Info=details, Runs=runs)).columns == ["x", "y"]
    assert read(workbook(Blank=[], Info=details)).points.tolist() == [[3], [100]]


def test_the_first_sheet_with_numbers_is_read_and_the_others_are_named():
    source = open_source(
        workbook(
            Cover=[["Results"], ["See the next sheet"]],
            Blank=[],
            Runs=[["Load tests"], [], ["x", "y"], [1.234, "2,5"], [], ["3,5", 7], ["Total", 9.5]],
            Old=[["z"], [5], [9]],
        )
    )
    data = source.dataset(Options(scale="none"))
    assert data.points.tolist() == [[1.234, 2.5], [3.5, 7]]
    assert noted(data, "'Runs'", "Cover, Blank and Old")
    assert source.choices().sheet.chosen == "Runs"
    assert source.dataset(Options(sheet="Old")).columns == ["z"]
    for sheet, message in {"Blank": "0 data rows", "New": "no sheet 'New'.*Cover"}.items():
        with pytest.raises(InputError, match=message):
            source.dataset(Options(sheet=sheet))
        assert source.choices(Options(sheet=sheet)).sheet.offered == (
            "Cover",
            "Blank",
            "Runs",
            "Old",
        )


@pytest.mark.parametrize("dtype", ["f8", ">f4", "i2", "u1"])
@pytest.mark.parametrize("order", "CF")
def test_arrays_and_npy_files(dtype, order):
    array = np.array([[1, 20], [7, 3], [4, 9]], dtype=dtype, order=order)
    for thing in (array, array.tolist(), npy(array), gzip.compress(npy(array))):
        assert load(thing, scale="none").points.tolist() == array.tolist()


def test_other_things_with_columns():
    named = np.array([(1.5, "a"), (4, "b")], dtype=[("x", "f8"), ("tag", "U1")])
    masked = np.ma.masked_equal([1.5, 0, 4], 0)
    things = [named, npy(named), masked, pd.Series([1.5, 4]), {"x": [Decimal("1.5"), 4]}]
    for thing in [*things, pl.Series([1.5, 4]), [{"x": 1.5}, {"x": 4}]]:
        assert load(thing, scale="none").points.tolist() == [[1.5], [4]]


def test_a_named_index_stays_with_its_rows():
    frame = pd.DataFrame({"tag": ["a", "b"], "x": [1.5, 4]}).set_index("tag")
    assert exported(load(frame))[2] == ["b", "4", "1"]


def test_loading_shares_nothing_with_the_users_array():
    array = np.array([[1.0, 5], [2, 7]])
    data = load(array, scale="none")
    array[:] = 0
    assert data.points.tolist() == [[1, 5], [2, 7]]
    assert exported(data)[1] == ["1", "5", "0"]


@pytest.mark.parametrize(
    ("thing", "message"),
    [
        (npy(np.array([{}, {}])), "pickled"),
        (npy(np.ones((9, 2)))[:-8], "cut short"),
        (workbook(A=[[1], [2]])[:-200], "not a workbook"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "not a workbook"),
        (b"SQLite format 3\0" + bytes(600), "cut short"),
        (np.ones((2, 2, 2)), r"shape \(2, 2, 2\)"),
        (np.ones((0, 3)), "0 data rows"),
        (np.ones((3, 0)), "0 data rows"),
        ([[1, 2], [3]], "differ in length"),
        ({"x": [1, 2], "y": [3]}, "differ in length"),
        ([-1.7e308, 1.7e308], "too large"),
        (None, "Cannot cluster NoneType"),
        ("no such file.csv", "Cannot open no such file.csv"),
        (".", "is a folder"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_what_cannot_be_loaded_gets_a_message(thing, message):
    with pytest.raises(InputError, match=message):
        load(thing)


def test_the_size_limit_counts_after_decompression(monkeypatch, tmp_path):
    content = b"x\n" + b"1\n5\n" * 5000
    archive = io.BytesIO(workbook(A=[[1], [2]]))
    with zipfile.ZipFile(archive, "a", zipfile.ZIP_DEFLATED) as book:
        book.writestr("padding", content)
    (tmp_path / "big.csv").write_bytes(content)
    monkeypatch.setattr(limits, "MAX_BYTES", len(content) - 1)
    for thing in (content, gzip.compress(content), archive.getvalue(), tmp_path / "big.csv"):
        with pytest.raises(InputError, match="larger than the limit"):
            load(thing)


@pytest.mark.parametrize("separator", ",; ")
def test_the_column_limit(separator):
    def content(width):
        return "".join(separator.join([cell] * width) + "\n" for cell in ("1.5", "2.5"))

    assert len(read(content(1000)).columns) == 1000
    for width in (1001, 200_000):
        with pytest.raises(InputError, match="1,000 columns"):
            read(content(width))


def test_the_row_limit():
    for thing in (b"1\n5\n" * 2_501_000, np.zeros(5_000_001, dtype=np.int8)):
        with pytest.raises(InputError, match="5,000,000 rows"):
            load(thing)


def test_a_large_upload_opens_in_many_short_slices():
    lines = [f"{i % 7}.25,{i % 11}.5,{i % 13}.75\n" for i in range(1000)]
    job, progress = load_job("".join(lines).encode() * 800), []

    def watched():
        while True:
            try:
                progress.append(next(job))
            except StopIteration as finished:
                return finished.value
            yield

    assert drain(watched()).points.shape == (800_000, 3)
    assert len(progress) > 100
    assert progress == sorted(progress)
    assert 0 <= progress[0] < 0.9 < progress[-1] <= 1


def test_a_dropped_job_leaves_the_source_usable():
    source = open_source(workbook(A=[["x"], [1], [5]]))
    for steps in range(1, 6):
        job = source.dataset_job(Options())
        for _ in range(steps):
            next(job)
        job.close()
    assert source.dataset().points.tolist() == [[-1], [1]]


def test_a_table_needs_no_widgets_and_no_other_reader():
    code = (
        "import sys; from kmeans_viz.cli import main; main(['fit', sys.argv[1], '-k', '2']);"
        "print(*sys.modules, file=sys.stderr)"
    )
    run = subprocess.run([sys.executable, "-c", code, EXAMPLE], capture_output=True, text=True)
    heavy = {"ipywidgets", "traitlets", "optuna", "python_calamine", "pandas", "sqlite3", "tqdm"}
    assert "2 clusters" in run.stdout
    assert not heavy & set(run.stderr.split())
