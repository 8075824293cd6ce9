import numpy as np
import pytest

import kmeans_viz as kv
from kmeans_viz.data.load import load, open_source
from kmeans_viz.data.options import Options
from kmeans_viz.data.write import published
from kmeans_viz.engine.errors import InputError
from tests.data.reading import exported, noted, read, table

RNG = np.random.default_rng(0)
REAL = RNG.normal(20, 5, 40).round(2)
COUNTS = RNG.integers(1, 30, 40)


def test_a_constant_column_is_left_out_and_named():
    data = read(table(c=[0.1] * 3, sum=[0.3, 0.1 + 0.2, 0.3], x=[1, 2, 4]), scale="standard")
    assert data.columns == ["x"]
    assert noted(data, "c and sum", "constant")


@pytest.mark.parametrize("factor", [1e-15, 1e-300, 1e300])
def test_a_tiny_or_huge_column_is_standardised(factor):
    data = load(np.array([0, 1, 10, 11]) * factor)
    np.testing.assert_allclose(data.points.ravel(), [-1.0945, -0.8955, 0.8955, 1.0945], atol=1e-4)


def test_the_ends_of_the_range_of_floats():
    assert np.isfinite(read("x\n0\n5e-324\n", scale="standard").points).all()
    with pytest.raises(InputError, match="too large"):
        read("x,y\n1,2\n1.7e308,5\n")


def test_gaps_cost_their_rows_unless_the_column_is_mostly_gaps():
    data = read("x,y,z\n0,0,\n0,2,\n5,,\n9,0,\n9,2,\n")
    assert data.columns == ["x", "y"]
    assert noted(data, "Left out z")
    assert noted(data, "data row 3")
    assert kv.fit(data.points, 2).inertia == 4
    assert [row[-1] for row in exported(data)] == ["cluster", "0", "1", "", "2", "3"]

    data = read("x,z\n1,5\n2,\n4,\n8,7\n3,\n")
    assert (data.columns, len(data.points)) == (["x"], 5)
    assert noted(data, "z: mostly gaps")


def test_gaps_in_a_column_that_is_left_out_cost_no_row():
    assert len(read("x,c,year\n1,5,\n2,,2001\n4,5,2002\n8,5,2003\n").points) == 4


def test_a_column_that_only_varied_in_lost_rows_is_left_out():
    assert read("x,y\n1,5\n2,5\n,7\n4,5\n").columns == ["x"]


@pytest.mark.parametrize(
    ("name", "values", "reason"),
    [
        ("PlotID", COUNTS, "identifiers"),
        ("Sample Number", COUNTS, "identifiers"),
        ("customer_id", COUNTS * 977, "identifiers"),
        ("customerid", np.arange(40) * 7, "identifiers"),
        ("No.", COUNTS, "identifiers"),
        ("zip", COUNTS + 10_000, "identifiers"),
        ("tag", [f"{n:03}" for n in COUNTS], "identifiers"),
        ("Unnamed: 0", COUNTS, "identifiers"),
        ("n", np.arange(40), "row numbers"),
        ("was", RNG.permutation(40) + 1, "row numbers"),
        ("tag", np.arange(40) + 1001, "row numbers"),
        ("time_ms", np.arange(40), "row numbers"),
        ("id_a", COUNTS, "identifiers"),
        ("Monat", [f"{n % 12 + 1:02}.2024" for n in COUNTS], "dates"),
        ("Year", COUNTS + 1990, "years"),
        ("YearBuilt", COUNTS + 1900, "years"),
        ("when", COUNTS + 20240100, "dates"),
        ("start date", REAL + 45_000, "dates"),
        ("time", REAL + 1.7e9, "dates"),
        ("when", [f"2024-01-{n:02}" for n in COUNTS], "dates or times"),
        ("when", [f"{n:02}.01.2024" for n in COUNTS], "dates or times"),
        ("cluster", COUNTS % 3, "group labels"),
        ("span", [f"{n} {'mm' if n % 2 else 'm'}" for n in COUNTS], "mixed units"),
        ("seat", [f"{n}A" for n in COUNTS], "text"),
        ("ok", COUNTS > 9, "text"),
        ("ticket", [f"A{n}" if n % 3 == 0 else n for n in COUNTS], "text"),
    ],
)
def test_what_measures_nothing_is_left_out(name, values, reason):
    data = read(table(x=REAL, **{name: values}))
    assert (data.columns, len(data.points)) == (["x"], 40)
    assert f"Left out {name}: {reason}." in data.notes


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("width", COUNTS),
        ("refractive_index", REAL / 10),
        ("air quality index", COUNTS * 9),
        ("Reynolds number", RNG.integers(1000, 900_000, 40)),
        ("number of rooms", COUNTS),
        ("num_layers", COUNTS),
        ("acid", COUNTS),
        ("ID", REAL),
        ("ID (mm)", COUNTS),
        ("Id [A]", COUNTS),
        ("NO_ppm", COUNTS),
        ("lines of code", COUNTS),
        ("angle_deg", np.arange(40)),
        ("teeth", np.arange(40) + 12),
        ("gap", 1.2 + COUNTS / 10_000),
        ("NO2", COUNTS),
        ("years_employed", COUNTS),
        ("cost per year", COUNTS + 1900),
        ("rpm", COUNTS + 1990),
        ("time", REAL),
        ("epoch", COUNTS),
    ],
)
def test_a_measurement_stays_whatever_its_name(name, values):
    assert read(table(x=REAL, **{name: values})).columns == ["x", name]


