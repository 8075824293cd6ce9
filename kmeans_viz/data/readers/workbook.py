"""Excel and OpenDocument workbooks, through python-calamine."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain, islice

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from kmeans_viz.data.limits import check_shape, check_size
from kmeans_viz.data.readers.grid import HEAD_ROWS, grid_job, is_empty, squared
from kmeans_viz.data.readers.heading import find_heading
from kmeans_viz.data.table import BLOCK_CELLS, BLOCK_ROWS, Block, Table
from kmeans_viz.data.wording import shorten
from kmeans_viz.engine.errors import InputError
from kmeans_viz.engine.jobs import Job


class Workbook:
    """`sheets` names the worksheets, the visible ones first."""

    def __init__(self, content: bytes) -> None:
        with _reading():
            if content.startswith(b"PK"):
                with zipfile.ZipFile(io.BytesIO(content)) as archive:
                    check_size(sum(member.file_size for member in archive.infolist()))
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        found = [s for s in self._book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
        found.sort(key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
        self.sheets = [sheet.name for sheet in found]
        if not self.sheets:
            raise InputError("The workbook has no worksheet. Open one that holds a table.")

    def table_job(self, name: str) -> Job[Table]:
        with _reading():
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=False)
        check_shape(0, sheet.width)
        yield 0.0
        rows = sheet.iter_rows() if sheet.height else iter([])
        with _reading():
            head = list(islice((row for row in rows if not is_empty(row)), HEAD_ROWS))
        if not head:
            return Table([])
        heading = find_heading(head)
        headers = heading.header or [""] * heading.width
        data = chain(head[heading.first :], rows)
        size = max(BLOCK_ROWS, BLOCK_CELLS // len(headers))

        def blocks() -> Iterator[Block]:
            for start in range(0, sheet.height, size):
                with _reading():
                    cells, _ = squared(islice(data, size), headers)
                yield Block(cells, partial(list, cells), start / sheet.height)

        return (yield from grid_job(Table.under(headers), heading, blocks()))


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except (InputError, KeyboardInterrupt, SystemExit, MemoryError):
        raise
    except PasswordError:
        raise InputError("The workbook has a password. Save a copy without one.") from None
    # A panic in the Rust library is no `Exception`.
    except BaseException as error:
        raise InputError(
            f"The file is not a workbook that can be read ({shorten(str(error), 100)}). If it is"
            " cut short or damaged, save it again; if it is a zip archive, unpack it."
        ) from None
