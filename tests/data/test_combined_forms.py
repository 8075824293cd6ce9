"""The ways to save a table, several at a time."""

import numpy as np
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tests.data.reading import read

NAMES = ["length", "force", "mass", "cost", "drift"]
TITLES = [
    [],
    ["Results"],
    ["Load tests"],
    ["Tensile tests of 12 March 2024"],
    ["Rig A, day two"],
    ["Messreihe 3; Halle B"],
    ["# made by a script"],
    ["Table 1: beams (all runs)", ""],
    ["Date: 2024-03-12", "Exported by the logger, version 2.1", ""],
]
ALIGNED = "  "


def line(cells, separator, quoted):
    cells = [f'"{cell}"' if cell and (quoted or separator[0] in cell) else cell for cell in cells]
    if separator == ALIGNED:
        return "".join(cell.rjust(16) for cell in cells)
    return separator.join(cells)


@settings(max_examples=600, deadline=None, derandomize=True)
@given(
    separator=st.sampled_from([",", ";", "\t", " ", ALIGNED, ", "]),
    marks=st.sampled_from([(".", ""), (",", ""), (".", ","), (",", "."), (",", "\u00a0")]),
    title=st.sampled_from(TITLES),
    header=st.sampled_from([None, "", "# "]),
    shape=st.tuples(st.sampled_from([6, 40]), st.integers(1, 5)),
    label=st.sampled_from([None, 0, 9]),
    empty_column=st.sampled_from([None, 0, 1, 9]),
    gap=st.sampled_from([None, "NA", "-", ""]),
    minus=st.sampled_from("-−"),
    quoted=st.booleans(),
    padded=st.booleans(),
)
def test_any_mix_of_forms_reads_as_the_clean_file(
    separator, marks, title, header, shape, label, empty_column, gap, minus, quoted, padded
):
    blanks = separator.isspace() and separator != "\t"
    if blanks:
        empty_column, gap, padded = None, gap or None, False
    values = (np.random.default_rng(shape).normal(size=shape) * 3000).round(2)
    # Settles the decimal mark, without which a file may rightly be refused.
    values[-1] = -1234.05
    spelling = str.maketrans({".": marks[0], ",": marks[1], "-": minus})
    rows = [[f"{value:,.2f}".translate(spelling) for value in row] for row in values]
    names = NAMES[: shape[1]]
    if gap is not None and shape[1] > 1:
        rows[0][1], values = gap, values[1:]
    rows = [list(names), *rows]
    for index, row in enumerate(rows):
        if label is not None:
            row.insert(label, ["oak", "elm"][index % 2] if index else "wood")
        if empty_column is not None:
            row.insert(empty_column, "")
    width = len(rows[0])
    if header != "":
        # A title with a word for each column is a header to any reader.
        pieces = (len(text.lstrip("# ").split(separator.strip() or None)) for text in title)
        assume(not title or (shape[1] + (label is not None) > 1 and width not in pieces))

    first, *data = (line(row, separator, quoted) for row in rows)
    above = [line([t] + [""] * (width - 1), separator, False) if padded else t for t in title]
    dataset = read("\n".join([*above, *([] if header is None else [header + first]), *data]))

    np.testing.assert_array_equal(dataset.points, values)
    assert dataset.rows == shape[0]
    unnamed = [f"column_{rows[0].index(name) + 1}" for name in names]
    assert dataset.columns == (unnamed if header is None else names)
