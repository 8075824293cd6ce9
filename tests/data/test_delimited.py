import gzip

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kmeans_viz.data.load import open_source
from kmeans_viz.data.options import Options
from kmeans_viz.engine.errors import InputError
from tests.data.reading import exported, noted, read

NAMES = ["part", "length", "force", "count"]
NUMBERS = ["length", "force", "count"]


def measurements(n):
    rng = np.random.default_rng(n)
    columns = rng.uniform(1, 90, n), rng.normal(0, 40_000, n), rng.integers(5, 9000, n)
    return np.column_stack(columns).round(2)


def lines(values, separator=",", decimal=".", thousands="", minus="-", cell="{}"):
    marks = str.maketrans({".": decimal, ",": thousands, "-": minus})
    rows = [
        [f"p{i}", *(text.translate(marks) for text in (f"{a:,}", f"{b:,.2f}", f"{c:,.0f}"))]
        for i, (a, b, c) in enumerate(values.tolist())
    ]
    return [separator.join(map(cell.format, row)) for row in [NAMES, *rows]]


def text(values, end="\n", **spelling):
    return end.join(lines(values, **spelling)) + end


def inserted(values, at, *extra):
    rows = lines(values)
    return "\n".join([*rows[:at], *extra, *rows[at:]])


FORMS = {
    "plain": text,
    "semicolons": lambda v: text(v, separator=";"),
    "tabs": lambda v: text(v, separator="\t"),
    "spaces": lambda v: text(v, separator=" "),
    "bars": lambda v: text(v, separator="|"),
    "aligned": lambda v: text(v, separator="", cell="{:>14}"),
    "space after comma": lambda v: text(v, separator=", "),
    "quoted": lambda v: text(v, cell='"{}"'),
    "decimal commas": lambda v: text(v, separator=";", decimal=","),
    "decimal commas, tabs": lambda v: text(v, separator="\t", decimal=","),
    "decimal commas, spaces": lambda v: text(v, separator=" ", decimal=","),
    "decimal commas, quoted": lambda v: text(v, decimal=",", cell='"{}"'),
    "thousands commas": lambda v: text(v, thousands=",", cell='"{}"'),
    "thousands commas, tabs": lambda v: text(v, separator="\t", thousands=","),
    "thousands points": lambda v: text(v, separator=";", decimal=",", thousands="."),
    "thousands spaces": lambda v: text(v, separator=";", decimal=",", thousands=" "),
    "narrow spaces": lambda v: text(v, separator=";", decimal=",", thousands="\u202f"),
    "apostrophes": lambda v: text(v, separator=";", thousands="'"),
    "typographic minus": lambda v: text(v, minus="−"),
    "full-width point": lambda v: text(v, decimal="．"),
    "windows": lambda v: text(v, "\r\n"),
    "old mac": lambda v: text(v, "\r"),
    "doubled returns": lambda v: text(v, "\r\r\n"),
    "no last line end": lambda v: text(v).rstrip(),
    "byte-order mark": lambda v: text(v).encode("utf-8-sig"),
    "utf-16": lambda v: text(v, "\r\n", separator="\t").encode("utf-16"),
    "utf-16, no mark": lambda v: text(v).encode("utf-16-le"),
    "gzip": lambda v: gzip.compress(text(v).encode(), 1),
    "sep line": lambda v: "sep=;\n" + text(v, separator=";", decimal=","),
    "title": lambda v: "Load tests, March\n\n" + text(v),
    "padded title": lambda v: "Load tests,,,\n,,,\n" + text(v),
    "wordy title": lambda v: "one, two, three, four, five, six\n" + text(v),
    "export details": lambda v: "Operator,AB\nRows,12\nVersion,2.5\n\n" + text(v),
    "group names": lambda v: ",Shape,Result,\n" + text(v),
    "comment header": lambda v: "# made by a script\n# " + text(v),
    "comment header, spaces": lambda v: "# made by a long script\n# " + text(v, separator=" "),
    "units row": lambda v: inserted(v, 1, ",mm,kN,-"),
    "currency row": lambda v: inserted(v, 1, ",-,€,-"),
    "empty rows": lambda v: inserted(v, len(v) - 2, "", ",,,", "  ", " , , , "),
    "comment row": lambda v: inserted(v, len(v) - 2, "# sensor replaced"),
    "header again": lambda v: inserted(v, len(v) - 2, ",".join(NAMES)),
    "footnote": lambda v: text(v) + "\nSource: our own tests\n",
    "code fence": lambda v: f"```csv\n{text(v)}```\n",
    "empty last column": lambda v: text(v, ",\n"),
    "empty first column": lambda v: "".join(f",{line}\n" for line in lines(v)),
    "empty inner columns": lambda v: text(v, separator=",,"),
}


