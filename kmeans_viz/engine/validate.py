"""Checks of the arguments that public functions share."""

from collections.abc import Sequence
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import InputError


def as_table(values: ArrayLike, name: str) -> NDArray[Any]:
    """`values` as an (n, d) array of real numbers. A flat list is one column."""
    try:
        table = np.asarray(values)
        if table.dtype.kind == "O":
            table = table.astype(float)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(f"The {name} must be rows of numbers, all of one length.") from error
    if table.dtype.kind not in "biuf":
        raise InputError(f"The {name} must be real numbers, not {table.dtype}. Convert them.")
    if np.ma.is_masked(values):
        raise InputError(f"The {name} have masked values. Drop or fill those rows.")
    if table.ndim not in (1, 2):
        raise InputError(f"The {name} must have the shape (rows, columns), not {table.shape}.")
    if table.size == 0:
        lacking = "columns" if len(table) else "rows"
        raise InputError(f"The {name} have no {lacking}. Give at least one.")
    return table.reshape(len(table), -1)


def as_count(value: object, name: str, least: int = 1) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise InputError(f"{name} must be a whole number of at least {least}, not {value!r}.")
    return int(value)


def as_k(value: object, n: int) -> int:
    k = as_count(value, "k")
    if k > n:
        points = "is only 1 point" if n == 1 else f"are only {n} points"
        raise InputError(f"k is {k}, but there {points}. Choose a k of at most {n}.")
    return k


def as_choice(value: object, name: str, choices: Sequence[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise InputError(f"Unknown {name} {value!r}. Choose one of: {', '.join(choices)}.")
    return value
