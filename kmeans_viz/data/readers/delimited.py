"""Delimited text: CSV, TSV and their many relatives."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from kmeans_viz.data.cells import number_in
from kmeans_viz.data.limits import MAX_ROWS, check_shape
from kmeans_viz.data.readers.dialect import Dialect, read_head
from kmeans_viz.data.readers.grid import HEAD_ROWS, grid_job, is_empty, squared
from kmeans_viz.data.readers.heading import are_row_names, filled_width
from kmeans_viz.data.readers.separator import choose_dialect
from kmeans_viz.data.readers.shortcuts import parse_regular, split_regular
from kmeans_viz.data.readers.splitting import OpenQuoteError, split_rows
from kmeans_viz.data.table import BLOCK_CELLS, BLOCK_ROWS, Block, Cells, Table
from kmeans_viz.data.wording import count
from kmeans_viz.engine.errors import InputError
from kmeans_viz.engine.jobs import Job, blocks

_REST_OF_CELL = re.compile(r'(?:[^"]++|"")*+"')
_HEAD_CHARACTERS = 2_000_000


def delimited_job(text: str, decimal: str | None = None) -> Job[Table]:
    """The table in `text`. `decimal` matters only where a comma could also be the separator."""
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
        yield 0.0
    # Old Windows tools end a file with Ctrl-Z, and fixed-width exports pad with NUL.
    text = text.replace("\0", "").lstrip("\ufeff\n").removesuffix("\x1a")
    lines = 0
    for part in blocks(len(text), 1, 4_000_000):
        lines += text.count("\n", part.start, part.stop)
        if lines > MAX_ROWS:
            check_shape(lines - text.count("\n\n", 0, part.stop) - HEAD_ROWS, 0)
        yield 0.0

    declared = re.match(r'"?sep=([^\n"])"?[,;\t]*\n', text, re.IGNORECASE)
    start = declared.end() if declared else 0
    head = _head(text, start)
    dialect = read_head(head, declared[1]) if declared else choose_dialect(head, text, decimal)
    if dialect is None:
        split_rows(head, ",")
        raise InputError("The file is empty. Open one that holds a table.")
    yield 0.0

    headers = _headers(dialect)
    table = Table.under(headers, dialect.separator)
    size = len(head) // len(dialect.rows) * max(BLOCK_ROWS, BLOCK_CELLS // len(headers))
    parts = _blocks(text, start, start + len(head), size, dialect, table)
    return (yield from grid_job(table, dialect.heading, parts))


def _head(text: str, start: int) -> str:
    """The first lines: fewer of them where they are long."""
    lines = re.compile(rf"(?:\n*+.++\n?){{0,{HEAD_ROWS}}}").match(text, start, _HEAD_CHARACTERS)
    head = lines[0] if lines else ""
    return head if start + len(head) == len(text) else head[: head.rfind("\n") + 1] or head


def _headers(dialect: Dialect) -> list[str]:
    """One header for each column, empty where the file has none."""
    header, data = dialect.heading.header, dialect.rows[dialect.heading.first :]
    widths = sorted(map(filled_width, data)) or [0]
    usual = widths[len(widths) // 2]
    if header is None:
        return [""] * max(dialect.heading.width, usual)
    if usual <= len(header):
        return header
    firsts = [row[0] for row in data]
    counted = list(map(number_in, firsts)) == list(range(1, len(data) + 1))
    named = are_row_names(firsts) and dialect.separator != ","
    if usual == len(header) + 1 and (counted or named):
        return ["", *header]
    if dialect.heading.fits:
        # No number lies past the header, so no cell has been shifted out of its column.
        return header + [""] * (usual - len(header))
    raise InputError(
        f"The header has {count(len(header), 'name')}, but the rows have {usual} cells."
        " Name every column, and put quotes around any cell that holds the separator, such as a"
        " decimal comma."
    )


def _blocks(
    text: str, start: int, reach: int, size: int, dialect: Dialect, table: Table
) -> Iterator[Block]:
    """Cut `text` at line ends outside quotes: first past `reach`, then every `size` characters.

    `table` is being filled from these blocks meanwhile.
    """
    headers, separator = [column.header for column in table.columns], dialect.separator
    skip = dialect.heading.first

    def split(start: int, stop: int, skip: int) -> tuple[Cells, list[int]]:
        return _split_block(text[start:stop], dialect, headers, skip, stop == len(text))

    def again(start: int, stop: int, skip: int) -> Cells:
        return split(start, stop, skip)[0]

    while start < len(text):
        stop = text.find("\n", reach) + 1 or len(text)
        try:
            parsed = parse_regular(text[start:stop], separator, table.columns)
            cells, overlong = (parsed, []) if parsed else split(start, stop, skip)
        except OpenQuoteError:
            if stop == len(text):
                raise
            # Finish the row that the cut fell in: a later cut could fall inside another cell.
            rest = _REST_OF_CELL.match(text, stop)
            reach = rest.end() if rest else len(text)
            continue
        for index in overlong:
            table.unusable.setdefault("with more cells than the header", []).append(
                table.rows + index
            )
        yield Block(cells, partial(again, start, stop, skip), stop / len(text))
        start, reach, skip = stop, stop + size, 0


def _split_block(
    text: str, dialect: Dialect, headers: Sequence[str], skip: int, last: bool
) -> tuple[Cells, list[int]]:
    """The block's cells, but for its first `skip` rows, and which rows had too many."""
    if not skip and (cells := split_regular(text, dialect.separator, headers)):
        return cells, []
    rows = split_rows(
        dialect.alignment.quoted(text) if dialect.alignment else text, dialect.separator
    )
    if skip:
        rows = [row for row in rows if not is_empty(row)][skip:]
    while last and rows and len(rows[-1]) < min(2, len(headers)) and _is_footnote(rows[-1]):
        rows.pop()
    return squared(rows, headers)


def _is_footnote(row: list[str]) -> bool:
    return not row or " " in row[0]