@pytest.mark.parametrize("code", [-99, -200, -999, -9999])
def test_a_customary_code_is_a_gap(code):
    values = np.random.default_rng(1).uniform(0, 50, (200, 4)).round(1)
    values[::20] = code
    content = table(**dict(zip("abcd", values.T, strict=True)))
    data = read(content)
    assert (len(data.points), data.points.min() >= 0) == (190, True)
    assert noted(data, str(code), "a, b, c and d")
    assert len(read(content, missing="none").points) == 200


@pytest.mark.parametrize(
    "odd", [[-999], [-500, -500], [999, 999], [-99, -99, -90], [-200, -200, -250]]
)
def test_no_other_distant_value_is_a_gap(odd):
    assert len(read(table(x=[*REAL, *odd])).points) == 40 + len(odd)


@pytest.mark.parametrize("missing", [0, "0", "0.0"])
def test_the_missing_option_replaces_the_customary_codes(missing):
    data = read(table(x=[5, 0, 7, -999, -999]), missing=missing)
    assert data.points.ravel().tolist() == [5, 7, -999, -999]


def test_the_missing_option_takes_a_word():
    data = read(table(x=[5, "void", "void", 7, "void", 9], y=[1, 2, 3, 4, 5, 7]), missing="void")
    assert data.points.tolist() == [[5, 1], [7, 4], [9, 7]]


def test_columns_override_the_defaults_and_set_the_order():
    content = 'id,"size, mm",year,c\n1,5,2001,3\n2,7,2003,3\n'
    for columns in (["year", "size, mm", "c"], "year,size, mm,c", 'year,"size, mm",c'):
        data = read(content, columns=columns, scale="standard")
        assert data.columns == ["year", "size, mm", "c"]
        assert data.points.tolist() == [[-1, -1, 0], [1, 1, 0]]


def test_the_truth_is_left_out_and_follows_the_rows():
    data = read("x,kind,g\n1,b,7\n,a,7\n4, b,9\n8,,8\n9,None,9\n", truth="kind")
    assert data.truth.tolist() == ["b", "b", "", "None"]
    assert data.truth_codes.tolist() == [0, 0, -1, 2]
    data = read("x,g\n1,7\n2,7.0\n4,9\n", truth="g")
    assert (data.columns, data.truth.tolist()) == (["x"], [7, 7, 9])


@pytest.mark.parametrize("scale", ["standard", "range", "none"])
@pytest.mark.parametrize("log", [None, ["y"]])
def test_points_go_back_to_the_files_units(scale, log):
    data = read(table(x=REAL, y=COUNTS), scale=scale, log=log)
    np.testing.assert_allclose(data.to_units(data.points), np.column_stack([REAL, COUNTS]))
    y = np.log10(COUNTS) if log else COUNTS
    expected = {"standard": (y - y.mean()) / y.std(), "range": (y - y.min()) / np.ptp(y), "none": y}
    np.testing.assert_allclose(data.points[:, 1], expected[scale], atol=1e-12)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"columns": "x,w"}, "no column 'w'.*x, y and name"),
        ({"columns": "x,x"}, "only once"),
        ({"columns": []}, "at least one"),
        ({"columns": 3}, "list of column names"),
        ({"columns": "name"}, "no numbers"),
        ({"truth": "w"}, "no column 'w'"),
        ({"scale": "unit"}, "standard, range, none"),
        ({"log": "y"}, "0 or less"),
        ({"sheet": "A"}, "needs a workbook"),
        ({"trials": "all"}, "needs an Optuna study"),
        ({"colums": "x"}, "Unknown option colums"),
    ],
)
def test_a_bad_option_is_named(options, message):
    with pytest.raises(InputError, match=message):
        read("x,y,name\n1,0,a\n4,3,b\n", **options)


def test_nothing_to_project_gets_a_message():
    with pytest.raises(InputError, match=r"Nothing to cluster.*3 rows"):
        read("0,0,0,0,0\n" * 3)


def test_choices_are_offered_even_where_the_defaults_find_nothing():
    source = open_source(b"id,year,name\n1,2001,a\n2,2005,b\n")
    choices = source.choices(Options())
    assert (choices.columns, choices.chosen_columns) == (("id", "year"), ())
    assert choices.truth.offered == ("id", "year", "name")
    assert (choices.sheet, choices.study, choices.space, choices.decimal) == (None,) * 4
    assert source.choices(Options(columns=["year"])).chosen_columns == ("year",)


def test_a_row_is_described_in_its_own_words():
    data = read("tag;x;y\n007;1,5;2\nb;;3\n<b>;4;5\n")
    assert data.describe_row(0) == ("Row 1", [("tag", "007"), ("x", "1,5"), ("y", "2")])
    assert data.describe_row(1) == ("Row 3", [("tag", "<b>"), ("x", "4"), ("y", "5")])


def test_a_wide_row_is_cut_to_fit_a_tooltip():
    _, fields = load(RNG.random((5, 200))).describe_row(4)
    assert (len(fields), fields[-1][1]) == (13, "188 more columns")


@pytest.mark.parametrize("words", [("TRUE", "FALSE"), ("yes", "no"), (True, False)])
def test_true_and_false_are_clustered_only_when_named(words):
    yes, no = words
    source = open_source({"x": [1.5, 2.5, 4.0, 8.0], "ok": [yes, no, None, yes]})
    assert source.dataset().columns == ["x"]
    assert source.choices().columns == ("x", "ok")
    data = source.dataset(Options(columns="x,ok", scale="none"))
    assert data.points.tolist() == [[1.5, 1], [2.5, 0], [8, 1]]
    assert noted(data, "ok as 1 for true")
    assert [row[1] for row in exported(data)] == ["ok", str(yes), str(no), "", str(yes)]
    assert read(published(data)[0]).points.tolist() == data.points.tolist()
