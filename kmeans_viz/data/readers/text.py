"""Bytes into text, by one call to charset-normalizer."""

import codecs
import re
from typing import TYPE_CHECKING, NamedTuple

from kmeans_viz.data.cells import number_in
from kmeans_viz.data.options import ENCODINGS
from kmeans_viz.engine.errors import InputError

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

_UNICODE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_HEAD_BYTES = 20_000
_CELL_END = re.compile(r'[\t\r\n;,|"]| (?=\S*\d)')


class Decoded(NamedTuple):
    """`code_page` is "" for Unicode.

    `rivals` has the other pages that fit, the likeliest first, each with a cell that it changes.
    """

    text: str
    code_page: str
    rivals: dict[str, str]


def decode(content: bytes, encoding: str | None = None) -> Decoded:
    # Imported here, as the static site downloads it only for a visitor who opens a file.
    from charset_normalizer import from_bytes

    named = encoding and codecs.lookup(ENCODINGS.get(encoding, encoding)).name
    # Listing "ascii" lets the library stop at UTF-8, which is quick; but then it also stops at a
    # clean East Asian match, which Western °C passes for.
    early = [] if "\ufffd" in content[:_HEAD_BYTES].decode(errors="replace")[:-1] else ["ascii"]
    matches = from_bytes(
        content,
        cp_isolation=[named] if named else [*early, *_UNICODE, *ENCODINGS.values()],
        preemptive_behaviour=False,
        # Both out of reach: no file is refused for its odd words, and a few column names say
        # nothing about a language's letter frequencies.
        threshold=99,
        language_threshold=2,
    )
    if not matches and encoding:
        raise InputError(f"The file is not in the encoding {encoding!r}. Choose another.")
    if not matches:
        raise not_a_table()
    best, *others = sorted(matches, key=_rank)
    page, seen = _code_page(best), set(_marked_cells(best))
    rivals = {
        name: next((cell for cell in _marked_cells(other) if cell not in seen), "")
        for other in others
        if page and (name := _code_page(other))
    }
    return Decoded(str(best), page, rivals)


def _head(match: "CharsetMatch") -> str:
    return match.raw[:_HEAD_BYTES].decode(match.encoding, "ignore")


def _marked_cells(match: "CharsetMatch") -> list[str]:
    """The cells near the top that are more than ASCII, and so depend on the encoding."""
    return [cell for cell in _CELL_END.split(_head(match)) if not cell.isascii()]


def _code_page(match: "CharsetMatch") -> str:
    pages = match.could_be_from_charset
    names = (name for name, page in ENCODINGS.items() if page in pages)
    return next(names, "") if set(pages).isdisjoint(_UNICODE) else ""


def _rank(match: "CharsetMatch") -> tuple[bool, int, float, bool, int, list[bool]]:
    """UTF-8, which is hardly ever valid by chance; most numbers; least garbled; the commonest.

    The library's own order takes £5 for Polish Ł5 and °C for one Chinese letter, and loses numbers.
    """
    pages, head = match.could_be_from_charset, match.raw[:_HEAD_BYTES]
    # UTF-16 without its mark can pass for UTF-8, but one that is full of control bytes.
    utf_8 = "utf_8" in pages and 5 * sum(map(head.count, range(8))) <= len(head)
    cells = _marked_cells(match)
    numbers = sum(number_in(cell) is not None for cell in cells if re.search("[0-9]", cell))
    rarity = [page not in pages for page in ENCODINGS.values()]
    # After Western: bytes seldom pair up into East Asian letters by chance.
    return not utf_8, -numbers, match.chaos, rarity[0], len(_head(match)), rarity


def not_a_table() -> InputError:
    return InputError(
        "This kind of file cannot be read. Open a text table such as CSV, an Excel or OpenDocument"
        " workbook, a .npy array, or an Optuna journal or SQLite store."
    )
