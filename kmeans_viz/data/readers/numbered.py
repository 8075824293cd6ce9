"""Headers whose names are themselves numbers: 0, 1, 2, or years, or wavelengths."""

import re
from collections.abc import Sequence
from itertools import pairwise

from kmeans_viz.data.cells import Row, numbers_in


def is_numbered_header(row: Row, below: Sequence[Row]) -> bool:
    names, data = numbers_in(row), [numbers_in(other) for other in below]
    # pandas leaves the cell above its index empty.
    if row[0] == "" and len(names) == len(row) - 1 > 0 and {r[0] != "" for r in below} == {True}:
        if names == list(range(len(names))):
            return True
        if len(names) >= 5 and is_ascending(row) and not any(is_ascending(r[1:]) for r in below):
            return True
    whole = not any(isinstance(cell, str) and re.search(r"[.,]\d", cell) for cell in row)
    years = whole and _are_years(names)
    rising = (years or len(names) >= 3) and is_ascending(row)
    if rising and len(data) >= 4 and _far_above(names[0], data):
        return True
    if years and rising and _mostly_fractions(data, 0.8):
        return True
    if not whole or not _evenly_spaced(names):
        return False
    if len(names) >= 5 or (len(names) >= 3 and names[0] >= 1900):
        return not any(map(_evenly_spaced, data))
    if years and names[1] == names[0] + 1:
        return not any(map(_are_years, data))
    return names[:2] == [0, 1] and _mostly_fractions(data, 0.5)


def is_ascending(row: Row) -> bool:
    return all(a < b for a, b in pairwise(numbers_in(row)))


def _mostly_fractions(data: list[list[float]], share: float) -> bool:
    numbers = [number for row in data for number in row]
    return len(data) >= 5 and sum(not n.is_integer() for n in numbers) > share * len(numbers)


def _are_years(numbers: list[float]) -> bool:
    return bool(numbers) and all(n.is_integer() and 1950 <= n <= 2100 for n in numbers)


def _evenly_spaced(numbers: list[float]) -> bool:
    steps = {b - a for a, b in pairwise(numbers)}
    return len(steps) == 1 and min(steps) > 0 and all(n.is_integer() for n in numbers)


def _far_above(number: float, data: list[list[float]]) -> bool:
    values = [value for numbers in data for value in numbers]
    return bool(values) and number - max(values) > 10 * (max(values) - min(values)) > 0
