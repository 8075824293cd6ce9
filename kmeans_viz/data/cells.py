"""One cell: whether it is a gap, a number or text, and how its number is spelled."""

import math
import re
from collections.abc import Sequence
from numbers import Number
from typing import Any, NamedTuple, TypeAlias

# Text from a delimited file, or any value from a workbook, a frame or a study.
Cell: TypeAlias = Any
Row: TypeAlias = Sequence[Cell]

_GAP_WORDS = (
    "", "-", "--", "---", "–", "—", "−", ".", "..", "...", "…", "?", "*", "NA", "N/A", "N.A.",
    "<NA>", "NaN", "-NaN", "NaT", "null", "(null)", "None", "nil", "missing", "(blank)", "ND",
    "N.D.", "k.A.", "\\N", "inf", "+inf", "-inf", "Infinity", "-Infinity", "∞", "-∞",
    "#N/A", "#NA", "#NV", "#DIV/0!", "#VALUE!", "#NUM!", "#REF!", "#NAME?", "#NULL!",
    "1.#IND", "-1.#IND", "1.#QNAN", "-1.#QNAN", "1.#INF", "-1.#INF",
)  # fmt: skip
GAPS = frozenset(form for word in _GAP_WORDS for form in (word, word.lower(), word.upper()))

_MINUS = "-−–‐‑‒－"
_SIGN = f"[{_MINUS}+]"
_CURRENCY = "[$€£¥₹₩]"
_SPACE = "[ \u00a0\u202f\u2009]"
UNIT = (
    r"(?:[%°$€£¥₹₩]|°[CF]|deg|rad|min|h|ft|in|lb|psi|bar|ppm|rpm"
    r"|[nµμumckMG]?(?:m|g|s|N|Pa|J|W|Wh|V|A|K|Hz|L|l|mol)[23²³]?(?:/[^\W\d_]{1,3}[23²³]?)?)"
)
# 12A and 3K are as likely a seat and a rounded count, so a lone letter needs a space before it.
_SUFFIX = rf"(?:{_SPACE}|(?![A-Za-z]\b)){UNIT}"
_THOUSANDS = {".": r"(?:,\d\d)*(?:,\d{3})+", ",": r"(?:\.\d{3})+"}
_FRACTION = {".": r"\.\d*", ",": r",\d+"}
_NUMERALS = {
    mark: re.compile(
        rf"(?P<bracket>\()?(?P<sign>{_SIGN})?(?P<before>{_CURRENCY}{_SPACE}?)?"
        rf"(?(sign)|(?P<inner>{_SIGN})?)(?=[.,]?\d)"
        rf"(?P<whole>\d*+|[1-9]\d{{0,2}}(?:{_THOUSANDS[mark]}|(?:(?:{_SPACE}|['’])\d{{3}})+))"
        rf"(?P<fraction>{_FRACTION[mark]})?(?P<power>(?:[eE]{_SIGN}?|[dD]{_SIGN})\d+)?"
        rf"(?P<after>{_SUFFIX})?(?(bracket)\)|(?(sign)|(?P<trailing>-)?))"
    )
    for mark in ".,"
}
_PLAIN_DIGITS = str.maketrans(
    {**dict.fromkeys(".,'’ \u00a0\u202f\u2009"), **dict.fromkeys(_MINUS, "-"), "d": "e", "D": "E"}
)
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
# Finds every line that holds a number, and few that do not: a quick way to dismiss text.
MAYBE_NUMBER = re.compile(
    rf"\n[{_MINUS}+($€£¥₹₩ \t\u00a0\u202f\u2009]*+[\d.,．，'’ \u00a0\u202f\u2009]++"
    rf"(?:[eEdD]{_SIGN}?\d++)?(?:{UNIT})??[-%$€£¥₹₩) \t\u00a0\u202f\u2009]*+(?=\n)"
)
# Lines that each hold nothing, a word such as NA, or a number with no more than marks to change.
_GROUPERS = {".": ",' \u00a0\u202f", ",": ".' \u00a0\u202f"}
_REGULAR = {
    mark: re.compile(
        rf"(?:(?:-?+(?:[1-9]\d{{0,2}}+(?:[{groupers}]\d{{3}})++|\d++)(?:[{mark}]\d++)?+"
        r"(?:[eE][-+]?+\d++)?+|[A-Za-z/?#]*+)\n)*+"
    )
    for mark, groupers in _GROUPERS.items()
}


