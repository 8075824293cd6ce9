"""The largest input that is read."""

from kmeans_viz.engine.errors import InputError

MAX_BYTES = 200_000_000
MAX_ROWS = 5_000_000
MAX_COLUMNS = 1_000


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(
            f"The data is larger than the limit of {MAX_BYTES // 10**6} MB, counted after"
            " decompression. Save fewer rows or columns."
        )


def check_shape(rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        raise InputError(f"The table has more than {MAX_ROWS:,} rows, the limit. Use a sample.")
    if columns > MAX_COLUMNS:
        raise InputError(
            f"The table has more than {MAX_COLUMNS:,} columns, the limit. Save only those to"
            " cluster."
        )
