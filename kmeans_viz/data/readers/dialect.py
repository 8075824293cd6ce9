"""The first lines of a text table, as one separator would have them."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from kmeans_viz.data.cells import number_in
from kmeans_viz.data.limits import MAX_COLUMNS, check_shape
from kmeans_viz.data.readers.alignment import Alignment
from kmeans_viz.data.readers.grid import is_empty
from kmeans_viz.data.readers.heading import Heading, find_heading, is_comment
from kmeans_viz.data.readers.splitting import ALIGNED, SPACES, split_rows
from kmeans_viz.data.readers.titles import Titles


class Dialect(NamedTuple):
    """A separator, with the heading and the non-empty first rows that it gives.

    It is `headed` if a header that can hardly be a title stands right above rows of its width.
    With an `alignment`, lines go through that before they are split.
    """

    separator: str
    heading: Heading
    rows: list[list[str]]
    headed: bool
    alignment: Alignment | None = None

    @property
    def data(self) -> list[list[str]]:
        """The rows below the heading, without comments and footnotes."""
        rows = self.rows[self.heading.first :]
        if len(rows) > 2 and len(rows[-1]) != self.heading.width:
            rows = rows[:-1]
        return [row for row in rows if not is_comment(row)] or rows

    @property
    def widths(self) -> set[int]:
        return set(map(len, self.data))

    @property
    def regular(self) -> bool:
        # A wrong separator can pass most rows off as titles, and leave a few that are alike.
        skipped = self.rows[len(self.rows) // 2 : self.heading.at] if len(self.rows) > 9 else []
        return all(len(row) == self.heading.width for row in (skipped + self.data)[-20:])

    @property
    def cells(self) -> list[str]:
        """Those of some full rows of data."""
        rows = (row for row in self.data[-20:] if len(row) == self.heading.width)
        return [cell.strip() for row in rows for cell in row]


def read_head(head: str, separator: str) -> Dialect | None:
    rows = [row for row in split_rows(head, separator, partial=True) if not is_empty(row)]
    if not rows:
        return None
    check_shape(0, Counter(map(len, rows)).most_common(1)[0][0] - 1)
    titles = Titles(head, separator, [row[: MAX_COLUMNS + 2] for row in rows])
    heading = find_heading(titles.made_whole(), titles.is_loose)
    dialect = Dialect(separator, heading, rows, False)
    headed = heading.fits and not titles.is_loose(rows[heading.at]) and _is_headed(dialect, head)
    return dialect._replace(headed=headed)


def _is_headed(dialect: Dialect, head: str) -> bool:
    names, width = dialect.heading.header or [], dialect.heading.width
    if any(number_in(name) is not None for name in names):
        return False
    if dialect.separator == ALIGNED and _passes_over_data(dialect):
        return False
    if dialect.separator == SPACES:
        # Blanks leave the commas of "1, 2" in the cells, and miss the empty cells between tabs.
        if any(cell.endswith((",", ";")) for cell in dialect.cells):
            return False
        short = any(len(row) < width for row in dialect.data)
        if "\t" in head and (short or re.search(r"\t\t\n|\w \w+\t\n", head)):
            return False
    # Decimal commas cut a row such as "NA 1,5 oak" into words.
    in_numbers = all(a[-1:].isdigit() and b[:1].isdigit() for a, b in pairwise(names))
    return [len(row) for row in dialect.data[:1]] == [width] and not in_numbers


def _passes_over_data(dialect: Dialect) -> bool:
    """Whether lines above the header are like the data, as where cells come one blank close."""

    def kinds(row: list[str]) -> list[bool]:
        return [number_in(word) is None for word in " ".join(row).split()]

    return kinds(dialect.rows[-1]) in map(kinds, dialect.rows[: dialect.heading.at + 1])
