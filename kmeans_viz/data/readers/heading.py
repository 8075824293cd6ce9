"""Where a table starts: titles and comments above it, its header, and a row of units below."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from kmeans_viz.data.cells import Row, is_gap, number_in, text_of

_UNIT = re.compile(
    r"[(\[].*[)\]]|[-%°$€£¥]|°[CF]|deg|rad|min|h|ft|in|lb|psi|bar|ppm|rpm"
    r"|[nµμumckMG]?(m|g|s|N|Pa|J|W|Wh|V|A|K|Hz|L|l|mol)[23²³]?(/\S+)?"
)


@dataclass(frozen=True)
class Heading:
    """The `header` row if there is one, and the number of the `first` row of data.

    `width` is that of most data rows, and `fits` says whether the header has it too.
    """

    header: list[str] | None
    first: int
    skipped: int
    width: int
    fits: bool = False


def filled_width(row: Row) -> int:
    """The row's length without its trailing empty cells."""
    width = len(row)
    while width and not text_of(row[width - 1]).strip():
        width -= 1
    return width


def find_heading(rows: Sequence[Row]) -> Heading:
    """Judge the first non-empty rows of a table by where its numeric columns hold words."""
    body = rows[len(rows) // 2 :][-20:]
    width = Counter(map(len, reversed(body))).most_common(1)[0][0]
    used = max(map(filled_width, body))
    numeric = [j for j in range(used) if _mostly_numbers([r[j] for r in body if j < len(r)])]
    if not numeric:
        return Heading(_names(rows[0], width), 1, 0, width)

    def tally(row: Row) -> tuple[int, int]:
        """The numbers and the words that `row` has in the numeric columns."""
        cells = [row[j] for j in numeric if j < len(row) and not is_gap(row[j])]
        numbers = sum(number_in(cell) is not None for cell in cells)
        return numbers, len(cells) - numbers

    # The header is somewhere above the first run of three rows of data.
    tallies, run = [], 0
    for row in rows:
        numbers, words = tally(row)
        tallies.append((numbers, words))
        run = run + 1 if 2 * numbers > len(numeric) and not words else 0
        if run == 3:
            break

    def fits(names: list[str]) -> bool:
        return numeric[-1] < len(names) and filled_width(names) <= max(width, used)

    def rank(index: int) -> tuple[bool, bool, int, int]:
        names = _names(rows[index], width)
        words = {name for name in names if not is_gap(name) and number_in(name) is None}
        only_units = all(_UNIT.fullmatch(word) for word in words)
        wide = fits(names) or fits(["", *names])
        return wide, not only_units, len(words), -index if only_units else index

    candidates = [
        index
        for index, (numbers, words) in enumerate(tallies)
        if words
        and (
            words >= numbers or _ascending(rows[index]) or text_of(rows[index][0]).startswith("# ")
        )
        and (width == 1 or filled_width(rows[index]) > 1)
    ]
    if candidates:
        at = max(candidates, key=rank)
    else:
        at = next((i for i, (numbers, words) in enumerate(tallies) if numbers or not words), 0)
        at = next((i for i in range(at, len(rows)) if width == 1 or len(rows[i]) > 1), at)
        if not _numbered_header(rows[at], rows[at + 1 : at + 20]):
            return Heading(None, at, at, width)
    header = _names(rows[at], width)
    first = at + 1
    while first < len(tallies) and not tallies[first][0] and _is_subheading(rows[first]):
        first += 1
    return Heading(header, first, first - 1, width, fits(header))


def _mostly_numbers(cells: Row) -> bool:
    found = [number_in(cell) is not None for cell in cells if not is_gap(cell)]
    return any(found) and 2 * sum(found) >= len(found)


def _names(row: Row, width: int) -> list[str]:
    """A row as column names, without the `#` that makes a header a comment."""
    names = [" ".join(text_of(cell).split("\n")).strip() for cell in row]
    if names[0] in ("#", "%") and len(names) > width:
        return names[1:]
    return [re.sub(r"^#+\s*+(?!of |$)", "", names[0]), *names[1:]]


def _numbers(row: Row) -> list[float]:
    return [number for cell in row if (number := number_in(cell)) is not None]


def _ascending(row: Row) -> bool:
    return all(a < b for a, b in pairwise(_numbers(row)))


def _numbered_header(row: Row, below: Sequence[Row]) -> bool:
    """Whether the names are themselves numbers: 0, 1, 2, or years, or wavelengths."""

    def evenly_spaced(numbers: list[float]) -> bool:
        steps = {b - a for a, b in pairwise(numbers)}
        return len(steps) == 1 and min(steps) > 0 and all(n.is_integer() for n in numbers)

    names, data = _numbers(row), [_numbers(other) for other in below]
    if not evenly_spaced(names) or any(isinstance(cell, str) and "." in cell for cell in row):
        return False
    if len(names) >= 5 or (len(names) >= 3 and names[0] >= 1900):
        return not any(map(evenly_spaced, data))
    fractions = sum(not number.is_integer() for numbers in data for number in numbers)
    return names[:2] == [0, 1] and len(data) >= 5 and 2 * fractions > len(names) * len(data)


def _is_subheading(row: Row) -> bool:
    """Whether a row just below the header holds units, or is a rule drawn under it."""
    words = [text for cell in row if (text := text_of(cell).strip())]
    if all(re.fullmatch(r"[-=:+ ]{3,}", word) for word in words):
        return True
    words = [word for word in words if not is_gap(word)]
    return 2 * sum(bool(_UNIT.fullmatch(word)) for word in words) > len(words)
