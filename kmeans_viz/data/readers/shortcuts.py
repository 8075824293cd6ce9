"""Quick ways through a block of text in which every line is a full row.

Each gives None on anything else, and otherwise the same rows as the `csv` module would.
"""

import re
from collections.abc import Sequence

import numpy as np

from kmeans_viz.data.cells import is_word
from kmeans_viz.data.column import Column
from kmeans_viz.data.readers.splitting import ALIGNED, SPACES, split_rows
from kmeans_viz.data.table import Cells

_COMMENT = re.compile(r'\n[ \t"]*+(#|% |```)')
_CELL, _LINE = "\x1f", "\x1e"


def parse_regular(text: str, separator: str, columns: Sequence[Column]) -> Cells | None:
    """The block by NumPy's parser, which makes no strings for columns that were plain so far."""
    if separator == ALIGNED or not text.endswith("\n") or _has_comment(text):
        return None
    if '"' in text and (separator == SPACES or ' "' in text):
        return None
    kinds = [column.plain_type for column in columns]
    # A header that comes again must fail to parse, so that it is not taken for a row.
    names = (column.header for column, kind in zip(columns, kinds, strict=True) if kind != "O")
    if not any(not name or is_word(name) for name in names):
        return None
    lines = text[:-1].split("\n")
    if not lines[0].strip():
        return None
    try:
        rows = np.loadtxt(
            lines,
            dtype=[("", kind) for kind in kinds],
            delimiter=None if separator == SPACES else separator,
            comments=None,
            quotechar='"',
            ndmin=1,
        )
    except (ValueError, TypeError):
        return None
    if len(rows) != len(lines):
        return None
    if '"' in lines[-1]:
        # Raises if the block ends inside quotes, which NumPy lets pass.
        split_rows(lines[-1], separator)
    fields = (rows[name] for name in rows.dtype.names or ())
    return [field.tolist() if field.dtype.hasobject else field for field in fields]


def split_regular(text: str, separator: str, headers: Sequence[str]) -> Cells | None:
    """The block's cells as text, column by column, where any quotes enclose whole cells."""
    if separator == ALIGNED or not text.endswith("\n") or _CELL in text or _LINE in text:
        return None
    if _has_comment(text):
        return None
    pieces = text.split('"')
    outside = '"'.join(pieces[::2])
    if separator == SPACES and "\t" in outside:
        return None
    # Each line end becomes a cell of its own, which shows whether every row has the full width.
    outside = _CELL + outside.replace(separator, _CELL).replace("\n", _CELL + _LINE + _CELL)
    if " " in outside and _CELL + " " in outside:
        return None
    if quoted := len(pieces) // 2:
        whole_cells = outside.count(_CELL + '"') == outside.count('"' + _CELL) == quoted
        if len(pieces) % 2 == 0 or not whole_cells:
            return None
        pieces[::2] = outside.split('"')
        outside = "".join(pieces)
    flat = outside.split(_CELL)[1:-1]
    stride, lines = len(headers) + 1, outside.count(_LINE)
    if len(flat) != lines * stride or flat[stride - 1 :: stride].count(_LINE) != lines:
        return None
    if separator == SPACES and "" in flat:
        return None
    cells = [flat[position::stride] for position in range(len(headers))]
    return cells if {"", headers[0]}.isdisjoint(map(str.strip, cells[0])) else None


def _has_comment(text: str) -> bool:
    return any(mark in text for mark in "#%`") and bool(_COMMENT.search("\n" + text))
