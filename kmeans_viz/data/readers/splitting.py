"""How the lines of a text table split into cells, under a given separator."""

import csv
import re

from kmeans_viz.engine.errors import InputError

# Besides single characters: runs of blanks, runs of two or more, and a table of one column.
SPACES, ALIGNED, SINGLE = " ", "  ", "\x1f"
_END = "\x1e"


class OpenQuoteError(InputError):
    def __init__(self) -> None:
        super().__init__(
            "A quoted cell never ends, so the file is cut short or has a stray quotation mark."
            " Save it again as CSV."
        )


def split_rows(text: str, separator: str, partial: bool = False) -> list[list[str]]:
    """The rows of `text`, which may end inside a quoted cell only if it is `partial`."""
    if separator == ALIGNED:
        text, separator = re.sub(r"[ \t]{2,}", "\t", re.sub(r"(?m)^[ \t]+", "", text)), "\t"
    elif separator == SPACES:
        text = "\n".join(line.strip(" ") for line in text.replace("\t", " ").split("\n"))
        # The mark that opens a comment is no cell of its own.
        text = re.sub(r"(?m)^[#%]+ +", "#", text)
    lines = [line + "\n" for line in text.split("\n")]
    try:
        *rows, last = csv.reader([*lines, _END], delimiter=separator, skipinitialspace=True)
    except csv.Error:
        raise InputError(
            f"A cell is longer than {csv.field_size_limit():,} characters, so the file is no table"
            " or has a stray quotation mark. Save it again as CSV."
        ) from None
    if last != [_END] and not partial:
        raise OpenQuoteError
    return rows