@pytest.mark.parametrize("rows", [7, 9000])
@pytest.mark.parametrize("form", FORMS)
def test_a_saved_form_reads_as_the_clean_file(form, rows):
    values = measurements(rows)
    data = read(FORMS[form](values))
    assert (data.columns, data.rows) == (NUMBERS, rows)
    np.testing.assert_array_equal(data.points, values)
    header, *written = exported(data)
    assert header == [*NAMES, "cluster"]
    np.testing.assert_array_equal(np.array([row[1:4] for row in written], dtype=float), values)


@pytest.mark.parametrize("separator", ";\t |")
@pytest.mark.parametrize("decimal", ".,")
@pytest.mark.parametrize("ending", ["", "\nMade by hand"])
def test_a_saved_form_needs_no_header(separator, decimal, ending):
    values = measurements(9)
    data = read("\n".join(lines(values, separator, decimal)[1:]) + ending)
    np.testing.assert_array_equal(data.points, values)


@pytest.mark.parametrize(
    ("content", "columns", "points"),
    [
        ("2\n2\n7\n", ["column_1"], [[2], [2], [7]]),
        ("1.5 2\n3 4.5\n", ["column_1", "column_2"], [[1.5, 2], [3, 4.5]]),
        ("A title\n1.5,2\n3,4.5\n", ["column_1", "column_2"], [[1.5, 2], [3, 4.5]]),
        ("Run 12 of 300,1\nRun 13 of 300,5\n", ["column_2"], [[1], [5]]),
        ("Run 12\t1.5\nRun 13\t5\n", ["column_2"], [[1.5], [5]]),
        ("1,5 2,5\n3,5 4,5\n", ["column_1", "column_2"], [[1.5, 2.5], [3.5, 4.5]]),
        ("a,1.5\nb,4\n", ["column_2"], [[1.5], [4]]),
        ("1,5;2\n3;4,5\n", ["column_1", "column_2"], [[1.5, 2], [3, 4.5]]),
        ("body mass\n1,5\n2,25\n", ["body mass"], [[1.5], [2.25]]),
        ("Force, kN\n1,5\n2,25\n", ["Force, kN"], [[1.5], [2.25]]),
        ("Масса, кг\n1,5\n2,25\n", ["Масса, кг"], [[1.5], [2.25]]),
        ("n, m\n1,5\n2,25\n", ["n", "m"], [[1, 5], [2, 25]]),
        ("Rig A, day two\nForce\n1,5\n2,25\n3,5\n", ["Force"], [[1.5], [2.25], [3.5]]),
        ("x,y\nmm,kg\n1,5\n2,25\n3,5\n", ["x", "y"], [[1, 5], [2, 25], [3, 5]]),
        (",0\n0,1.5\n1,4\n", ["0"], [[1.5], [4]]),
        (",0,1\n0,7,2\n1,4,9\n", ["0", "1"], [[7, 2], [4, 9]]),
        ("1,5\n2\n3,5\n", ["column_1"], [[1.5], [2], [3.5]]),
        ("1.714,87\n963,03\n", ["column_1"], [[1714.87], [963.03]]),
        ("1.714,1\n2.963,0\n", ["column_1", "column_2"], [[1.714, 1], [2.963, 0]]),
        ("1,5\n2,05\n", ["column_1"], [[1.5], [2.05]]),
        ("1,5\n2,-7\n", ["column_1", "column_2"], [[1, 5], [2, -7]]),
        ("x,y\n1,5\n2,7\n", ["x", "y"], [[1, 5], [2, 7]]),
        ("x,x,x_2\n1,2,3\n4,6,8\n", ["x", "x_3", "x_2"], [[1, 2, 3], [4, 6, 8]]),
        (",x\n0,1.5\n4,2.5\n", ["x"], [[1.5], [2.5]]),
        ('"x" "y"\n"a" 1 2\n"b" 3 5\n', ["x", "y"], [[1, 2], [3, 5]]),
        ("l, mm;w, mm\n1,5;2,5\n3,5;7,5\n", ["l, mm", "w, mm"], [[1.5, 2.5], [3.5, 7.5]]),
        ("tags,x\na;b;c,1\nd;e;f,5\n", ["x"], [[1], [5]]),
        ("name,x\nRun 12 of 300,1\nRun 13 of 300,5\n", ["x"], [[1], [5]]),
        ("a 1  b 2\n1.5  2\n3    4\n", ["a 1", "b 2"], [[1.5, 2], [3, 4]]),
        ("k,2019,2020,2021\nA,5,2,7\nB,1,9,3", ["2019", "2020", "2021"], [[5, 2, 7], [1, 9, 3]]),
        ('size,x\n5" pipe,1\n2" pipe,4\n', ["x"], [[1], [4]]),
        ("x;y\n$1,200.50;(3.5)\n-$4;12 %\n", ["x", "y"], [[1200.5, -3.5], [-4, 12]]),
        ("x;y\n1,5 kg;2mm\n4 kg;7mm\n", ["x", "y"], [[1.5, 2], [4, 7]]),
        ("x,y\n1.5 m/s,2 °C\n4 m/s,7 °C\n", ["x", "y"], [[1.5, 2], [4, 7]]),
        ("50 m,10 m\n1.5,2\n4,7\n", ["50 m", "10 m"], [[1.5, 2], [4, 7]]),
        ("x\n7-\n1.5D+02\n", ["x"], [[-7], [150]]),
        ("x;y\n2,51;−2,64\n−12,8;−3,5\n", ["x", "y"], [[2.51, -2.64], [-12.8, -3.5]]),
        ("# comment\n1.5 2\n3 5\n", ["column_1", "column_2"], [[1.5, 2], [3, 5]]),
        ("# made today\n1.5,2\n3,5\n7,7", ["column_1", "column_2"], [[1.5, 2], [3, 5], [7, 7]]),
        ("# 400 410\n1.5 2\n3 5\n", ["400", "410"], [[1.5, 2], [3, 5]]),
        ("x,y\n1,2\n# note, here\n3,5\n4,4\n", ["x", "y"], [[1, 2], [3, 5], [4, 4]]),
        ("#,x\n#1,2\n#2,5\n", ["x"], [[2], [5]]),
        ("x\ty\n1\t\t2\n3\t\t5\n", ["x", "y"], [[1, 2], [3, 5]]),
        ("x,y\n1,2,a\n3,5,b\n", ["x", "y"], [[1, 2], [3, 5]]),
        ("who,x\nAda,1\nBo,5\nMax,4\n", ["x"], [[1], [5], [4]]),
        ("Load tests, March\nwho,x\nAda,1\nBo,5\n", ["x"], [[1], [5]]),
        ("x,y,z\n1,2\n4,6,\n", ["x", "y"], [[1, 2], [4, 6]]),
        ("Load tests\n1.5 2 3\n1.5 4 7\n", ["column_2", "column_3"], [[2, 3], [4, 7]]),
        ("Time (s) Force (N)\n1.5 2\n3 5\n", ["Time (s)", "Force (N)"], [[1.5, 2], [3, 5]]),
        ("# x, y\n1.5 2\n3 5\n", ["x", "y"], [[1.5, 2], [3, 5]]),
        ("# x y\n1.5\t2\n3\t5\n", ["x", "y"], [[1.5, 2], [3, 5]]),
        ('# "x","y"\n1.5,2\n3,5\n', ["x", "y"], [[1.5, 2], [3, 5]]),
        ("x y note\n1.5 2\n3 5 bent\n4 4\n", ["x", "y"], [[1.5, 2], [3, 5], [4, 4]]),
        ("x;\n1,5;\n4;\n", ["x"], [[1.5], [4]]),
        ("oak 15,16\nelm -3,5\n", ["column_2"], [[15.16], [-3.5]]),
        ("Rig A, day two\nx wood\n1,5 oak\n4,25 elm\n", ["x"], [[1.5], [4.25]]),
        ("Date:\tMonday\na\t1.5\t2\nb\t3\t5\n", ["column_2", "column_3"], [[1.5, 2], [3, 5]]),
        ("Time:,x\n1.5,2\n3,5\n", ["Time:", "x"], [[1.5, 2], [3, 5]]),
        ('"# ""x""",y\n1.5,2\n3,5\n', ['"x"', "y"], [[1.5, 2], [3, 5]]),
        ("Load tests,\noak,2\nelm,5\n", ["column_2"], [[2], [5]]),
        ("land,2023,2024\nA,5,2\nB,1,9\n", ["2023", "2024"], [[5, 2], [1, 9]]),
        ("Run\n1 850 740 930\n1 850 950 880\n", ["column_3", "column_4"], [[740, 930], [950, 880]]),
        ("x y z\n9 1 2 0\n4 3 5 0\n", ["x", "y"], [[1, 2], [3, 5]]),
        ("# made by me\n x y\na 1.5 2\nb 3 5\n", ["x", "y"], [[1.5, 2], [3, 5]]),
        ("x, mm\n1,5\n2,25\n", ["x, mm"], [[1.5], [2.25]]),
        ("red  oak 32\nred  elm  4\nred  ash  7\n", ["column_3"], [[32], [4], [7]]),
        ("| x | y |\n|---|---|\n| 1 | 2 |\n| 4 | 7 |\n", ["x", "y"], [[1, 2], [4, 7]]),
    ],
)  # fmt: skip
def test_small_tables(content, columns, points):
    data = read(content)
    assert (data.columns, data.points.tolist(), data.rows) == (columns, points, len(points))


