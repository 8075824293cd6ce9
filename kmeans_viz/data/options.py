"""The data options, and the values that a file offers for each."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any

from kmeans_viz.data.wording import listing
from kmeans_viz.engine.errors import InputError

SCALES = ("standard", "range", "none")
SPACES = ("objectives", "variables", "combined")
TRIALS = ("feasible", "all", "pareto")
DECIMALS = ("point", "comma")
# The code pages of Windows, in the order that settles a tie between them.
ENCODINGS = {
    "western": "cp1252", "simplified-chinese": "gbk", "cyrillic": "cp1251",
    "central-european": "cp1250", "japanese": "cp932", "korean": "cp949", "greek": "cp1253",
    "traditional-chinese": "cp950", "turkish": "cp1254", "baltic": "cp1257", "hebrew": "cp1255",
    "arabic": "cp1256", "thai": "cp874", "vietnamese": "cp1258",
}  # fmt: skip


@dataclass(frozen=True)
class Options:
    """How a file becomes points. None leaves a choice to the defaults.

    `columns` is a sequence of headers, or one string of them with commas between; so is `log`, the
    columns to cluster on a log scale. `missing` is a number or word that marks a gap, or "none".
    `decimal` settles numbers such as 1,234. `encoding` is the code page of a text file that is not
    Unicode: one of `ENCODINGS`, or Python's name for it.
    """

    columns: Sequence[str] | None = None
    truth: str | None = None
    scale: str | None = None
    missing: float | str | None = None
    sheet: str | None = None
    study: str | None = None
    space: str | None = None
    trials: str | None = None
    decimal: str | None = None
    log: Sequence[str] | None = None
    encoding: str | None = None

    @classmethod
    def from_keywords(cls, options: Mapping[str, Any]) -> "Options":
        """`Options(**options)`, with our error for a name that is not one."""
        known = [option.name for option in fields(cls)]
        if unknown := [name for name in options if name not in known]:
            raise InputError(
                f"Unknown option {listing(unknown)}. The options are {listing(known)}."
            )
        return cls(**options)

    def __post_init__(self) -> None:
        offered = {"scale": SCALES, "space": SPACES, "trials": TRIALS, "decimal": DECIMALS}
        for option, values in offered.items():
            value = getattr(self, option)
            if value is not None and value not in values:
                raise InputError(f"Unknown {option} {value!r}. Use one of: {', '.join(values)}.")
        if self.encoding is not None and not _is_encoding(self.encoding):
            raise InputError(
                f"Unknown encoding {self.encoding!r}. Use a name such as cp850, or one of:"
                f" {', '.join(sorted(ENCODINGS))}."
            )
        for option in ("columns", "log"):
            names = getattr(self, option)
            if isinstance(names, Iterable) and not isinstance(names, str):
                object.__setattr__(self, option, tuple(map(str, names)))
            elif not isinstance(names, str | None):
                raise InputError(f"{option} must be a list of column names, not {names!r}.")


def _is_encoding(name: str) -> bool:
    try:
        return name in ENCODINGS or bool("a".encode(name))
    except (LookupError, TypeError, ValueError):
        return False


@dataclass(frozen=True)
class Choice:
    """The values on offer for one option, and the one in force (None: automatic, or not set)."""

    offered: tuple[str, ...]
    chosen: str | None


@dataclass(frozen=True)
class Choices:
    """What a file offers for each of `Options`. An option that does not apply is None."""

    columns: tuple[str, ...] = ()
    chosen_columns: tuple[str, ...] = ()
    truth: Choice | None = None
    scale: Choice | None = None
    missing: Choice | None = None
    sheet: Choice | None = None
    study: Choice | None = None
    space: Choice | None = None
    trials: Choice | None = None
    decimal: Choice | None = None
    encoding: Choice | None = None
