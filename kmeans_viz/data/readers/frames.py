"""Arrays, .npy files, and pandas or Polars frames, without importing either library."""

import io
from typing import Any

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from kmeans_viz.data.cells import Cell
from kmeans_viz.data.limits import check_shape
from kmeans_viz.data.table import Table, column_table_job
from kmeans_viz.data.wording import shorten
from kmeans_viz.engine.errors import InputError
from kmeans_viz.engine.jobs import Job


def read_npy(content: bytes) -> NDArray[Any]:
    try:
        return npy.read_array(io.BytesIO(content), allow_pickle=False, max_header_size=200_000)
    # NumPy parses the header as Python source, which fails in many ways.
    except Exception as error:
        raise InputError(
            f"The .npy file is cut short or cannot be read ({shorten(str(error), 100)})."
            " Save a plain numeric array: pickled objects could run code, and are never read."
        ) from None


def frame_job(frame: Any) -> Job[Table]:
    """The table in a data frame, a series, dicts of columns or rows, or an array."""
    if hasattr(frame, "to_frame") and not hasattr(frame, "columns"):
        frame = frame.to_frame()
    if hasattr(frame, "iloc"):
        check_shape(*frame.shape)
        # A named index, as after set_index or groupby, belongs to the user's rows.
        if any(frame.index.names):
            frame = frame.reset_index(allow_duplicates=True)
        pairs = list(frame.items())
    elif hasattr(frame, "get_columns"):
        check_shape(*frame.shape)
        pairs = [(series.name, series) for series in frame.get_columns()]
    elif isinstance(frame, dict):
        pairs = list(frame.items())
    elif isinstance(frame, list) and frame and all(isinstance(row, dict) for row in frame):
        names = dict.fromkeys(name for row in frame for name in row)
        check_shape(len(frame), len(names))
        pairs = [(name, [row.get(name) for row in frame]) for name in names]
    else:
        pairs = _array_columns(frame)
    columns = []
    for _, values in pairs:
        columns.append(_cells(values))
        yield 0.0
    if len({len(column) for column in columns}) > 1:
        raise InputError("The columns differ in length. Give each the same number of values.")
    table = yield from column_table_job([_header(name) for name, _ in pairs], columns)
    for column in table.columns:
        column.categorical = str(getattr(pairs[column.position][1], "dtype", "")) == "category"
    return table


def _array(values: Any) -> NDArray[Any]:
    try:
        array: NDArray[Any] = np.asanyarray(values)
    except (ValueError, TypeError):
        raise InputError(
            "The rows differ in length. Give each the same number of values."
        ) from None
    if array.ndim not in (1, 2):
        found = f"an array of shape {array.shape}" if array.ndim else type(values).__name__
        raise InputError(
            f"Cannot cluster {found}. Give a path, an (n, d) array, a data frame or a study."
        )
    return array if np.ma.isMaskedArray(array) else np.asarray(array)


def _array_columns(values: Any) -> list[tuple[Any, Any]]:
    array = _array(values)
    if array.dtype.names:
        return [(name, array[name]) for name in array.dtype.names]
    array = array[:, None] if array.ndim == 1 else array
    check_shape(*array.shape)
    return [(f"column_{j + 1}", array[:, j]) for j in range(array.shape[1])]


def _cells(values: Any) -> list[Cell] | NDArray[Any]:
    """A copy of one column, so that the user's later edits leave the table as it was."""
    array = _array(values)
    if array.ndim == 1 and array.dtype.kind in "iuf" and not np.ma.is_masked(array):
        return np.array(array)
    if hasattr(values, "to_list"):
        return list(values.to_list())
    return list(array.astype(str) if array.dtype.kind in "mM" else array.tolist())


def _header(name: object) -> str:
    levels = name if isinstance(name, tuple) else (name,)
    return "_".join(filter(None, map(str, levels))).strip()
