"""A source of whole parts: the sheets of a workbook, the studies of a store, or one frame."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import TypeAlias

from kmeans_viz.data.options import Choice, Options
from kmeans_viz.data.rows import FEWEST_ROWS
from kmeans_viz.data.source import Content, Selection, Source, content_job, table_of
from kmeans_viz.data.table import Table
from kmeans_viz.data.trials import Trials
from kmeans_viz.data.wording import listing, shorten
from kmeans_viz.engine.errors import InputError
from kmeans_viz.engine.jobs import Job, drain

# Read already, or a call that reads it.
Part: TypeAlias = Content | Callable[[], Job[Table]]

_FEWEST_BESIDE_LABELS = 10


class PartsSource(Source):
    """`picked_by` is the option that names one of the `parts`: "sheet", "study", or ""."""

    def __init__(
        self, name: str, parts: Mapping[str, Part], picked_by: str = "", note: str = ""
    ) -> None:
        super().__init__(name, picked_by)
        self._parts, self._note = parts, note
        self._contents: dict[str, Content] = {}

    def _read_job(self, options: Options) -> Job[Selection]:
        part = yield from self._pick_job(options)
        content = yield from self._content_job(part)
        name, notes = self.name, [self._note] if self._note else []
        if others := [other for other in self._parts if other != part]:
            name = f"{name} · {shorten(part)}"
            notes.append(
                f"Read the {self._own_option} {shorten(part)!r}; the file also has"
                f" {listing(others, 30)}."
            )
        return Selection(content, name, notes)

    def _own_choices(self, options: Options) -> dict[str, Choice]:
        if len(self._parts) == 1:
            return {}
        part = None
        with suppress(InputError):
            part = drain(self._pick_job(options))
        return {self._own_option: Choice(tuple(self._parts), part)}

    def _pick_job(self, options: Options) -> Job[str]:
        """The part that `options` name, or else the one that is most likely meant."""
        named: str | None = getattr(options, self._own_option, None)
        if isinstance(named, str) and named in self._parts:
            return named
        if named is not None:
            raise InputError(
                f"There is no {self._own_option} {shorten(str(named))!r}. Choose one of"
                f" {listing(list(self._parts), 30)}."
            )
        studies = {name: part for name, part in self._parts.items() if isinstance(part, Trials)}
        if studies:
            return max(studies, key=lambda name: int(studies[name].usable(options.trials).sum()))
        covers = []
        for name in self._parts if len(self._parts) > 1 else ():
            table = table_of((yield from self._content_job(name)))
            numeric = [c for c in table.columns if c.numeric and c.numbers >= FEWEST_ROWS]
            # A few labels with a value each are a cover sheet's details or a run's settings.
            if (
                len(numeric) == 1 < len(table.columns)
                and numeric[0].numbers < _FEWEST_BESIDE_LABELS
            ):
                covers.append(name)
            elif numeric:
                return name
        return next(iter(covers or self._parts))

    def _content_job(self, name: str) -> Job[Content]:
        if name not in self._contents:
            part = self._parts[name]
            self._contents[name] = yield from content_job(part() if callable(part) else part)
        return self._contents[name]
