"""Sentences above a text table, which the separator cuts as if they were rows."""

import re

from kmeans_viz.data.cells import Row, number_in, numbers_in
from kmeans_viz.data.readers.heading import (
    are_row_names,
    body_of,
    filled_width,
    is_comment,
    usual_width,
)
from kmeans_viz.data.readers.numbered import is_ascending, is_numbered_header
from kmeans_viz.data.readers.splitting import SPACES

# The end of a clause, or the time of an export.
_SENTENCE = re.compile(r"[,;:] |\d[-/.]\d+ \d\d?:\d\d")
# So many lines above the header may be mostly numbers.
_NUMERIC_TITLES = 5


class Titles:
    """Tells them among the first `rows`, which `separator` has cut from the text `head`."""

    def __init__(self, head: str, separator: str, rows: list[list[str]]) -> None:
        self._head, self._separator, self._rows = head, separator, rows
        self._width = usual_width(rows)
        self._spaced_data = any(map(self._spaced, body_of(rows)[:3]))
        self._sentences_in_data = any(_SENTENCE.search(" ".join(row)) for row in body_of(rows))

    def is_loose(self, row: Row) -> bool:
        """Whether a blank follows each comma or semicolon, as in a sentence and not in the data."""
        return not self._spaced_data and self._spaced(row)

    def made_whole(self) -> list[list[str]]:
        """The rows, with each title in one cell again."""
        rows, numeric = list(self._rows), 0
        for index, row in enumerate(rows):
            numeric += 2 * len(numbers_in(row)) > len(row) and not is_comment(row)
            if numeric > _NUMERIC_TITLES:
                break
            # The mark of a comment hides the quotes of the first name from `csv`.
            if (name := re.fullmatch(r'#+ *"(.*)"', row[0])) and f'""{name[1]}' not in self._head:
                row = [f"#{name[1]}", *row[1:]]
            if self._separator == SPACES:
                row = _spaced_names(row, self._width)
            if self._is_title(row, index):
                rows[index] = [" ".join(row)]
            elif len(row) == self._width and numbers_in(row) and not is_comment(row):
                break
            else:
                rows[index] = row
        return rows

    def _spaced(self, row: Row) -> bool:
        line = f"{self._separator} ".join(row[: filled_width(row)])
        return self._separator in ",;" and filled_width(row) > 1 and line in self._head

    def _is_title(self, row: list[str], index: int) -> bool:
        if self._separator == SPACES:
            return self._is_cut_at_blanks(row, self._rows[index + 1 :])
        # Single words, as in "x, y, z", make no sentence.
        wordy = any(" " in cell.lstrip("# ") for cell in row) and not numbers_in(row[1:-1])
        narrow = len(row) < self._width or self.is_loose(row)
        return len(row) != self._width and wordy and narrow and self._spaced(row)

    def _is_cut_at_blanks(self, row: list[str], below: list[list[str]]) -> bool:
        """Whether `row` is the words of a title, and neither a header nor data."""
        unquoted = (word for word in row if " " not in word)
        if _SENTENCE.search(" ".join(unquoted)) and not self._sentences_in_data:
            return True
        if len(row) == self._width - 1:
            firsts = [other[0] for other in below]
            # Two words are as likely a title, so they need row numbers that are in order.
            if are_row_names(firsts) and (len(row) > 2 or is_ascending(firsts)):
                return False
        if len(row) == self._width:
            return False
        numbers = numbers_in(row)
        if 2 * len(numbers) >= len(row) and number_in(row[0]) is not None:
            return False
        # The last columns may be filled in a few rows only.
        named = len(row) > self._width and any(len(r) == len(row) for r in body_of(below))
        return not named and (2 * len(numbers) <= len(row) or is_numbered_header(row, below[:20]))


def _spaced_names(words: list[str], width: int) -> list[str]:
    """The names in "Time (s) Force (N)" or "x, y, z", if they suit the columns."""
    line = "\n".join(words)
    if line.count(",\n") == len(words) - 1:
        line = line.replace(",\n", "\n")
    names = re.sub(r"(?<=\w)\n(?=[(\[])", " ", line).split("\n")
    return names if len(names) in (width - 1, width) else words
