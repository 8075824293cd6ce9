"""Where a table starts: titles and comments above it, its header, and a row of units below."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import multimode

from kmeans_viz.data.cells import (
    UNIT,
    Cell,
    Row,
    is_gap,
    is_word,
    number_in,
    numbers_in,
    read_number,
    text_of,
)
from kmeans_viz.data.readers.numbered import is_ascending, is_numbered_header

_UNIT = re.compile(rf"[(\[].*[)\]]|-|{UNIT}")
_FAILURE = re.compile(r"[<>~≈]|(err(or)?|fail(ed)?|timeout|invalid|unknown|pending|tbd)$", re.I)


@dataclass(frozen=True)
class Heading:
    """The `header` row if there is one, and the number of the `first` row of data.

    `width` is that of most data rows, and `fits` says whether the header has it too. The header is
    row number `at`.
    """

    header: list[str] | None
    first: int
    skipped: int
    width: int
    fits: bool = False
    at: int = 0


def filled_width(row: Row) -> int:
    """The row's length without its trailing empty cells."""
    width = len(row)
    while width and not text_of(row[width - 1]).strip():
        width -= 1
    return width


def body_of(rows: Sequence[Row]) -> Sequence[Row]:
    """Some of a table's first rows that lie well below any title."""
    return rows[len(rows) // 2 :][-20:]


def usual_width(rows: Sequence[Row]) -> int:
    return max(multimode(map(len, body_of(rows))))


def are_row_names(cells: Sequence[str]) -> bool:
    """Whether a first column may be the one over which R and pandas write no name."""
    return len(set(cells)) == len(cells) and all(n.is_integer() for n in numbers_in(cells))


def find_heading(rows: Sequence[Row], loose: Callable[[Row], bool] = lambda _: False) -> Heading:
    """Judge the first non-empty rows of a table by where its numeric columns hold words.

    A `loose` row is punctuated unlike the data, and so may be a sentence.
    """
    body, width = body_of(rows), usual_width(rows)
    used = max(map(filled_width, body))
    numeric = [j for j in range(used) if _mostly_numbers([r[j] for r in body if j < len(r)])]
    if not numeric:
        return Heading(_names(rows[0]), 1, 0, width)
    if levels := _two_level_header(rows):
        return Heading(levels, 2, 0, width, True)
    tallies = _tallies(rows, numeric)

    def fits(names: list[str]) -> bool:
        return numeric[-1] < len(names) and filled_width(names) <= max(width, used)

    def rank(index: int) -> tuple[int, ...]:
        """A header spans the data and has many names; among equals it is next to the data."""
        names = _names(rows[index])
        words = set(filter(is_word, names))
        only_units = all(_UNIT.fullmatch(word) for word in words)
        below_data = index > 0 and tallies[index - 1] == (len(numeric), 0)
        return (
            fits(names) or fits(["", *names]),
            not only_units,
            len(words),
            not loose(rows[index]),
            not is_comment(rows[index]),
            not (below_data or _like_data(rows[index], rows[index + 1 :])),
            -index if only_units else index,
        )

    def may_be_header(index: int) -> bool:
        row, (numbers, words) = rows[index], tallies[index]
        if not words or filled_width(row) < min(2, used) or _is_detail(row, body, numeric):
            return False
        return (
            words >= numbers or is_ascending(row) or (is_comment(row) and not is_comment(rows[-1]))
        )

    def is_title(index: int) -> bool:
        row, (numbers, words) = rows[index], tallies[index]
        if words:
            return not numbers or _is_detail(row, body, numeric)
        alone = filled_width(row) == 1 < used and not is_gap(row[0])
        return alone and not numbers and not _like_data(row, rows[index + 1 :])

    def is_plain(index: int) -> bool:
        return not (is_comment(rows[index]) or loose(rows[index]))

    if candidates := list(filter(may_be_header, range(len(tallies)))):
        # However many words a comment has, it gives way to a good header below it.
        if all(rank(candidates[-1])[:-1]):
            candidates = list(filter(is_plain, candidates))
        at = max(candidates, key=rank)
    else:
        at = next((i for i in range(len(tallies)) if not is_title(i)), 0)
        at = next((i for i in range(at, len(rows)) if width == 1 or len(rows[i]) > 1), at)
        if not is_numbered_header(rows[at], rows[at + 1 : at + 20]):
            return Heading(None, at, at, width)
    header, first = _names(rows[at]), at + 1
    while first < len(tallies) and not tallies[first][0] and _is_subheading(rows[first]):
        first += 1
    return Heading(header, first, first - 1, width, fits(header), at)


def _is_detail(row: Row, body: Sequence[Row], numeric: list[int]) -> bool:
    """Whether a row is a label and its value, such as "Operator:, AB", above unnamed columns."""
    if filled_width(row) != 2 or filled_width(body[0]) < 3 or not text_of(row[0]).strip():
        return False
    if text_of(row[0]).rstrip().endswith(":") and not text_of(row[1]).rstrip().endswith(":"):
        return True
    # Whole numbers may instead be the halves of two numbers with decimal commas.
    halves = len(row) == 2 and all(re.fullmatch(r"\W?\d+", text_of(cell)) for cell in body[0])
    return numeric[-1] > 2 and not halves


def _two_level_header(rows: Sequence[Row]) -> list[str] | None:
    """The flat names for the two header rows of `trials_dataframe(multi_index=True)`."""
    if len(rows) < 3 or len(rows[0]) != len(rows[1]) or numbers_in(rows[0]):
        return None
    pairs = list(zip(_names(rows[0]), _names(rows[1]), strict=True))
    if ("number", "") not in pairs or "params" not in rows[0]:
        return None
    return ["_".join(filter(None, pair)) for pair in pairs]


def _tallies(rows: Sequence[Row], numeric: list[int]) -> list[tuple[int, int]]:
    """The numbers and the words in each row's `numeric` columns, up to three rows of data."""
    tallies, run = [], 0
    bare = {
        j for j in numeric if not any(_has_unit(row[j]) for row in rows[-3:][1:] if j < len(row))
    }
    for row in rows:
        cells = {j: row[j] for j in numeric if j < len(row) and not is_gap(row[j])}
        # Above bare numbers, "10 m" or "5%" is a name.
        numbers = sum(
            number_in(cell) is not None and not (_has_unit(cell) and j in bare)
            for j, cell in cells.items()
        )
        tallies.append((numbers, len(cells) - numbers))
        run = run + 1 if 2 * numbers > len(numeric) and numbers == len(cells) else 0
        if run == 3:
            break
    return tallies


def _has_unit(cell: Cell) -> bool:
    reading = read_number(text_of(cell).strip())
    return bool(reading and reading.unit)


def is_comment(row: Row) -> bool:
    return text_of(row[0]).startswith("#")


def _like_data(row: Row, below: Sequence[Row]) -> bool:
    """Whether a row of words is rather a failed measurement: it says so, or resembles the rest."""

    def shapes(row: Row) -> set[tuple[int, str]]:
        cells = enumerate(row[:20])
        return {(j, re.sub(r"\d+", "0", text_of(cell))) for j, cell in cells if not is_gap(cell)}

    ours = shapes(row)
    resembles = any(ours & shapes(other) for other in below[:20] if other != row)
    return resembles or any(_FAILURE.match(text_of(cell).strip()) for cell in row)


def _mostly_numbers(cells: Row) -> bool:
    found = [number_in(cell) is not None for cell in cells if not is_gap(cell)]
    return any(found) and 2 * sum(found) >= len(found)


def _names(row: Row) -> list[str]:
    """A row as column names, without the `#` that makes a header a comment."""
    names = [" ".join(text_of(cell).split("\n")).strip() for cell in row]
    return [re.sub(r"^#+\s*+(?!of |$)", "", names[0]), *names[1:]]


def _is_subheading(row: Row) -> bool:
    """Whether a row just below the header holds units, or is a rule drawn under it."""
    words = [text for cell in row if (text := text_of(cell).strip())]
    if all(re.fullmatch(r"[-=:+ ]{3,}", word) for word in words):
        return True
    words = [word for word in words if not is_gap(word)]
    return 2 * sum(bool(_UNIT.fullmatch(word)) for word in words) > len(words)
