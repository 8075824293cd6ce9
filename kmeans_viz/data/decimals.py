"""Whether the mark in a number such as 1,234 is a decimal mark or a thousands mark."""

from kmeans_viz.data.column import Column
from kmeans_viz.data.table import Table
from kmeans_viz.data.wording import shorten
from kmeans_viz.engine.errors import InputError

MARKS = {"point": ".", "comma": ","}


def decimal_marks(table: Table, decimal: str | None) -> dict[Column, str | None]:
    """Each column's decimal mark, or None where nothing settles it.

    The column's own cells decide, then the `decimal` option, then the other columns, and last
    the custom that goes with the file's separator.
    """
    elsewhere = _proven(table)

    def mark(column: Column) -> str | None:
        if len(column.proven) == 1:
            return min(column.proven)
        if not column.doubted:
            return "."
        if decimal:
            return MARKS[decimal]
        if len(elsewhere) == 1:
            return min(elsewhere)
        customary = "," if table.separator == ";" else "."
        if table.separator == ",":
            return customary
        grouped = bool(table.separator) and column.looks_grouped
        return customary if column.doubted == {customary} and not grouped else None

    return {column: mark(column) for column in table.columns}


def open_columns(table: Table) -> list[Column]:
    """The numeric columns whose decimal mark no cell of the file proves."""
    if len(_proven(table)) == 1:
        return []
    return [c for c in table.columns if c.numeric and c.doubted and len(c.proven) != 1]


def two_readings(column: Column) -> InputError:
    mark = max(column.doubted)
    return InputError(
        f"Numbers in {shorten(column.name)!r} fit two readings: 1{mark}234 is either a little over"
        " one (a decimal mark) or 1234 (a thousands mark). Say which mark is the decimal one,"
        " with --decimal point or --decimal comma."
    )


def _proven(table: Table) -> set[str]:
    return {mark for column in table.columns if column.numeric for mark in column.proven}
