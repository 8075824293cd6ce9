"""Rows as people lay them out, in a text file or on a sheet, squared up into a table."""

import math
import re
from collections.abc import Iterable, Sequence

import numpy as np

from kmeans_viz.data.cells import Row, is_gap, number_in, text_of
from kmeans_viz.data.readers.heading import Heading, filled_width
from kmeans_viz.data.table import Block, Cells, Table, fill_job
from kmeans_viz.data.wording import count
from kmeans_viz.engine.jobs import Job

# The non-empty rows in which the header is looked for.
HEAD_ROWS = 400

_SUMMARY = re.compile(
    r"((grand|sub) ?)?(totals?|sum|mean|average|avg|median|min|max|minimum|maximum|count"
    r"|std\.? ?(dev)?|stdev|sd|summe|gesamt(summe|ergebnis)?|mittelwert|moyenne|somme|totale"
    r"|totaal|suma|razem|celkem|toplam|σύνολο|итого|всего|среднее|合計|総計|合计|总计|합계|平均):?",
    re.IGNORECASE,
)


def is_empty(row: Row) -> bool:
    return row.count("") == len(row) or not any(text_of(cell).strip() for cell in row)


def squared(rows: Iterable[Row], headers: Sequence[str]) -> tuple[Cells, list[int]]:
    """The data among `rows` column by column, and which of those rows had too many cells.

    Empty rows, comments and repeats of the header are dropped, and short rows are padded.
    """
    width = len(headers)
    suspect = {"", headers[0]}
    kept: list[Row] = []
    overlong = []
    for row in rows:
        first = row[0] if row else ""
        odd = isinstance(first, str) and (first.strip() in suspect or first.startswith("#"))
        if odd or len(row) != width:
            if _is_not_data(row, headers):
                continue
            if filled_width(row) > width:
                overlong.append(len(kept))
                row = [*row[: width - 1], ", ".join(map(text_of, row[width - 1 :]))]
            row = [*row[:width], *[""] * (width - len(row))]
        kept.append(row)
    return list(zip(*kept, strict=True)) or [()] * width, overlong


def _is_not_data(row: Row, headers: Sequence[str]) -> bool:
    if is_empty(row):
        return True
    texts = [text_of(cell).strip() for cell in row]
    if texts[0].startswith(("#", "```")) and not is_gap(texts[0]):
        # At the full width, #3 or #ff0000 opens a row of data.
        return len(row) != len(headers) or all(number_in(text) is None for text in texts)
    # A header of numbers may have a row of data that equals it.
    return texts == list(headers) and any(text and number_in(text) is None for text in texts)


def grid_job(table: Table, heading: Heading, blocks: Iterable[Block]) -> Job[Table]:
    """Fill `table` from the rows under `heading`, and set its rows of totals aside."""
    yield from fill_job(table, blocks)
    if heading.skipped:
        table.notes.append(
            f"Skipped {count(heading.skipped, 'line')} of titles, comments or units."
        )
    if heading.header is None:
        table.notes.append("The table has no header, so its columns are numbered.")
        for column in table.columns:
            column.header = column.name
    if summaries := _summary_rows(table) or _row_of_sums(table):
        table.unusable["of totals or averages"] = summaries
    return table


def _summary_rows(table: Table) -> list[int]:
    """The last rows, where they open with a word such as Total that no row above them has."""
    rows = [row for block in table.blocks[-2:] for row in zip(*block(), strict=True)][-200:]
    openers = [next((t for cell in row if (t := text_of(cell).strip())), "") for row in rows]
    tail = range(max(1, len(rows) - 8), len(rows))
    found = [i for i in tail if _SUMMARY.fullmatch(openers[i]) and openers.count(openers[i]) == 1]
    # Below the first of them there may be a footnote, but no more data.
    while found and any(
        i not in found and any(number_in(cell) is not None for cell in rows[i])
        for i in range(found[0], len(rows))
    ):
        del found[0]
    # Alone, Max may be a person and SD a state.
    if len(found) == 1 and openers[found[0]].lower() in ("max", "min", "sd", "count"):
        return []
    return [table.rows - len(rows) + i for i in found]


def _row_of_sums(table: Table) -> list[int]:
    """The last row, whatever it is called, if each of its numbers adds up those above it."""
    sums = 0
    for column in table.columns:
        if not column.numeric or np.isnan((values := column.values())[-1]):
            continue
        above = values[:-1][~np.isnan(values[:-1])]
        with np.errstate(over="ignore", invalid="ignore"):
            if not math.isclose(above.sum(), values[-1]):
                return []
        # Zeros and ones, or a few small numbers, add up by chance.
        if np.count_nonzero(above) >= 4 and abs(values[-1]) > np.abs(above).max():
            sums += 1
    return [table.rows - 1] if sums >= 2 else []
