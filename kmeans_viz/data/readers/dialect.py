"""Which separator a text table uses."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from kmeans_viz.data.cells import UNIT, number_in
from kmeans_viz.data.limits import MAX_COLUMNS, check_shape
from kmeans_viz.data.readers.grid import is_empty
from kmeans_viz.data.readers.heading import Heading, find_heading, is_comment
from kmeans_viz.data.readers.numbered import numbers_in
from kmeans_viz.data.readers.splitting import ALIGNED, SINGLE, SPACES, split_rows
from kmeans_viz.data.readers.titles import Titles
from kmeans_viz.data.wording import shorten
from kmeans_viz.engine.errors import InputError

# On a tie the earlier one wins, as the later ones also occur inside numbers and words.
_SEPARATORS = ("\t", ";", "|", ",", SPACES, ALIGNED)
_TWO_NUMBERS = re.compile(r"[-−\d.\u00a0]+([ \t;|]+[-−\d.\u00a0]+)+")
_NAME_AND_UNIT = re.compile(rf"[^,]{{3,}}, ({UNIT}|кг|мм|см|м)")
# No whole number opens with a zero, and no label ends in a negative number or is set off by a gap.
_COMMA_IN_NUMBER = re.compile(r"\d,0\d|[^\s,] [-−][\d.]+,\d|[^\s,]  +[-−\d.]+,\d|\d,\d+  +\S")


class CommaError(InputError):
    def __init__(self, line: str) -> None:
        super().__init__(
            f"The file fits two readings: the comma in a line such as {shorten(line)!r} either"
            " parts two columns or is a decimal comma. Add a header line, or use --decimal point"
            " to part columns there or --decimal comma not to."
        )


class Dialect(NamedTuple):
    """A separator, with the heading and the non-empty first rows that it gives.

    It is `headed` if a header that can hardly be a title stands right above rows of its width.
    """

    separator: str
    heading: Heading
    rows: list[list[str]]
    headed: bool

    @property
    def data(self) -> list[list[str]]:
        """The rows below the heading, without comments and footnotes."""
        rows = self.rows[self.heading.first :]
        if len(rows) > 2 and len(rows[-1]) != self.heading.width:
            rows = rows[:-1]
        return [row for row in rows if not is_comment(row)] or rows

    @property
    def regular(self) -> bool:
        return all(len(row) == self.heading.width for row in self.data[-20:])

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


def choose_dialect(head: str, text: str, decimal: str | None) -> Dialect | None:
    """The reading of the first lines, `head`, with a header that fits and most of it numbers."""
    found, refusals = {}, []
    # Tabs that line columns up come in runs, like blanks.
    present = head.replace("\t\t", "\t  ")
    for separator in (*(mark for mark in _SEPARATORS if mark in present), SINGLE):
        try:
            if dialect := read_head(head, separator):
                found[separator] = dialect
        except InputError as refusal:
            refusals.append(refusal)
    single = found.pop(SINGLE, None)
    best = max((d for d in found.values() if d.heading.width > 1), key=_merit, default=None)
    if refusals and not (best and _digits(best)):
        raise refusals[0]
    if best is None or single is None:
        return best or single
    if _all_numbers(single):
        return _one_column_or_more(single, best, text, decimal)
    spaced = [found[mark] for mark in (SPACES, ALIGNED) if mark in found]
    if best.separator == "," and not best.headed and spaced:
        return _commas_or_blanks(best, max(spaced, key=_merit), decimal)
    return best


def _merit(dialect: Dialect) -> tuple[bool, bool, int, bool]:
    """A sure header; then a real separator that cuts every row alike; the digits; any header."""
    digits = _digits(dialect)
    # Blanks also part the words in a cell; but "5 2" is what commas leave of "1,5 2,5".
    real = dialect.separator not in (SPACES, ALIGNED) and not (
        dialect.separator == "," and any(map(_TWO_NUMBERS.fullmatch, dialect.cells))
    )
    return dialect.headed, real and dialect.regular and digits > 0, digits, dialect.heading.fits


def _digits(dialect: Dialect) -> int:
    return sum(len(cell) for cell in dialect.cells if number_in(cell) is not None)


def _one_column_or_more(single: Dialect, best: Dialect, text: str, decimal: str | None) -> Dialect:
    """Where every line is one number, and also several."""
    name = "".join(single.heading.header or ())
    # Neither "Force, N" nor a title above the one name is a header of two.
    titled = single.heading.first > best.heading.first and best.separator not in name
    if _NAME_AND_UNIT.fullmatch(name) or (name and titled):
        return single
    if best.headed:
        return best
    uneven = len({len(row) for row in best.data}) > 1
    lines = "\n".join(row[0] for row in single.data)
    inside = best.separator == "," and _COMMA_IN_NUMBER.search(lines) is not None
    if (best.heading.fits and not (inside or uneven)) or (
        best.separator == "," and "," in name and ", " not in name
    ):
        return best
    if name or uneven or inside:
        return single
    if best.separator != "," or best.heading.width > 2 or _has_two_columns(text):
        return best
    return single if re.search(r",0\d", text) else _as_told(best, single, decimal)


def _commas_or_blanks(commas: Dialect, blanks: Dialect, decimal: str | None) -> Dialect:
    """With no header to tell, "oak 15,16" is "oak" and 15.16, or "oak 15" and 16."""
    marked = [cell for cell in blanks.cells if "," in cell]
    if not (blanks.regular and marked and all(number_in(cell) is not None for cell in marked)):
        return commas
    if not commas.regular or _COMMA_IN_NUMBER.search("\n".join(map(",".join, commas.data))):
        return blanks
    # Labels such as "Run 12" count up.
    counts = [sum(numbers_in(row[0].split())) for row in commas.data]
    if all(b == a + 1 for a, b in pairwise(counts)):
        return commas
    return _as_told(commas, blanks, decimal)


def _as_told(commas: Dialect, other: Dialect, decimal: str | None) -> Dialect:
    if decimal is None:
        raise CommaError(",".join(commas.data[0]))
    return other if decimal == "comma" else commas


def _has_two_columns(text: str) -> bool:
    """Whether lines such as 1.234,5 cannot be single numbers, or all have a point as floats do."""
    if re.search(r"\.(?!\d{3}[.,])|,[^\d]", text):
        return True
    return "." in text and not re.search(r"(?m)^[^.,\n]*+,", text)


def _all_numbers(single: Dialect) -> bool:
    lines = [row[0] for row in single.rows[single.heading.first :] if re.search(r"\d", row[0])]
    return bool(lines) and all(number_in(line) is not None for line in lines)
