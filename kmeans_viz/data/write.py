"""Tables to save: comma-separated UTF-8 with a byte-order mark, which spreadsheets open rightly."""

import codecs
import re
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kmeans_viz.data.arrays import Floats, Ints
from kmeans_viz.data.cells import (
    Cell,
    is_typed_number,
    lines_with_decimal_point,
    text_of,
    with_decimal_point,
)
from kmeans_viz.data.column import Column
from kmeans_viz.data.dataset import Dataset, Origin
from kmeans_viz.data.options import Options
from kmeans_viz.data.table import Table, column_table_job, unique_names
from kmeans_viz.engine.jobs import Job, drain, within

_SPECIAL = re.compile(r'[,"\r\n]')
_FORMULA = re.compile(r"[\t\r]|\s*[-=+@＝＋－＠]")
_SOME_FORMULA = re.compile(r"\n(?:[\t\r]|[^\S\n]*+[-=+@＝＋－＠])")


def labelled_rows(dataset: Dataset, labels: Ints) -> bytes:
    """Every row of the input, in order, with its cluster last: empty for a row left out."""
    return drain(labelled_rows_job(dataset, labels))


def labelled_rows_job(dataset: Dataset, labels: Ints) -> Job[bytes]:
    """`labelled_rows` as a job."""
    origin = dataset.origin or (yield from _generated_origin_job(dataset))
    table = origin.table
    clusters = np.full(table.rows, -1)
    clusters[origin.used] = labels
    names = np.array([*map(str, range(int(clusters.max()) + 1)), ""], dtype=object)
    headers = [column.header for column in table.columns]
    chunks = [_header_line([*headers, _unused("cluster", headers)])]
    for start, block in zip(table.starts, table.blocks, strict=True):
        cells, texts = block(), []
        for index, column in enumerate(table.columns):
            mark = origin.marks[column] if column.numeric else None
            texts.append(_column_texts(cells[column.position], mark))
            if index % 128 == 127:
                yield start / table.rows
        chunks.append(_lines([*texts, names[clusters[start : start + len(texts[0])]].tolist()]))
        yield start / table.rows
    return b"".join(chunks)


def centroid_rows(dataset: Dataset, centroids: Floats, labels: Ints | None) -> bytes:
    """One row for each centroid: its number, its size, and its place in the file's units."""
    k = len(centroids)
    sizes = [""] * k if labels is None else np.bincount(labels, minlength=k)
    extra = [_unused(name, dataset.columns) for name in ("cluster", "size")]
    columns = [np.arange(k), sizes, *dataset.to_units(centroids).T]
    lines = _lines([_column_texts(column, ".") for column in columns])
    return _header_line([*extra, *dataset.columns]) + lines


def published(dataset: Dataset) -> tuple[bytes, Options, list[str]]:
    """A table of only the rows and columns in use, options that load it alike, and its columns."""
    origin = dataset.origin or drain(_generated_origin_job(dataset))
    values = {c.name: c.values(origin.marks[c])[origin.used] for c in origin.columns}
    texts = {name: _column_texts(column, ".") for name, column in values.items()}
    truth = origin.truth.name if origin.truth else None
    if truth and dataset.truth is not None and truth not in texts:
        texts[truth] = _column_texts(dataset.truth.tolist(), None)
    logged = [name for name, log in zip(dataset.columns, dataset.units.log, strict=True) if log]
    options = Options(
        dataset.columns, truth, dataset.units.method, "none", decimal="point", log=logged or None
    )
    # This table is for our reader: its headers go unguarded, and a # marks them whatever they are.
    columns = [[name, *texts[name]] for name in texts]
    columns[0][0] = f"# {columns[0][0]}"
    content = codecs.BOM_UTF8 + b"sep=,\n" + _lines(columns)
    return content, options, list(texts)


def _generated_origin_job(dataset: Dataset) -> Job[Origin]:
    headers: list[str] = [*dataset.columns, "truth"]
    columns = [*dataset.points.T, *([] if dataset.truth is None else [dataset.truth])]
    job = column_table_job(headers[: len(columns)], columns)
    table: Table = yield from within(job, 0, 0)
    marks: dict[Column, str | None] = dict.fromkeys(table.columns, ".")
    clustered = table.columns[: len(dataset.columns)]
    return Origin(table, np.arange(table.rows), clustered, marks, None, None)


def _column_texts(cells: Sequence[Cell] | NDArray[Any], mark: str | None) -> Sequence[str]:
    """A column's cells as they are written. `mark` is its decimal mark, if it holds numbers."""
    if isinstance(cells, np.ndarray):
        # A single-precision 0.1 is written as such, and not with the digits of a double.
        short = cells.dtype.kind == "f" and cells.itemsize != 8
        texts = cells.astype(str).tolist() if short else map(repr, cells.tolist())
        lines = "\n".join([*texts, ""]).replace(".0\n", "\n").replace("nan", "")
        return lines.split("\n")[:-1]
    try:
        lines = "\n".join([*cells, ""])
    except TypeError:
        return [_cell_text(cell, mark) for cell in cells]
    if mark is None and not _SOME_FORMULA.search("\n" + lines):
        return cells
    if mark and lines.count("\n") == len(cells):
        plain = lines_with_decimal_point(lines, mark)
        if plain is not None:
            return cells if plain == lines else plain[:-1].split("\n")
    return [_cell_text(cell, mark) for cell in cells]


def _cell_text(cell: Cell, mark: str | None) -> str:
    text = text_of(cell)
    if type(cell) is float or is_typed_number(cell):
        return text
    number = with_decimal_point(text.strip(), mark or ".")
    if number is not None:
        return number if mark else text
    # The apostrophe keeps a spreadsheet from running the text as a formula.
    return "'" + text if _FORMULA.match(text) else text


def _header_line(headers: Iterable[str]) -> bytes:
    return codecs.BOM_UTF8 + _lines([[_cell_text(header, None)] for header in headers])


def _lines(columns: Sequence[Sequence[str]]) -> bytes:
    """Joined by hand, as `csv` looks at every character of every number for a reason to quote."""
    rows = zip(*map(_quoted, columns), strict=True)
    return "\r\n".join([*map(",".join, rows), ""]).encode(errors="replace")


def _quoted(cells: Sequence[str]) -> Sequence[str]:
    together = "".join(cells)
    if not any(special in together for special in ',"\r\n'):
        return cells
    special = {c: '"' + c.replace('"', '""') + '"' for c in set(cells) if _SPECIAL.search(c)}
    return list(map(special.get, cells, cells))


def _unused(name: str, taken: Sequence[str]) -> str:
    """`name`, or `name_2` and so on where a column has it in any case."""
    return unique_names([*dict.fromkeys(header.lower() for header in taken), name])[-1]