class Reading(NamedTuple):
    """A cell's number, and what it says about the decimal mark.

    `proves` is the only decimal mark under which it is a number, or "". `doubts` is a mark that
    could be either kind, as in 1,234, or ""; `value` then takes it for the decimal mark.
    """

    value: float
    proves: str = ""
    doubts: str = ""
    unit: str = ""


def read_number(text: str) -> Reading | None:
    """The number that `text` spells with a decimal point or a decimal comma, if it does."""
    text = narrowed(text)
    point = _NUMERALS["."].fullmatch(text)
    if "." not in text and "," not in text:
        return _reading(point) if point else None
    comma = _NUMERALS[","].fullmatch(text)
    if point and comma:
        mark, decimal = (".", point) if point["fraction"] else (",", comma)
        # Nobody groups the thousands of a number that has an exponent.
        return _reading(decimal, mark) if decimal["power"] else _reading(decimal, doubts=mark)
    match = point or comma
    return _reading(match, "." if point else ",") if match else None


def _reading(match: re.Match[str], proves: str = "", doubts: str = "") -> Reading:
    unit = (match["before"] or match["after"] or "").strip()
    return Reading(float(_digits(match)), proves, doubts, unit)


def with_decimal_point(text: str, mark: str) -> str | None:
    """The number in `text` respelled with a decimal point and no thousands marks, if it is one.

    `mark` is the decimal mark of its column, and decides where either would fit.
    """
    text, other = narrowed(text), "," if mark == "." else "."
    match = _NUMERALS[mark].fullmatch(text) or _NUMERALS[other].fullmatch(text)
    if match is None:
        return None
    digits = _digits(match)
    sign = digits[0] if digits[0] in "+-" else ""
    return f"{sign}{match['before'] or ''}{digits[len(sign) :]}{match['after'] or ''}"


def lines_with_decimal_point(lines: str, mark: str) -> str | None:
    """`with_decimal_point` for many cells at once, one to a line; None unless all are regular."""
    if not _REGULAR[mark].fullmatch(lines):
        return None
    for grouper in _GROUPERS[mark]:
        lines = lines.replace(grouper, "")
    return lines.replace(mark, ".")


def narrowed(text: str) -> str:
    """`text` without the full-width forms that East Asian keyboards type."""
    return text if text.isascii() else text.translate(_NARROW)


def _digits(match: re.Match[str]) -> str:
    bracket, sign, _, inner, whole, fraction, power, _, trailing = match.groups("")
    sign = "-" if bracket or trailing else sign or inner
    if not (fraction or power):
        return (sign + whole).translate(_PLAIN_DIGITS)
    fraction = fraction and "." + fraction[1:]
    return (sign + whole).translate(_PLAIN_DIGITS) + fraction + power.translate(_PLAIN_DIGITS)


def is_typed_number(cell: Cell) -> bool:
    """Whether the cell holds a number as such, with no spelling to read."""
    return isinstance(cell, Number) and not isinstance(cell, bool | complex)


def number_in(cell: Cell) -> float | None:
    """The cell's number, taking a doubtful mark for the decimal one."""
    reading = read_number(text_of(cell).strip())
    return None if reading is None else reading.value


def numbers_in(row: Row) -> list[float]:
    return [number for cell in row if (number := number_in(cell)) is not None]


def is_word(cell: Cell) -> bool:
    return not is_gap(cell) and number_in(cell) is None


def is_gap(cell: Cell) -> bool:
    return text_of(cell).strip().lower() in GAPS


def text_of(cell: Cell) -> str:
    """The cell as a table would show it."""
    if isinstance(cell, str):
        return cell
    if isinstance(cell, float):
        return "" if math.isnan(cell) else float.__repr__(cell).removesuffix(".0")
    return "" if cell is None else str(cell)
