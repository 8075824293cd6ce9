"""Which separator a text table uses, and how its lines split into cells."""

import csv
import re
from collections import Counter
from typing import NamedTuple

from kmeans_viz.data.cells import UNIT, number_in
from kmeans_viz.data.limits import MAX_COLUMNS, check_shape
from kmeans_viz.data.readers.grid import is_empty
from kmeans_viz.data.readers.heading import Heading, find_heading
from kmeans_viz.engine.errors import InputError

# Besides single characters: runs of blanks, runs of two or more, and a table of one column.
SPACES, ALIGNED, SINGLE = " ", "  ", "\x1f"
# On a tie the earlier one wins, as the later ones also occur inside numbers and words.
_SEPARATORS = ("\t", ";", "|", ",", SPACES, ALIGNED)
_TWO_NUMBERS = re.compile(r"[-\d.]+([\s;|]+[-\d.]+)+")
_NAME_AND_UNIT = re.compile(rf"[^,]{{3,}}, ({UNIT}|кг|мм|см|м)")
_END = "\x1e"


class OpenQuoteError(InputError):
    def __init__(self) -> None:
        super().__init__(
            "A quoted cell never ends, so the file is cut short or has a stray quotation mark."
            " Save it again as CSV."
        )


class CommaError(InputError):
    def __init__(self) -> None:
        super().__init__(
            "The file fits two readings: a line such as 1,5 is either two columns of whole numbers"
            " or one number with a decimal comma. Add a header line, or use --decimal point for"
            " two columns or --decimal comma for one."
        )


class Dialect(NamedTuple):
    """A separator, with the heading and the non-empty first rows that it gives."""

    separator: str
    heading: Heading
    rows: list[list[str]]


def split_rows(text: str, separator: str, partial: bool = False) -> list[list[str]]:
    """The rows of `text`, which may end inside a quoted cell only if it is `partial`."""
    if separator == ALIGNED:
        text, separator = re.sub(r"[ \t]{2,}", "\t", re.sub(r"(?m)^[ \t]+", "", text)), "\t"
    elif separator == SPACES:
        text = "\n".join(line.strip(" ") for line in text.replace("\t", " ").split("\n"))
        # The mark that opens a comment is no cell of its own.
        text = re.sub(r"(?m)^[#%]+ +", "#", text)
    lines = [line + "\n" for line in text.split("\n")]
    try:
        *rows, last = csv.reader([*lines, _END], delimiter=separator, skipinitialspace=True)
    except csv.Error:
        raise InputError(
            f"A cell is longer than {csv.field_size_limit():,} characters, so the file is no table"
            " or has a stray quotation mark. Save it again as CSV."
        ) from None
    if last != [_END] and not partial:
        raise OpenQuoteError
    return rows


def read_head(head: str, separator: str) -> Dialect | None:
    rows = [row for row in split_rows(head, separator, partial=True) if not is_empty(row)]
    if not rows:
        return None
    check_shape(0, Counter(map(len, rows)).most_common(1)[0][0] - 1)
    return Dialect(separator, find_heading([row[: MAX_COLUMNS + 2] for row in rows]), rows)


def choose_dialect(head: str, text: str, decimal: str | None) -> Dialect | None:
    """The reading of the first lines, `head`, with a header that fits and most of it numbers."""
    found, refusals = [], []
    # Tabs that line columns up come in runs, like blanks.
    present = head.replace("\t\t", "\t  ")
    for separator in (*(mark for mark in _SEPARATORS if mark in present), SINGLE):
        try:
            if dialect := read_head(head, separator):
                found.append(dialect)
        except InputError as refusal:
            refusals.append(refusal)
    single = found.pop() if found and found[-1].separator == SINGLE else None
    best = max((d for d in found if d.heading.width > 1), key=_merit, default=None)
    if refusals and not (best and _merit(best)[-1]):
        raise refusals[0]
    if best is None or single is None:
        return best or single
    name = "".join(single.heading.header or ())
    if not _all_numbers(single):
        return best
    # Neither "Force, N" nor a title above the one name is a header of two.
    titled = single.heading.first > best.heading.first and best.separator not in name
    if _NAME_AND_UNIT.fullmatch(name) or (name and titled):
        return single
    if best.heading.fits or (best.separator == "," and "," in name):
        return best
    # Every line is one number, and also several. A header of one name settles that.
    if name or len({len(row) for row in best.rows[best.heading.first :]}) > 1:
        return single
    if best.separator != "," or best.heading.width > 2 or _has_two_columns(text):
        return best
    if re.search(r",0\d", text) or decimal == "comma":
        return single
    if decimal is None:
        raise CommaError
    return best


def _merit(dialect: Dialect) -> tuple[bool, bool, int]:
    """Whether the header fits, whether a real separator cuts every row alike, and the digits."""
    heading = dialect.heading
    rows = dialect.rows[heading.first :][-20:]
    cells = [cell.strip() for row in rows if len(row) == heading.width for cell in row]
    digits = sum(len(cell) for cell in cells if number_in(cell) is not None)
    named = all(number_in(name) is None for name in heading.header or ())
    # Blanks also part the words in a cell; but "5 2" is what commas leave of "1,5 2,5".
    regular = (
        dialect.separator not in (SPACES, ALIGNED)
        and len(cells) == len(rows) * heading.width
        and not (dialect.separator == "," and any(map(_TWO_NUMBERS.fullmatch, cells)))
    )
    return heading.fits and named, regular and digits > 0, digits


def _has_two_columns(text: str) -> bool:
    """Whether lines such as 1.234,5 cannot be single numbers, or all have a point as floats do."""
    if re.search(r"\.(?!\d{3}[.,])|,[^\d]", text):
        return True
    return "." in text and not re.search(r"(?m)^[^.,\n]*+,", text)


def _all_numbers(single: Dialect) -> bool:
    lines = [row[0] for row in single.rows[single.heading.first :] if re.search(r"\d", row[0])]
    return bool(lines) and all(number_in(line) is not None for line in lines)
