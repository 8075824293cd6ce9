"""Numeric columns that measure nothing: identifiers, row numbers, years, dates and labels."""

import re

import numpy as np

from kmeans_viz.data.arrays import Floats
from kmeans_viz.data.cells import UNIT
from kmeans_viz.data.column import Column

# Names are matched as lower-case words with one space between: "PlotID" is "plot id".
_THING = (
    "(sample|specimen|trial|run|test|case|design|item|part|serial|order|invoice|record|entry|row"
    "|line|subject|patient|customer|user|student|employee|account|phone|ticket|batch|lot|plot"
    "|site|station|node|element|sensor|product|model|experiment|observation|obs|participant)"
)
_COUNTER = "(number|num|nummer|index|idx|ix|key|#)"
_IDENTIFIER = re.compile(
    rf"(u?id|uuid|guid) .*|(.* )?(u?id|uuid|guid|identifier|no|nr|zip|zipcode|postcode|code|sku)"
    rf"( \d+)?|(.* )?{_THING} ?({_COUNTER}|id)|{_COUNTER}|serial|phone|seed|unnamed \d+|row ?names"
)
_MAYBE_IDENTIFIER = re.compile(rf"(.* )?({_THING}|{_COUNTER})|.*id|.*(番号|编号)")
_LABEL = re.compile(r"(cluster|label|class)( \d+)?|(cluster|class|true) label")
_YEAR = r"(year|yr|yyyy|jahr|baujahr|année|annee|año|ano|anno|vintage|season|built|年|年度)"
_ONLY_YEAR = re.compile(rf"(model |birth )?{_YEAR}")
_SOME_YEAR = re.compile(rf"(?!.*\bper\b)(.* )?{_YEAR}( .*)?")
_DATE = re.compile(r"(.* )?(date|datetime|timestamp|datum|fecha|日付)( .*)?")
_TIME = re.compile(r"(.* )?(time|ts|epoch|unix|utc|created|updated)( .*)?")
# Matched as written. Without brackets, a lone letter, "in" and "min" are seldom units.
_MEASURED = re.compile(
    rf".*( \({UNIT}\)|\[{UNIT}\]|[ _(](?!(.|in|min)\)?$){UNIT}\)?|[ _]of[ _]code)"
)
_CALENDAR = {"month": 12, "day": 31}


def not_a_measure(column: Column, values: Floats) -> str | None:
    """What `column` is, if its finite `values` and its name show that it is no measurement."""
    name = _words(column.name)
    low, high = float(values.min()), float(values.max())
    unix_time = any(0.6e9 * unit < low and high < 2.5e9 * unit for unit in (1, 1e3, 1e6, 1e9))
    if (_DATE.fullmatch(name) and low > 1900) or (_TIME.fullmatch(name) and unix_time):
        return "dates"
    if not (_whole(values[:100]) and _whole(values)):
        return "dates" if column.padded and _months(values) else None
    # A diameter "ID (mm)" is no identifier, nor a sweep of "angle_deg" a row number.
    if _MEASURED.fullmatch(column.name) and not _TIME.fullmatch(name):
        return None
    if _ONLY_YEAR.fullmatch(name) or (_SOME_YEAR.fullmatch(name) and low >= 1500 and high <= 2200):
        return "years"
    if (name in _CALENDAR and low >= 1 and high <= _CALENDAR[name]) or _packed_dates(values):
        return "dates"
    if _IDENTIFIER.fullmatch(name) or column.padded:
        return "identifiers"
    if _LABEL.fullmatch(name):
        return "group labels"
    n = len(values)
    # A run from 12 to 40 is a swept parameter; serial numbers start at 1001 or the like.
    if high - low == n - 1 and (n >= 5 if low in (0, 1) else n >= 10 and low >= 100):
        in_order = bool((np.diff(values) == 1).all())
        if in_order or (n >= 20 and low in (0, 1) and _distinct(values)):
            return "row numbers"
    if column.position == 0 and not column.header and low >= 0 and _distinct(values):
        return "row numbers"
    # A Reynolds number is spread far wider than there are rows; serial numbers lie close.
    close = high - low < 3 * n or bool(n >= 10 and (np.diff(values) > 0).all() and "id" in name)
    if _MAYBE_IDENTIFIER.fullmatch(name) and close and _distinct(values):
        return "identifiers"
    return None


def _words(name: str) -> str:
    parted = re.sub(r"(?<=[a-z])(?=[A-Z][A-Za-z])", " ", name)
    return " ".join(re.findall(r"[^\W_]+|#", parted.lower()))


def _whole(values: Floats) -> bool:
    return bool((values == np.rint(values)).all())


def _distinct(values: Floats) -> bool:
    return bool(np.diff(np.sort(values)).all())


def _months(values: Floats) -> bool:
    """Whether all are months of the form 01.2024."""
    month, year = np.divmod(np.rint(np.clip(values, 0, 13) * 10_000), 10_000)
    return bool(((month >= 1) & (month <= 12) & (year >= 1900) & (year <= 2100)).all())


def _packed_dates(values: Floats) -> bool:
    """Whether all are dates of the form 20240131."""
    if len(values) < 3 or values.min() < 19000101 or values.max() > 21001231:
        return False
    month, day = np.divmod(values % 10_000, 100)
    return bool(((month >= 1) & (month <= 12) & (day >= 1) & (day <= 31)).all())
