"""A table as read: its columns of numbers, and a way back to the text of any row."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from kmeans_viz.data.cells import Cell, text_of
from kmeans_viz.data.column import Column
from kmeans_viz.data.limits import check_shape
from kmeans_viz.data.wording import listing, shorten
from kmeans_viz.engine.errors import InputError
from kmeans_viz.engine.jobs import Job, blocks

# The cells of some rows, column by column. A column of typed numbers may be an array.
Cells: TypeAlias = Sequence[Sequence[Cell] | NDArray[Any]]

# Cells read between two yields, and the fewest rows that are worth a pass over the columns.
BLOCK_CELLS = 16_384
BLOCK_ROWS = 128


class Block(NamedTuple):
    """Some rows' `cells`, a call that gives them `again`, and the fraction of the table `done`."""

    cells: Cells
    again: Callable[[], Cells]
    done: float


@dataclass(eq=False)
class Table:
    """Keeps numbers only: a million rows of cells would take gigabytes, so blocks are read again.

    `unusable` lists the rows that are no observations, under the reason. `separator` is that of
    a delimited file, which hints at its decimal mark.
    """

    columns: list[Column]
    rows: int = 0
    notes: list[str] = field(default_factory=list)
    unusable: dict[str, list[int]] = field(default_factory=dict)
    separator: str = ""
    starts: list[int] = field(default_factory=list)
    blocks: list[Callable[[], Cells]] = field(default_factory=list)

    @classmethod
    def under(cls, headers: Sequence[str], separator: str = "") -> "Table":
        """A table with no rows yet."""
        check_shape(0, len(headers))
        names = unique_names(headers)
        return cls([Column(names[i], h, i) for i, h in enumerate(headers)], separator=separator)

    def find(self, name: object) -> Column | None:
        """The column of that name; failing that, the only one with it in another case."""
        exact = [column for column in self.columns if column.name == name]
        loose = str(name).strip().casefold()
        found = exact or [column for column in self.columns if column.name.casefold() == loose]
        return found[0] if len(found) == 1 else None

    def column(self, name: object) -> Column:
        if found := self.find(name):
            return found
        names = listing([column.name for column in self.columns], 30)
        raise InputError(f"There is no column {shorten(str(name))!r}. The columns are {names}.")

    def row(self, index: int) -> list[Cell]:
        """The cells of one row, in the order of `columns`."""
        block = bisect_right(self.starts, index) - 1
        cells = self.blocks[block]()
        return [cells[column.position][index - self.starts[block]] for column in self.columns]

    def texts_job(self, column: Column) -> Job[list[str]]:
        """Every cell of one column, as text."""
        texts: list[str] = []
        for block in self.blocks:
            texts += map(text_of, block()[column.position])
            yield len(texts) / self.rows
        return texts


def fill_job(table: Table, parts: Iterable[Block]) -> Job[Table]:
    """Read `parts` into `table`. A column with neither a header nor a value is dropped."""
    since_yield = 0
    for cells, again, done in parts:
        if rows := len(cells[0]) if table.columns else 0:
            table.starts.append(table.rows)
            table.blocks.append(again)
            table.rows += rows
            check_shape(table.rows, 0)
            for column in table.columns:
                column.extend(cells[column.position])
                since_yield += rows
                if since_yield >= BLOCK_CELLS:
                    since_yield = 0
                    yield done
        yield done
    table.columns = [c for c in table.columns if c.header or c.numbers or c.words]
    renamed = [c.name for c in table.columns if c.header and c.name != c.header]
    if renamed:
        table.notes.append(f"Repeated column names are numbered: {listing(renamed)}.")
    return table


def column_table_job(headers: Sequence[str], columns: Cells) -> Job[Table]:
    """A table of whole columns that are already in memory."""
    rows = len(columns[0]) if len(columns) else 0
    check_shape(rows, len(columns))

    def cut(block: slice) -> Cells:
        return [column[block] for column in columns]

    typed = all(isinstance(column, np.ndarray) for column in columns)
    size = max(BLOCK_CELLS, BLOCK_ROWS * len(columns) * (8 if typed else 1))
    slices = blocks(rows, len(columns) or 1, size)
    parts = (Block(cut(block), partial(cut, block), block.stop / rows) for block in slices)
    return fill_job(Table.under(headers), parts)


def unique_names(headers: Sequence[str]) -> list[str]:
    """A name for each header: `column_3` for an empty one, and `mass_2` for a second `mass`."""
    names: dict[str, None] = {}
    written = set(headers)
    for position, header in enumerate(headers):
        name = base = header or f"column_{position + 1}"
        copy = 1
        while name in names or (name != header and name in written):
            copy += 1
            name = f"{base}_{copy}"
        names[name] = None
    return list(names)