@pytest.mark.parametrize("title", ["", "Towns of the north\n"])
@pytest.mark.parametrize("header", [True, False])
@pytest.mark.parametrize("text_column", ["{:<14}", "{:>14}"])
@pytest.mark.parametrize("rows", [8, 9000])
def test_in_aligned_columns_a_cell_may_hold_blanks_or_nothing(title, header, text_column, rows):
    values = np.random.default_rng(0).uniform(10, 99, (rows, 2)).round(1)
    towns = np.resize(["York", "Berwick on Sea", "Leeds", "Old Hull", "Ripon"], rows).tolist()
    cells = [[town, *map(str, row)] for town, row in zip(towns, values, strict=True)]
    cells[-2][1] = ""
    names = ["town", "mean rain", "sun (h)"] if header else ["column_1", "column_2", "column_3"]
    layout = text_column + " {:>9} {:>7}\n"
    data = read(title + "".join(layout.format(*row) for row in [names] * header + cells))
    np.testing.assert_array_equal(data.points, np.delete(values, -2, axis=0))
    assert [row[:-1] for row in exported(data)] == [names, *cells]


def test_a_footnote_does_not_blur_aligned_columns():
    rows = [f"{'Old Hull' if n % 3 else 'York':<9}{n * n:6.1f}{n % 4:6.2f}" for n in range(9)]
    data = read("\n".join(["town       rain   sun", *rows, "Measured in 2024 by us"]))
    assert (data.columns, data.points.tolist()) == (
        ["rain", "sun"],
        [[n * n, n % 4] for n in range(9)],
    )


