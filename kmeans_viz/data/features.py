"""Which columns are clustered, and on which rows. Whatever is left out is noted with its reason."""

import csv
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from kmeans_viz.data.arrays import Floats, Mask, selected
from kmeans_viz.data.column import Column
from kmeans_viz.data.decimals import decimal_marks, open_columns, two_readings
from kmeans_viz.data.missing import missing_codes
from kmeans_viz.data.options import Options
from kmeans_viz.data.roles import not_a_measure
from kmeans_viz.data.rows import FEWEST_ROWS, row_list
from kmeans_viz.data.table import Table
from kmeans_viz.data.trials import Trials
from kmeans_viz.data.wording import count, listing, shorten
from kmeans_viz.engine.errors import InputError
from kmeans_viz.engine.jobs import Job, within


class Features:
    """After `choose_job`: `values` has (rows,) numbers for each chosen column, finite on `rows`."""

    def __init__(
        self, table: Table, trials: Trials | None, rows: Mask, options: Options, notes: list[str]
    ) -> None:
        self.rows = rows
        self.values: dict[Column, Floats] = {}
        self.marks = decimal_marks(table, options.decimal)
        self.truth = None if options.truth is None else table.column(options.truth)
        self._table, self._trials, self._options, self._notes = table, trials, options, notes
        self._left_out: dict[str, list[str]] = defaultdict(list)
        self._coded: dict[float, list[str]] = defaultdict(list)

    def choose_job(self) -> Job[None]:
        named = self._options.columns
        candidates = self._candidates() if named is None else named_columns(self._table, named)
        for index, column in enumerate(candidates):
            if named is not None:
                done = index / len(candidates)
                yield from within(self._take_named_job(column), done, done)
            elif reason := (yield from self._take_if_useful(column, index / len(candidates))):
                self._left_out[reason].append(column.name)
            yield index / len(candidates)
        yield from self._drop_rows_with_gaps()
        varying = 0
        for column, values in list(self.values.items()):
            if not is_constant(selected(values, self.rows)):
                varying += 1
            elif named is None:
                self._left_out["constant"].append(column.name)
                del self.values[column]
            yield 1.0
        self._notes += self._column_notes()
        if not varying:
            reasons = " ".join(self._column_notes()) or "The chosen columns are constant."
            raise InputError(
                f"Nothing to cluster: no column of numbers varies over the"
                f" {count(int(self.rows.sum()), 'trial' if self._trials else 'row')}. {reasons}"
                " Choose columns with --columns, or open other data."
            )

    def _candidates(self) -> list[Column]:
        trials = self._trials
        if trials is None:
            return self._table.columns
        space = self._options.space or trials.default_space()
        inside = trials.space(space)
        for column in self._table.columns:
            if column in trials.space("combined") and column not in inside:
                self._left_out[f"outside the {space} space"].append(column.name)
            elif column not in inside:
                self._left_out["neither objective nor variable"].append(column.name)
        return inside

    def _take_named_job(self, column: Column) -> Job[None]:
        if not (column.numbers or column.flagged):
            raise InputError(f"Column {shorten(column.name)!r} holds no numbers. Choose another.")
        if column.flagged and column.flags is None:
            column.read_flags((yield from self._table.texts_job(column)))
        self.values[column] = self._read(column)

    def _take_if_useful(self, column: Column, done: float) -> Job[str | None]:
        """Add `column` to `values`, or return the reason not to."""
        trials = self._trials
        if column is self.truth:
            return "the truth"
        if column.categorical:
            return "categorical"
        if not (column.numeric or (column.numbers and column.spellings == [self._options.missing])):
            return "dates or times" if column.dated else "text" if column.words else "empty"
        if len(column.units) > 1:
            return "mixed units"
        values = self._read(column)
        present = selected(values, self.rows & ~np.isnan(values))
        yield done
        rows = np.count_nonzero(self.rows)
        if trials and (np.isnan(column.values()) & self.rows).any():
            return "conditional, so missing from some trials"
        if 2 * len(present) < rows:
            return "mostly gaps"
        if is_constant(present):
            return "constant"
        role = None if trials else not_a_measure(column, present)
        # A list of consecutive numbers, with nothing beside it, is the data.
        if role and not (role == "row numbers" and len(self._table.columns) == 1):
            return role
        self.values[column] = values
        return None

    def _read(self, column: Column) -> Floats:
        mark = self.marks[column]
        if mark is None:
            raise two_readings(column)
        values, missing = column.values(mark), self._options.missing
        for code in [] if self._trials and missing is None else missing_codes(values, missing):
            self._coded[code].append(column.name)
            values = np.where(values == code, np.nan, values)
        return values

    def _drop_rows_with_gaps(self) -> Job[None]:
        before, gappy = self.rows, []
        for column, values in self.values.items():
            if (gaps := np.isnan(values) & before).any():
                self.rows = self.rows & ~gaps
                gappy.append(column.name)
            yield 1.0
        if not gappy:
            return
        noun = "trial" if self._trials else "row"
        if (kept := int(self.rows.sum())) < FEWEST_ROWS:
            raise InputError(
                f"With the gaps in {listing(gappy)} left out, the data has {count(kept, noun)} of"
                f" {int(before.sum()):,}, and clustering needs at least {FEWEST_ROWS}. Choose"
                " fuller columns with --columns."
            )
        dropped = np.flatnonzero(before & ~self.rows).tolist()
        self._notes.append(
            f"Left out {count(len(dropped), noun)} with a gap in {listing(gappy)}:"
            f" {row_list(dropped, self._trials)}."
        )

    def _column_notes(self) -> list[str]:
        notes = [f"Left out {listing(n, len(n))}: {why}." for why, n in self._left_out.items()]
        for code, names in self._coded.items():
            notes.append(f"Read {code:g} as a missing value in {listing(names, len(names))}.")
        for column in self.values:
            if column.flagged:
                notes.append(f"Read {shorten(column.name)} as 1 for true and 0 for false.")
            elif column.words:
                words = listing([repr(shorten(word, 20)) for word in column.spellings], 3)
                cells = count(column.words, "cell")
                notes.append(f"Read {cells} of {shorten(column.name)} as missing: {words}.")
        assumed = [c for c in open_columns(self._table) if c in self.values and "," in c.doubted]
        if assumed and not self._options.decimal:
            kind = "decimal" if self.marks[assumed[0]] == "," else "thousands"
            where = listing([column.name for column in assumed])
            notes.append(f"Read the comma in {where} as a {kind} mark; --decimal changes that.")
        return notes


def named_columns(table: Table, names: Sequence[str]) -> list[Column]:
    """The columns in a list of headers, or in one string with commas between them."""
    if isinstance(names, str):
        names = _split_names(table, names)
    columns = [table.column(name) for name in names]
    if not columns or len(set(columns)) < len(columns):
        raise InputError("Choose at least one column, and each only once.")
    return columns


def _split_names(table: Table, text: str) -> list[str]:
    """A header may hold commas itself, quoted or not, so the longest known one is taken."""
    if text.startswith('"') or ',"' in text:
        return next(csv.reader([" ".join(text.splitlines())]))
    pieces, names = text.split(","), []
    while pieces:
        longest = (n for n in range(min(len(pieces), 8), 1, -1) if table.find(",".join(pieces[:n])))
        size = next(longest, 1)
        names.append(",".join(pieces[:size]).strip())
        del pieces[:size]
    return list(filter(None, names))


def is_constant(values: Floats) -> bool:
    """Whether the values differ by rounding at most, as 0.3 and 0.1 + 0.2 do."""
    low, high = float(values.min()), float(values.max())
    return high - low <= 5e-16 * max(abs(low), abs(high))
