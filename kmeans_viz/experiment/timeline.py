"""The history of a run. It stores centroids, from which the labels follow."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from kmeans_viz.engine.arrays import Floats
from kmeans_viz.engine.lloyd import State

# Edits put centroids where Lloyd's algorithm would not. The settled ones then converge unseen.
OPEN_EDITS = ("drag", "add", "remove", "jump")
SETTLED_EDITS = ("best", "fit", "escaped")
EDITS = OPEN_EDITS + SETTLED_EDITS

Kind = Literal[
    "seed", "place", "start", "assign", "update",
    "drag", "add", "remove", "jump", "best", "fit", "escaped",
]  # fmt: skip


@dataclass(frozen=True, eq=False)
class Edit:
    """Put the centroids here. `marked` are the numbers of those that it concerns."""

    kind: Kind
    centroids: Floats
    marked: tuple[int, ...] = ()


@dataclass(frozen=True, eq=False)
class Entry:
    """One moment of a run. `state` is None while the start is still incomplete."""

    kind: Kind
    centroids: Floats
    state: State | None = None
    edit: Edit | None = None

    @property
    def finished(self) -> bool:
        return self.state is not None and self.state.finished

    @property
    def inertia(self) -> float:
        return float("nan") if self.state is None else self.state.inertia

    @property
    def assigned_to(self) -> Floats | None:
        return None if self.state is None else self.state.assigned_to


class Timeline:
    def __init__(self, entries: list[Entry]) -> None:
        self.entries = entries
        self.position = 0

    @property
    def current(self) -> Entry:
        return self.entries[self.position]

    @property
    def past(self) -> list[Entry]:
        """The entries up to the current one, which is included."""
        return self.entries[: self.position + 1]

    @property
    def last_position(self) -> int:
        return len(self.entries) - 1

    def record(self, entry: Entry) -> None:
        """Go on with `entry`, in place of whatever followed the current one."""
        self.forget_future()
        self.entries.append(entry)
        self.position += 1

    def forget_future(self) -> None:
        del self.entries[self.position + 1 :]

    def trails(self) -> Floats:
        """(m, k, d): where the present centroids have been, oldest first."""
        stops: list[Floats] = []
        for entry in reversed(self.past):
            if entry.kind != "assign":
                stops.append(entry.centroids)
            # Before these, the centroids were other ones under the same numbers.
            if entry.kind in ("start", "seed", "add", "remove", "best", "fit"):
                break
        return np.array(stops[::-1])
