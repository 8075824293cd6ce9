"""Small pieces of the sentences that notes, messages and reports are made of."""

from collections.abc import Sequence


def count(number: int, noun: str) -> str:
    """'1 row', '1,200 rows'."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def shorten(text: str, limit: int = 60) -> str:
    """`text` on one line of at most `limit` characters, none of which can steer a terminal."""
    line = "".join(c if c.isprintable() else " " for c in text[: limit + 1])
    return line if len(line) <= limit else line[: limit - 1] + "…"


def listing(names: Sequence[object], limit: int = 12) -> str:
    """'a, b and c', or 'a, b and 7 more' past `limit` names."""
    shown = [shorten(str(name)) for name in names[:limit]]
    if len(names) > limit:
        shown.append(f"{len(names) - limit:,} more")
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def quantity(value: float, resolution: float = 0.0) -> str:
    """`value` to four figures, or as many more as it takes to show a step of `resolution`."""
    digits = 4
    while digits < 15 and abs(value) > resolution * 10 ** (digits - 1) > 0:
        digits += 1
    if 10 ** (digits - 1) <= abs(value) < 1e15:
        return f"{value:,.0f}"
    return f"{value + 0.0:,.{digits}g}"
