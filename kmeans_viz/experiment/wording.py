"""Numbers as the page writes them."""

import math

from kmeans_viz.data.wording import count, listing

UNDEFINED = "–"


def figure(value: float, digits: int = 4) -> str:
    """`value` to `digits` significant figures, as text that also parses as a number."""
    if math.isnan(value):
        return UNDEFINED
    if value == 0:
        return "0"
    magnitude = math.floor(math.log10(abs(value))) if math.isfinite(value) else math.inf
    if -4 <= magnitude < 7:
        return f"{value:.{max(digits - 1 - magnitude, 0)}f}"
    return f"{value:.{digits - 1}e}".replace("e+0", "e").replace("e+", "e").replace("e-0", "e-")


def score(value: float) -> str:
    """A score between −1 and 1."""
    return UNDEFINED if math.isnan(value) else f"{value:z.3f}"


def percent(fraction: float) -> str:
    if fraction < 0.00005:
        return "less than 0.01%"
    return f"{100 * fraction:.{0 if fraction >= 0.1 else 1 if fraction >= 0.001 else 2}f}%"


def listed(numbers: list[int] | tuple[int, ...], noun: str) -> str:
    """Such as “Centroid 2” or “Centroids 2, 3 and 5”. Long lists become a count."""
    if len(numbers) == 1:
        return f"{noun.capitalize()} {numbers[0]}"
    if len(numbers) > 4:
        return count(len(numbers), noun)
    return f"{noun.capitalize()}s {listing(numbers)}"
