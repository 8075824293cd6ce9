"""A text table, which may have to be read again: in another code page, or split another way."""

from kmeans_viz.data.options import DECIMALS, ENCODINGS, Choice, Options
from kmeans_viz.data.readers.delimited import delimited_job
from kmeans_viz.data.readers.separator import CommaError
from kmeans_viz.data.readers.text import Decoded, decode
from kmeans_viz.data.source import Content, Selection, Source, content_job
from kmeans_viz.data.wording import listing, shorten
from kmeans_viz.engine.errors import InputError
from kmeans_viz.engine.jobs import Job

# So many of the other code pages come with a word as they would read it.
_SHOWN = 3


class TextSource(Source):
    def __init__(self, name: str, content: bytes, decoded: Decoded) -> None:
        super().__init__(name, "encoding")
        self._decoded = decoded
        # Unicode is never in doubt, so its bytes need not be kept.
        self._bytes = content if decoded.code_page else None
        self._splits_two_ways = False
        self._read: tuple[tuple[str | None, str | None], Content | InputError] | None = None

    def _read_job(self, options: Options) -> Job[Selection]:
        if self._read is None or self._read[0] != self._key(options):
            try:
                outcome: Content | InputError = yield from self._parse_job(options)
            except InputError as refusal:
                outcome = refusal
            self._read = self._key(options), outcome
        if isinstance(outcome := self._read[1], InputError):
            raise outcome
        return Selection(outcome, self.name, [] if options.encoding else self._guess_notes())

    def _key(self, options: Options) -> tuple[str | None, str | None]:
        """Those options that change how this file is read."""
        encoding = options.encoding if self._bytes else None
        return encoding, options.decimal if self._splits_two_ways else None

    def _parse_job(self, options: Options) -> Job[Content]:
        text = self._decoded.text
        if self._bytes and options.encoding:
            text = decode(self._bytes, options.encoding).text
        if not self._splits_two_ways:
            try:
                return (yield from content_job(delimited_job(text)))
            except CommaError:
                self._splits_two_ways = True
                if options.decimal is None:
                    raise
        return (yield from content_job(delimited_job(text, options.decimal)))

    def _guess_notes(self) -> list[str]:
        rivals = [
            f"{page} ({shorten(cell, 20)})" if cell and place < _SHOWN else page
            for place, (page, cell) in enumerate(self._decoded.rivals.items())
        ]
        note = (
            f"The file does not say its code page, and was read as {self._decoded.code_page}. If"
            " text looks garbled, choose another with --encoding: it also fits"
            f" {listing(rivals, len(rivals))}."
        )
        return [note] if rivals else []

    def _own_choices(self, options: Options) -> dict[str, Choice]:
        choices = {"decimal": Choice(DECIMALS, options.decimal)} if self._splits_two_ways else {}
        if self._bytes:
            chosen = options.encoding or self._decoded.code_page
            offered = dict.fromkeys([*sorted(ENCODINGS), chosen])
            choices["encoding"] = Choice(tuple(offered), chosen)
        return choices
