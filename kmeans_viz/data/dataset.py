"""Points ready to cluster, with their way back to the rows and units that they came from."""

from dataclasses import dataclass, field
from typing import Any

from numpy.typing import NDArray

from kmeans_viz.data.arrays import Floats, Ints
from kmeans_viz.data.units import Units
from kmeans_viz.data.wording import figure


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """`points` (n, d) as clustered, under d `columns`.

    `truth` (n,) holds each point's true group, if known. `truth_codes` (n,) numbers those groups
    from 0, with −1 for noise. `notes` say what was left out or transformed, and why.
    """

    points: Floats
    columns: list[str]
    name: str
    units: Units
    truth: NDArray[Any] | None = None
    truth_codes: Ints | None = None
    notes: list[str] = field(default_factory=list)
    origin: Any = None

    def __repr__(self) -> str:
        return f"<Dataset {self.name!r}: {len(self.points):,} points in {self.columns}>"

    @property
    def generated(self) -> bool:
        return self.origin is None

    @property
    def noun(self) -> str:
        """What one point is to the user: a point, a row or a trial."""
        return "point"

    @property
    def rows(self) -> int:
        """Data rows or trials in the file, used or not."""
        return len(self.points)

    def to_units(self, centroids: Floats) -> Floats:
        """(k, d) centroids in the file's own units."""
        return self.units.restore(centroids)

    def describe_row(self, index: int) -> tuple[str, list[tuple[str, str]]]:
        """A title and (name, text) pairs for the point at `index`."""
        values = map(figure, self.points[index])
        return f"Point {index + 1:,}", list(zip(self.columns, values, strict=True))