def test_the_numbered_header_of_a_bare_frame_is_no_row():
    values = measurements(20)
    data = read("0,1,2\n" + "\n".join(line.split(",", 1)[1] for line in lines(values)[1:]))
    assert data.columns == ["0", "1", "2"]
    np.testing.assert_array_equal(data.points, values)


@pytest.mark.parametrize("names", [["400", "450", "500"], ["400.5", "412.25", "633"]])
def test_wavelengths_far_above_the_readings_are_a_header(names):
    values = np.random.default_rng(0).random((6, 3)).round(3)
    rows = [["sample", *names], *(["s", *map(str, row)] for row in values)]
    data = read("\n".join(map(",".join, rows)))
    assert (data.columns, data.points.tolist()) == (names, values.tolist())


@pytest.mark.parametrize(
    ("content", "point", "comma"),
    [
        ("x\ty\n1,234\t5\n2,500\t7\n", [1234, 2500], [1.234, 2.5]),
        ("x;y\n1.234;5\n2.500;7\n", [1.234, 2.5], [1234, 2500]),
        ("1,5\n2,25\n", [1, 2], [1.5, 2.25]),
        ("Rig A, day two\n37,56\n48,5\n", [37, 48], [37.56, 48.5]),
        ("hour, minute\n12,05\n9,30\n", [12, 9], [12.05, 9.3]),
        ("oak 15,16\nelm 3,5\n", [16, 5], [15.16, 3.5]),
        ("x\ty\n1.230\t5\n295\t7\n", [1.23, 295], [1230, 295]),
        ("1.714,5\n93,25\n", [1.714, 93], [1714.5, 93.25]),
    ],
)
def test_a_file_that_fits_two_readings_is_refused_until_one_is_chosen(content, point, comma):
    source = open_source(content.encode())
    with pytest.raises(InputError, match=r"two readings.*--decimal point"):
        source.dataset()
    assert source.choices().decimal.offered == ("point", "comma")
    for decimal, expected in {"point": point, "comma": comma}.items():
        data = source.dataset(Options(decimal=decimal, scale="none"))
        assert data.points[:, 0].tolist() == expected


