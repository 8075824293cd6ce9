"""Round values to mark along an axis."""

import math

from kmeans_viz.data.wording import quantity


def linear_ticks(low: float, high: float, most: int = 5) -> list[tuple[float, str]]:
    """At most `most` multiples of 1, 2 or 5 between `low` and `high`, each with its text."""
    if not (high - low) / most > max(1e-300, abs(low) * 1e-15):
        return [(low, quantity(low))]
    power = math.floor(math.log10((high - low) / most))
    for step in (factor * 10.0**power for factor in (1, 2, 5, 10, 20)):
        first, last = math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9)
        if last - first < most:
            break
    return [(index * step, quantity(index * step, step)) for index in range(first, last + 1)]


def log_ticks(low: float, high: float, most: int = 5) -> list[tuple[float, str]]:
    """Ticks for an axis of log10 values from `low` to `high`, with texts in the plain units."""
    powers = range(math.ceil(low), math.floor(high) + 1)
    if len(powers) >= 2:
        stride = math.ceil(len(powers) / most)
        return [(power, quantity(10.0**power)) for power in powers[::stride]]
    return [(math.log10(value), text) for value, text in linear_ticks(10**low, 10**high, most)]
