"""Arrays, .npy files, and pandas or Polars frames, without importing either library."""

import io
import math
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
    """The array in a .npy file. Its header is not trusted with an allocation."""
    stream = io.BytesIO(content)
    try:
        old = npy.read_magic(stream) == (1, 0)
        read_header = npy.read_array_header_1_0 if old else npy.read_array_header_2_0
        shape, fortran, dtype = read_header(stream)
        if dtype.hasobject:
            raise ValueError("it holds pickled objects, which could run code")
        flat = np.frombuffer(content, dtype, math.prod(shape), stream.tell())
        return flat.reshape(shape, order="F" if fortran else "C")
    # NumPy parses the header as Python source, which fails in many ways.
    except Exception as error:
        raise InputError(
            f"The .npy file is cut short or cannot be read ({shorten(str(error), 100)})."
            " Save a plain numeric array with numpy.save."
        ) from None


def frame_job(frame: Any) -> Job[Table]:
    """The table in a data frame, a series, a dict of columns, or anything that makes an array."""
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
    else:
        pairs = _array_columns(frame)
    columns = []
    for _, values in pairs:
        columns.append(_cells(values))
        yield 0.0
    if len({len(column) for column in columns}) > 1:
        raise InputError("The columns differ in length. Give each the same number of values.")
    return (yield from column_table_job([_header(name) for name, _ in pairs], columns))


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
            f"Cannot cluster {found}. Give a path, an (n, d) array, a data frame or an Optuna study."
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
