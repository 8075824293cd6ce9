"""One column of a table, read into numbers a block of cells at a time."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice

import numpy as np

from kmeans_viz.data.arrays import Floats, Ints
from kmeans_viz.data.cells import (
    GAPS,
    MAYBE_NUMBER,
    Cell,
    is_typed_number,
    lines_with_decimal_point,
    read_number,
    text_of,
)

_AS_NAN = dict.fromkeys(GAPS, "nan")
_LEADING_ZERO = re.compile(r"\n0\d")
_NOT_THREE_DECIMALS = re.compile(r"\.(?!\d{3}\s)")
_DATE_OR_TIME = re.compile(r"\d{1,4}([-/.])\w{1,3}\1\d{1,4}(?!\.?\d)|(\d+ days?,? )?\d+:\d\d")
_SPELLINGS_KEPT = 5
_FLAGS = {
    **dict.fromkeys(("true", "yes", "wahr", "vrai"), 1.0),
    **dict.fromkeys(("false", "no", "falsch", "faux"), 0.0),
}


class Column:
    """The numbers in a column, and what else was seen on the way.

    Attributes:
        name: unique in its table.
        header: as the file writes it, which may be empty or repeated.
        position: its place in a block of cells.
        numbers: how many cells hold a finite number.
        words: how many hold neither a number nor a gap; `spellings` has the first few of them.
        proven: the decimal marks that some cell can only be read with.
        doubted: the marks, as in 1,234, that some cell leaves open.
        units: the units and currencies that are written with its numbers.
        padded: whether a number has leading zeros.
        categorical: whether its frame or study declares it so, whatever the cells hold.
        flags: its true and false as 1 and 0, once `read_flags` has been given them.
    """

    def __init__(self, name: str, header: str, position: int) -> None:
        self.name, self.header, self.position = name, header, position
        self.numbers = self.words = 0
        self.spellings: list[str] = []
        self.proven: set[str] = set()
        self.units: set[str] = set()
        self.padded = self.categorical = False
        self.flags: Floats | None = None
        self._rows = 0
        self._dressed = False
        self._parts: list[Floats] = []
        self._doubts: dict[str, list[Ints]] = {}

    @property
    def doubted(self) -> set[str]:
        return set(self._doubts)

    @property
    def looks_grouped(self) -> bool:
        """Whether it has both 295 and 1.230: one format cannot drop a decimal zero and keep it."""
        rows = [part for parts in self._doubts.values() for part in parts]
        if not rows:
            return False
        values, doubtful = self.values(), np.concatenate(rows)
        bare = np.delete(values, doubtful)
        return bool(
            (np.abs(bare) >= 10).any() and (np.rint(values[doubtful] * 1000) % 10 == 0).any()
        )

    @property
    def numeric(self) -> bool:
        """Whether these are numbers, with at most the odd word or a word or two for "missing"."""
        few_spellings = len(self.spellings) <= 2
        return self.numbers > self.words * (1 if few_spellings else 9)

    @property
    def plain_type(self) -> str:
        """The NumPy type that has fitted every cell so far, leaving no doubt about its mark."""
        if not 0 < self.numbers == self._rows or self._dressed:
            return "O"
        return "f8" if self.proven == {"."} else "O" if self.proven or self._doubts else "i8"

    @property
    def flagged(self) -> bool:
        """Whether it holds only true and false, or yes and no."""
        known = all(word.lower() in _FLAGS for word in self.spellings)
        return known and not self.numbers and 0 < len(self.spellings) < _SPELLINGS_KEPT

    @property
    def dated(self) -> bool:
        """Whether the words are dates or times."""
        return bool(self.spellings) and all(map(_DATE_OR_TIME.match, self.spellings))

    def values(self, mark: str | None = None) -> Floats:
        """(rows,) read-only numbers under the decimal `mark`; NaN where a cell has none.

        With no `mark`, any doubtful one is taken for a decimal mark.
        """
        if not self.numbers:
            return np.broadcast_to(np.nan if self.flags is None else self.flags, self._rows)
        if len(self._parts) > 1:
            self._parts = [np.concatenate(self._parts)]
        values = self._parts[0]
        for thousands in self.doubted - {mark} if mark else ():
            rows = np.concatenate(self._doubts[thousands])
            values = values.copy()
            values[rows] = np.rint(values[rows] * 1000)
        values.flags.writeable = False
        return values

    def read_flags(self, texts: Sequence[str]) -> None:
        """Let `values` give 1 and 0 for a `flagged` column, whose cells are `texts`."""
        meanings = {text: _FLAGS.get(text.strip().lower(), np.nan) for text in set(texts)}
        self.flags = np.fromiter(map(meanings.__getitem__, texts), np.float64, len(texts))

    def extend(self, cells: Sequence[Cell] | Floats) -> None:
        """Read the next cells."""
        rows = np.arange(self._rows, self._rows + len(cells))
        if isinstance(cells, np.ndarray):
            values: Floats = cells.astype(np.float64)
        else:
            try:
                lines = "\n".join(["", *cells, ""])
            except TypeError:
                values = self._read_typed(cells, rows)
            else:
                values = self._read_text(cells, lines, rows)
        finite = np.isfinite(values)
        found = int(np.count_nonzero(finite))
        if found < len(values):
            values = (
                np.where(finite, values, np.nan) if found else np.broadcast_to(np.nan, len(rows))
            )
        self._parts.append(values)
        self._rows += len(rows)
        self.numbers += found

    def _read_typed(self, cells: Sequence[Cell], rows: Ints) -> Floats:
        if set(map(type, cells)) <= {float, type(None)}:
            return np.array(cells, dtype=np.float64)
        typed = np.array([type(cell) is float or is_typed_number(cell) for cell in cells])
        values = np.empty(len(cells))
        values[typed] = [_as_float(cells[i]) for i in np.flatnonzero(typed).tolist()]
        texts = [text_of(cells[i]) for i in np.flatnonzero(~typed).tolist()]
        values[~typed] = self._read_text(texts, "\n".join(["", *texts, ""]), rows[~typed])
        return values

    def _read_text(self, cells: Sequence[str], lines: str, rows: Ints) -> Floats:
        """`lines` holds the same cells, each between two line ends, to be searched at once."""
        self.padded = self.padded or _LEADING_ZERO.search(lines) is not None
        values = self._read_plain(cells, lines, rows)
        self._dressed = self._dressed or values is None or "−" in lines
        if values is None and (len(self.proven) == 1 or not ("." in lines or "," in lines)):
            values = self._read_grouped(lines, len(cells))
        if values is not None:
            return values
        if MAYBE_NUMBER.search(lines):
            return self._read_each(cells, rows)
        self._count_words(Counter(cells))
        return np.full(len(cells), np.nan)

    def _read_plain(self, cells: Sequence[str], lines: str, rows: Ints) -> Floats | None:
        """The usual case at the speed of `float`: bare numbers with one kind of mark, and gaps."""
        mark = "," if "," in lines else "."
        if "_" in lines or (mark == "," and ("." in lines or ",\n" in lines)):
            return None
        if mark == "," or "−" in lines:
            lines = lines.replace(",", ".").replace("−", "-")
            cells = lines[1:-1].split("\n")
        values = _floats(cells, len(rows))
        if values is None:
            return None
        if mark not in self.proven and "." in lines:
            marked = np.array(["." in cell for cell in cells]) & np.isfinite(values)
            sizes = np.abs(values[marked])
            gapless = lines if marked.all() else "\n".join([*np.array(cells)[marked], ""])
            if ((sizes < 1) | (sizes >= 1000)).any() or _NOT_THREE_DECIMALS.search(gapless):
                self.proven.add(mark)
            elif marked.any():
                self._doubts.setdefault(mark, []).append(rows[marked])
        return values

    def _read_grouped(self, lines: str, count: int) -> Floats | None:
        """Numbers with thousands marks, where the decimal mark is known or not needed."""
        plain = lines_with_decimal_point(lines, min(self.proven, default="."))
        return None if plain is None else _floats(plain[1:-1].split("\n"), count)

    def _read_each(self, cells: Sequence[str], rows: Ints) -> Floats:
        counts = Counter(cells)
        readings = {cell: found for cell in counts if (found := read_number(cell.strip()))}
        self._count_words({cell: n for cell, n in counts.items() if cell not in readings})
        self.proven.update(reading.proves for reading in readings.values() if reading.proves)
        self.units.update(reading.unit for reading in readings.values() if reading.unit)
        for mark in ".,":
            if open_cells := {cell for cell, found in readings.items() if found.doubts == mark}:
                doubtful = np.fromiter(map(open_cells.__contains__, cells), bool, len(cells))
                self._doubts.setdefault(mark, []).append(rows[doubtful])
        return np.array([readings[cell].value if cell in readings else np.nan for cell in cells])

    def _count_words(self, counts: dict[str, int]) -> None:
        words = [cell for cell in counts if cell.strip().lower() not in GAPS]
        self.words += sum(map(counts.__getitem__, words))
        spellings = dict.fromkeys(self.spellings + [w.strip() for w in words[:_SPELLINGS_KEPT]])
        self.spellings = list(islice(spellings, _SPELLINGS_KEPT))


def _floats(cells: Sequence[str], count: int) -> Floats | None:
    """The cells as numbers, if there are `count` of them and `float` reads all but the gaps."""
    for spelled in (cells, map(_AS_NAN.get, cells, cells)) if len(cells) == count else ():
        with suppress(ValueError):
            return np.fromiter(map(float, spelled), np.float64, count)
    return None


def _as_float(number: Cell) -> float:
    try:
        return float(number)
    except (OverflowError, ValueError):
        return np.nan
