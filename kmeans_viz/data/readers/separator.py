"""Which separator a text table uses."""

import re
from itertools import pairwise

from kmeans_viz.data.cells import UNIT, number_in, numbers_in
from kmeans_viz.data.readers.alignment import Alignment
from kmeans_viz.data.readers.dialect import Dialect, read_head
from kmeans_viz.data.readers.heading import body_of
from kmeans_viz.data.readers.splitting import ALIGNED, SINGLE, SPACES
from kmeans_viz.data.wording import shorten
from kmeans_viz.engine.errors import InputError

# On a tie the earlier one wins, as the later ones also occur inside numbers and words.
_SEPARATORS = ("\t", ";", "|", ",", SPACES, ALIGNED)
_TWO_NUMBERS = re.compile(r"[-−\d.\u00a0]+([ \t;|]+[-−\d.\u00a0]+)+")
_NAME_AND_UNIT = re.compile(rf"([^,]{{3,}}, |[^,]+, (?=..))({UNIT}|кг|мм|см|м)")
# No whole number opens with a zero, and no label ends in a negative number or is set off by a gap.
_COMMA_IN_NUMBER = re.compile(r"\d,0\d|[^\s,] [-−][\d.]+,\d|[^\s,]  +[-−\d.]+,\d|\d,\d+  +\S")


class CommaError(InputError):
    def __init__(self, line: str) -> None:
        super().__init__(
            f"The file fits two readings: the comma in a line such as {shorten(line)!r} either"
            " parts two columns or is a decimal comma. Add a header line, or use --decimal point"
            " to part columns there or --decimal comma not to."
        )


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
    if SPACES in found and (alignment := Alignment.of(head)):
        found[SPACES] = _with_alignment(found[SPACES], alignment, head)
    single = found.pop(SINGLE, None)
    several = [dialect for dialect in found.values() if dialect.heading.width > 1]
    best = max(several, key=_merit, default=None)
    if refusals and not (best and _digits(best)):
        raise refusals[0]
    if best is None or single is None:
        return best or single
    if _all_numbers(single):
        return _one_column_or_more(single, best, text, decimal)
    spaced = [dialect for dialect in several if dialect.separator in (SPACES, ALIGNED)]
    if best.separator == "," and not best.headed and spaced:
        return _commas_or_blanks(best, max(spaced, key=_merit), decimal)
    return best


def _with_alignment(plain: Dialect, alignment: Alignment, head: str) -> Dialect:
    """The reading by place, unless blanks alone give other columns that are as good."""
    quoted = alignment.quoted(head)
    placed = (read_head(quoted, SPACES) if quoted != head else None) or plain
    even = len(plain.widths) == 1
    if even and plain.heading.width != placed.heading.width and plain.headed >= placed.headed:
        return plain
    return placed._replace(alignment=alignment)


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
    uneven = len(best.widths) > 1
    lines = "\n".join(row[0] for row in single.data)
    inside = best.separator == "," and _COMMA_IN_NUMBER.search(lines) is not None
    # "Rig A, day two" may be a title, and "Length, total" one name.
    wordy = best.separator == "," and " " in "".join(best.heading.header or ())
    if best.heading.fits and not uneven and not (wordy and inside):
        unsure = inside or (wordy and best.heading.width == 2)
        return _as_told(best, single, decimal) if unsure else best
    if best.separator == "," and "," in name and ", " not in name:
        return best
    if name or uneven or inside:
        return single
    if best.separator != "," or best.heading.width > 2 or _has_two_columns(text):
        return best
    return single if re.search(r",0\d", text) else _as_told(best, single, decimal)


def _commas_or_blanks(commas: Dialect, blanks: Dialect, decimal: str | None) -> Dialect:
    """With no header to tell, "oak 15,16" is "oak" and 15.16, or "oak 15" and 16."""
    marked = [cell for row in body_of(blanks.rows) for cell in row if "," in cell]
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
    if decimal is None and commas.data:
        raise CommaError(",".join(commas.data[0]))
    return other if decimal == "comma" else commas


def _has_two_columns(text: str) -> bool:
    """Whether lines such as 1.234,5 cannot be single numbers, or all have a point as floats do."""
    if re.search(r"\.(?!\d{3}[.,])|,[^\d]", text):
        return True
    return "." in text and not re.search(r"(?m)^[^.,\n]*+,", text)


def _all_numbers(single: Dialect) -> bool:
    """Whether each line is a number. A row such as 1,191,155,179,145 is not a trillion."""
    rows = single.rows[single.heading.first :]
    lines = [row[0] for row in rows if re.search(r"\d", row[0])]
    cut_off = any(re.fullmatch(r"[-\d., ]+", row[0]) for row in single.rows[: single.heading.first])
    long = all(re.search(r"\d(?:[, ]\d{3}){3}", line) for line in lines)
    return not (cut_off or long) and all(number_in(line) is not None for line in lines)