@pytest.mark.parametrize(("proof", "first"), [("0,5", 1.234), ("0.5", 1234), ("1,000,000", 1234)])
@pytest.mark.parametrize("row", ["{}\t3", "3\t{}"])
def test_one_cell_at_the_end_settles_every_doubtful_mark(proof, first, row):
    content = "x\ty\n" + "1,234\t5\n2,500\t7\n" * 6000 + row.format(proof)
    assert read(content).points[[0, -3], 0].tolist() == [first, first]


def test_the_separator_settles_a_customary_mark_and_says_so():
    decimal, thousands = read("x;y\n1,234;5\n2,500;7\n"), read('x,y\n"1,234",5\n950,7\n')
    assert decimal.points[:, 0].tolist() == [1.234, 2.5]
    assert noted(decimal, "comma in x", "decimal mark")
    assert thousands.points[:, 0].tolist() == [1234, 950]
    assert noted(thousands, "comma in x", "thousands mark")


@pytest.mark.parametrize(
    "gap", ["", "NA", "n/a", "NaN", "null", "-", "?", "#DIV/0!", "inf", "oops"]
)
@pytest.mark.parametrize("row", [0, 2])
def test_a_gap_costs_its_row_only(gap, row):
    rows = ["1,2", "4,6", "9,5", "3,3"]
    data = read("\n".join(["x,y", *rows[:row], f"{gap},8", *rows[row:]]))
    assert (data.rows, data.points[:, 0].tolist()) == (5, [1, 4, 9, 3])
    assert noted(data, "1 row", "gap in x", f"row {row + 1}")


@pytest.mark.parametrize(
    "opening", ["Ada,failed\nBo,1", "Ada,1\nBo,jammed", "p1,jammed\np2,1", "Ada,<0.1\nBo,1"]
)
def test_an_early_word_among_the_numbers_is_no_header(opening):
    data = read(f"who,x\n{opening}\np3,5\np4,2\np5,9\n")
    assert (data.columns, data.rows, data.points.ravel().tolist()) == (["x"], 5, [1, 5, 2, 9])


