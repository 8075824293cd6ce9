"""Bytes into text, by one call to charset-normalizer."""

from typing import TYPE_CHECKING

from kmeans_viz.engine.errors import InputError

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

# A table is nearly all digits, which leaves too few letters to tell more code pages apart.
_ENCODINGS = [
    "ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32",
    "cp1252", "cp1250", "cp1251", "cp1253", "cp932", "gbk", "cp949",
]  # fmt: skip


def decode(content: bytes) -> str:
    # Imported here, as the static site downloads it only for a visitor who opens a file.
    from charset_normalizer import from_bytes

    matches = from_bytes(
        content,
        cp_isolation=_ENCODINGS,
        preemptive_behaviour=False,
        # Both out of reach: no file is refused for its odd words, and a few column names say
        # nothing about a language's letter frequencies.
        threshold=99,
        language_threshold=2,
    )
    if not matches:
        raise not_a_table()
    return str(min(matches, key=_rank))


def _rank(match: "CharsetMatch") -> tuple[bool, float, list[bool]]:
    """UTF-8, which is hardly ever valid by chance; then the least garbled; then the commonest.

    The library's own order settles a near tie for a multi-byte page, which reads °C as one letter.
    """
    pages = match.could_be_from_charset
    # UTF-16 without its mark can pass for ASCII, but one that is full of control characters.
    utf_8 = "utf_8" in pages and ("ascii" not in pages or match.chaos < 2)
    return not utf_8, match.chaos, [page not in pages for page in ("cp1252", "gbk", "cp1251")]


def not_a_table() -> InputError:
    return InputError(
        "This kind of file cannot be read. Open a text table such as CSV, an Excel or OpenDocument"
        " workbook, a .npy array, or an Optuna journal or SQLite store."
    )
