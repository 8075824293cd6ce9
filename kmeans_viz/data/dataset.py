"""Points ready to cluster, with their way back to the rows and units that they came from."""

from dataclasses import dataclass, field
from typing import Any

from numpy.typing import NDArray

from kmeans_viz.data.arrays import Floats, Ints
from kmeans_viz.data.cells import text_of
from kmeans_viz.data.column import Column
from kmeans_viz.data.table import Table
from kmeans_viz.data.trials import Trials
from kmeans_viz.data.units import Units
from kmeans_viz.data.wording import count, listing, quantity, shorten

# A tooltip shows this many of the clustered columns, and this many of the others.
_CLUSTERED_FIELDS, _OTHER_FIELDS = 12, 6


@dataclass(frozen=True, eq=False)
class Origin:
    """Point i is row `used[i]` of `table`, in its `columns`. `marks` are the decimal marks."""

    table: Table
    used: Ints
    columns: list[Column]
    marks: dict[Column, str | None]
    truth: Column | None
    trials: Trials | None


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """`points` (n, d) as clustered, under d `columns`.

    `truth` (n,) holds each point's true group, if known. `truth_codes` (n,) numbers those groups
    from 0, with −1 for noise or a gap. `notes` say what was left out or transformed, and why.
    """

    points: Floats
    columns: list[str]
    name: str
    units: Units
    truth: NDArray[Any] | None = None
    truth_codes: Ints | None = None
    notes: list[str] = field(default_factory=list)
    origin: Origin | None = None

    def __repr__(self) -> str:
        size = count(len(self.points), self.noun)
        return f"<Dataset {self.name!r}: {size} in {listing(self.columns)}>"

    @property
    def generated(self) -> bool:
        return self.origin is None

    @property
    def noun(self) -> str:
        """What one point is to the user: a point, a row or a trial."""
        return "point" if self.origin is None else "trial" if self.origin.trials else "row"

    @property
    def rows(self) -> int:
        """Data rows or trials in the file, used or not."""
        return len(self.points) if self.origin is None else self.origin.table.rows

    def to_units(self, centroids: Floats) -> Floats:
        """(k, d) centroids in the file's own units."""
        return self.units.restore(centroids)

    def row_title(self, index: int) -> str:
        """'Trial 7' by the study's own number, or 'Row 8' counting data rows from 1."""
        if self.origin is None:
            return f"Point {index + 1:,}"
        row, trials = int(self.origin.used[index]), self.origin.trials
        if trials and (numbers := trials.own_numbers) is not None:
            return f"Trial {numbers[row]:.0f}"
        return f"Row {row + 1:,}"

    def describe_row(self, index: int) -> tuple[str, list[tuple[str, str]]]:
        """A title and (name, text) pairs for the point at `index`, few enough for a tooltip."""
        origin = self.origin
        if origin is None:
            values = map(quantity, self.points[index])
            return self.row_title(index), list(zip(self.columns, values, strict=True))
        row = origin.table.row(int(origin.used[index]))
        texts = {
            column: shorten(f"{cell:.10g}" if isinstance(cell, float) else text_of(cell).strip())
            for column, cell in zip(origin.table.columns, row, strict=True)
            if text_of(cell).strip()
        }
        clustered, numbers = set(origin.columns), origin.trials and origin.trials.numbers
        others = [column for column in texts if column not in clustered and column is not numbers]
        shown = {*origin.columns[:_CLUSTERED_FIELDS], *others[:_OTHER_FIELDS], origin.truth}
        fields = [(shorten(c.name), text) for c, text in texts.items() if c in shown]
        if hidden := len((clustered | set(others)) - shown):
            fields.append(("…", count(hidden, "more column")))
        return self.row_title(index), fields