def test_a_file_cut_inside_its_last_line_loses_that_row_and_says_so():
    data = read("x,y\n1,2\n3,4\n5")
    assert data.points.tolist() == [[1, 2], [3, 4]]
    assert noted(data, "gap in y", "row 3")


def test_totals_and_overlong_rows_are_kept_but_not_clustered():
    data = read("name,x\na,1\nb,2,5\nc,4\nd,8\nTotal,15\n")
    assert data.points.ravel().tolist() == [1, 4, 8]
    assert noted(data, "more cells", "row 2")
    assert noted(data, "totals", "row 5")
    assert exported(data)[2::3] == [["b", "2, 5", ""], ["Total", "15", ""]]


@pytest.mark.parametrize(
    ("last", "used"),
    [(",13.5,10", 4), ("All parts,13.5,10", 4), ("Итого,,10", 4), ("e,13.5,11", 5)],
)
def test_a_row_of_sums_is_no_observation(last, used):
    data = read(f"name,x,y\na,1.5,2\nb,3,5\nc,7,1\nd,2,2\n{last}\n")
    assert (data.rows, len(data.points), noted(data, "totals")) == (5, used, used == 4)


def test_zeros_and_ones_that_add_up_by_chance_are_data():
    assert len(read("x,y\n1,0\n0,1\n0,0\n0,0\n1,1\n").points) == 5


def test_a_category_called_average_is_data():
    assert len(read("grade,x\ngood,1\naverage,2\npoor,4\naverage,8\n").points) == 4


def test_quoted_line_ends_survive_every_cut_between_blocks():
    rows = [f'"line\n{i},\n""{i}""",{i % 97}' for i in range(30_000)]
    data = read("\n".join(["note,x", *rows]))
    np.testing.assert_array_equal(data.points.ravel(), np.arange(30_000) % 97)
    assert exported(data)[-1][0] == 'line\n29999,\n"29999"'


def test_a_short_and_a_long_row_do_not_shift_their_neighbours():
    data = read("x,y\n" + "1,2\n3,4\n" * 9000 + "5\n6,7,8\n9,10\n")
    assert data.points[-2:].tolist() == [[3, 4], [9, 10]]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        (b" \n,,\n\n", "empty|0 data rows"),
        (b"x,y\n", "0 data rows"),
        (b"a,b,c,d,x,y\nTo4,234\n2,500\n,Param x", "0 data rows"),
        (b"x,y\n1,2\n", "1 data row"),
        (b'x,y\n1,2\n3,4\n"cut her', "never ends"),
        (b"x,y\n1,5,2,5\n3,5,4,5\n", "2 names.*4 cells"),
        (b"name,town\nAda,Leeds\nBo,York\n", "name and town: text"),
        (b'{"x": [1, 2]}', "kind of file"),
        (b"<!DOCTYPE html><p>1,2", "kind of file"),
        (b"%PDF-1.7\n1 0 obj\n2 0 obj", "kind of file"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "kind of file"),
        (gzip.compress(b"x\n1\n2\n" * 99)[:-12], "cut short"),
    ],
)
def test_what_is_no_table_gets_a_message(content, message):
    with pytest.raises(InputError, match=message):
        read(content)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    st.lists(st.tuples(*[st.floats(-1e12, 1e12)] * 2), min_size=1, max_size=20),
    st.sampled_from([(",", "."), (";", ","), (";", "."), ("\t", ","), (" ", ".")]),
)
def test_every_float_is_read_exactly(rows, marks):
    separator, decimal = marks
    rows = [(0.5, -0.25), (1.5, 7.75), *rows]
    body = "".join(f"{a!r}{separator}{b!r}\n" for a, b in rows).replace(".", decimal)
    data = read(f"x{separator}y\n{body}", columns="x,y", missing="none")
    assert data.points.tolist() == [list(row) for row in rows]
