"""The known groups in a column, against which clusters are scored."""

import unicodedata
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kmeans_viz.data.arrays import Ints
from kmeans_viz.data.column import Column
from kmeans_viz.data.table import BLOCK_CELLS, Table
from kmeans_viz.data.wording import count, shorten
from kmeans_viz.engine.jobs import Job, blocks, within


def truth_job(
    table: Table, column: Column, mark: str | None, used: Ints, notes: list[str]
) -> Job[tuple[NDArray[Any], Ints]]:
    """The group of each `used` row as the file has it, and as a code that is −1 for a gap."""
    if column.words or column.padded:
        truth, codes = yield from _named_groups_job(table, column, used)
    else:
        values = column.values(mark)[used]
        known = ~np.isnan(values)
        groups = np.unique(values[known])
        yield 0.5
        codes = np.where(known, np.searchsorted(groups, values), -1)
        whole = (groups == np.rint(groups)).all() and (np.abs(groups) < 2**53).all()
        # NaN equals nothing, so with gaps the codes stand in for the numbers.
        truth = values.astype(np.int64 if whole else np.float64) if known.all() else codes
    if gaps := int((codes < 0).sum()):
        notes.append(f"Scored {count(gaps, 'row')} with no {shorten(column.name)} as one group.")
    return truth, codes


def _named_groups_job(table: Table, column: Column, used: Ints) -> Job[tuple[NDArray[Any], Ints]]:
    texts = yield from within(table.texts_job(column), 0, 0.7)
    # Only an empty cell is a gap here: "None" and "NA" can be the names of real groups.
    names = {"": -1}
    codes = np.empty(len(texts), dtype=np.intp)
    for block in blocks(len(texts), 1, BLOCK_CELLS):
        code_of = {
            text: names.setdefault(unicodedata.normalize("NFC", text.strip()), len(names) - 1)
            for text in dict.fromkeys(texts[block])
        }
        codes[block] = list(map(code_of.__getitem__, texts[block]))
        yield 0.7 + 0.3 * block.stop / len(texts)
    return np.array(list(names), dtype=object)[codes[used] + 1], codes[used]
