"""Columns that line up, where a cell may hold blanks or nothing, so that only its place tells."""

import re
from bisect import bisect_left
from itertools import pairwise, zip_longest
from operator import itemgetter
from typing import TypeAlias

from kmeans_viz.data.cells import is_word, number_in

# The first position in a line, and the one past the last.
Span: TypeAlias = tuple[int, int]

_NUMBER_END = re.compile(r"\d(?:  |$)")
_WORD = re.compile(r"[^ ]+")


class Alignment:
    """`columns` are the stretches that the cells fill; between them all rows are blank."""

    def __init__(self, columns: list[Span]) -> None:
        self.columns = columns
        # A later number may be a little longer than any seen, and grows to the left.
        starts = [0, *(max(stop + 1, start - 2) for (_, stop), (start, _) in pairwise(columns))]
        self._cut = itemgetter(*map(slice, starts, (stop for _, stop in columns)))

    @classmethod
    def of(cls, head: str) -> "Alignment | None":
        """That of the first lines of a table, if they are padded into columns."""
        lines = [line for line in head.split("\n") if re.match(r"[^#]*\d", line)]
        # A footnote has no padding, and would run across the gutters.
        body = [line for line in lines[len(lines) // 2 :] if "  " in line]
        text = "\n".join(body)
        if len(body) < max(2, len(lines) // 4) or "\t" in text or '"' in text:
            return None
        filled = "".join(max(letters) for letters in zip_longest(*body, fillvalue=" "))
        columns = _joined([word.span() for word in _WORD.finditer(filled)], body)
        cells = (line[start:stop] for line in body[-20:] for start, stop in columns)
        return None if len(columns) < 2 or any(map(_is_several, cells)) else cls(columns)

    def quoted(self, text: str) -> str:
        """`text`, with quotes around the cells of each line that blanks alone would cut wrongly."""
        return "\n".join(map(self._quoted_line, text.split("\n")))

    def _quoted_line(self, line: str) -> str:
        words = line.split()
        if not words or '"' in line or line.startswith("#"):
            return line
        texts = [*map(str.strip, self._cut(line))]
        even = len(words) == len(texts)
        if even and all(texts):
            return line
        # Most rows leave the gutters blank, and need no closer look.
        if "  " not in line or " ".join(texts).split() != words or not _NUMBER_END.search(line):
            cells = self._cells([word.span() for word in _WORD.finditer(line)])
            texts = [line[slice(*cells.get(j, (0, 0)))] for j in range(len(texts))]
            # With a word for each column, only a text of two words makes up for an empty cell.
            shifted = even and any(re.search(r" .*\d|\d.* ", text) for text in texts)
            if shifted or not self._lines_up(line, cells):
                return line
        return '"' + '" "'.join(texts) + '"'

    def _lines_up(self, line: str, cells: dict[int, Span]) -> bool:
        """A title runs across the columns, with no regard for their edges, and stops anywhere."""
        flush = {j for j, span in cells.items() if not set(span).isdisjoint(self.columns[j])}
        if "  " not in line and len(flush) < len(cells):
            return False
        for (j, left), (k, right) in pairwise(cells.items()):
            if right[0] - left[1] == 1 and left[1] != self.columns[j][1] and k not in flush:
                return False
        numbers = any(number_in(line[start:stop]) is not None for start, stop in cells.values())
        return numbers or len(cells.keys() | {0}) == len(self.columns)

    def _cells(self, words: list[Span]) -> dict[int, Span]:
        """The cell in each column that has one. A word between two columns joins a nearer word."""
        cells: dict[int, Span] = {}
        column = 0
        for index, (start, stop) in enumerate(words):
            later = bisect_left(self.columns, (stop, 0))
            near = range(max(column, later - 4), max(column, later) + 1)
            overlaps = {
                j: min(stop, self.columns[j][1]) - max(start, self.columns[j][0])
                for j in near
                if j < len(self.columns)
            }
            nearest = max(overlaps, key=overlaps.__getitem__)
            if overlaps[nearest] <= 0:
                before = start - words[index - 1][1] if index else stop
                after = words[index + 1][0] - stop if index + 1 < len(words) else None
                if after == 1 and not (before == 1 and self._opens(cells, column)):
                    nearest = max(overlaps)
                elif index and before == 1:
                    nearest = column
            column = nearest
            cells[column] = cells.get(column, (start, stop))[0], stop
        return cells

    def _opens(self, cells: dict[int, Span], column: int) -> bool:
        """Whether the cell is set flush left, and so may run on to the right."""
        start, stop = cells.get(column, (-1, -1))
        return start == self.columns[column][0] and stop != self.columns[column][1]


def _joined(stretches: list[Span], lines: list[str]) -> list[Span]:
    """The further words of a few long texts belong to the column that they run out of."""

    def filled(span: Span) -> list[str]:
        return [cell for line in lines if (cell := line[slice(*span)].strip())]

    columns = stretches[:1]
    for stretch in stretches[1:]:
        left, right = filled(columns[-1]), filled(stretch)
        sparse = stretch[0] - columns[-1][1] == 1 and min(len(left), len(right)) < len(lines)
        if sparse and all(any(map(is_word, cells[:20])) for cells in (left, right)):
            columns[-1] = columns[-1][0], stretch[1]
        else:
            columns.append(stretch)
    return columns


def _is_several(cell: str) -> bool:
    """Whether it is several numbers or has padding inside, so that the blanks met by chance."""
    words = cell.split()
    several = len(words) > 1 and number_in(cell) is None
    return several and ("  " in cell.strip() or all(number_in(word) is not None for word in words))
