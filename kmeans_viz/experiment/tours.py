"""Guided tours. Their content is data, in tours.toml."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files


@dataclass(frozen=True)
class Stop:
    """`link` is the state that the page opens, and `then` names the actions that follow."""

    text: str
    task: str
    link: str
    then: tuple[str, ...] = ()


@dataclass(frozen=True)
class Tour:
    title: str
    stops: tuple[Stop, ...]


@dataclass(frozen=True)
class Visit:
    """Where the user is in a tour."""

    name: str
    index: int

    @property
    def tour(self) -> Tour:
        return tours()[self.name]

    @property
    def stop(self) -> Stop:
        return self.tour.stops[self.index]


@cache
def tours() -> dict[str, Tour]:
    content = tomllib.loads((files(__package__) / "tours.toml").read_text(encoding="utf-8"))
    return {
        name: Tour(
            tour["title"],
            tuple(Stop(**{**stop, "then": tuple(stop.get("then", ()))}) for stop in tour["stops"]),
        )
        for name, tour in content.items()
    }
