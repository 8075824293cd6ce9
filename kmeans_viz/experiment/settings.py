"""What the user can set, and the values that each setting accepts."""

import math
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any, TypeVar

from kmeans_viz.data.generate import LIMITS, PRESETS
from kmeans_viz.data.wording import shorten
from kmeans_viz.engine.errors import InputError
from kmeans_viz.engine.seeding import DETERMINISTIC_SEED, INITS, default_seed

MAX_K = 50
MAX_SEED = 2**53 - 1  # The largest whole number that a browser holds exactly.
PLACED = "placed"


@dataclass(frozen=True)
class Recipe:
    """How to generate data."""

    preset: str
    n: int
    blobs: int
    spread: float
    noise: float
    data_seed: int = 0

    @classmethod
    def of(cls, preset: str) -> "Recipe":
        own = PRESETS[checked("preset", preset)]
        return cls(preset, own.n, own.blobs, own.spread, own.noise)


@dataclass(frozen=True)
class Algorithm:
    """How a run starts and goes on."""

    k: int = 5
    init: str = "k-means++"
    update: str = "mean"
    seed: int | None = None
    deterministic: bool = False
    watch: bool = False
    placed: tuple[tuple[float, ...], ...] = ()

    @property
    def seeding(self) -> str:
        """The kind of start for a run that cannot use centroids placed by hand."""
        return Algorithm.init if self.init == PLACED else self.init

    def seed_for(self, n: int) -> int:
        if self.deterministic:
            return DETERMINISTIC_SEED
        return default_seed(n, self.k) if self.seed is None else self.seed


@dataclass(frozen=True)
class Display:
    """What is shown. None of it changes a result."""

    spheres: bool = True
    trails: bool = True
    boundaries: bool = False
    truth: bool = False
    table: bool = False
    speed: float = 1.0


RANGES: dict[str, tuple[float, float]] = {
    **LIMITS,
    "k": (1, MAX_K),
    "seed": (0, MAX_SEED),
    "data_seed": (0, MAX_SEED),
    "speed": (0.25, 8),
}
FRACTIONAL = {"spread", "noise", "speed"}
CHOICES = {"preset": (*PRESETS,), "init": (*INITS, PLACED), "update": ("mean", "folded")}
SWITCHES = {"deterministic", "watch", "spheres", "trails", "boundaries", "truth", "table"}

Settings = TypeVar("Settings", Recipe, Algorithm, Display)


def changed(settings: Settings, values: dict[str, Any]) -> Settings:
    """A copy of `settings` with `values`, each of them checked."""
    return replace(settings, **{name: checked(name, value) for name, value in values.items()})


def checked(name: str, value: Any) -> Any:
    """`value` in the type of the setting `name`, or an error that says what it accepts."""
    if name in CHOICES:
        if value in CHOICES[name]:
            return value
        accepted = "one of " + ", ".join(CHOICES[name])
    elif name in SWITCHES:
        if value in (0, 1):
            return bool(value)
        accepted = "0 or 1"
    else:
        low, high = RANGES[name]
        if isinstance(value, Real) and low <= float(value) <= high:
            if name in FRACTIONAL:
                return float(value)
            if value == math.floor(value):
                return math.floor(value)
        kind = "number" if name in FRACTIONAL else "whole number"
        accepted = f"a {kind} from {low:,} to {high:,}"
    raise InputError(f"{name} must be {accepted}, not “{shorten(str(value), 24)}”.")
