"""Something opened: read once, and made into a dataset under any data options."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TypeAlias

from kmeans_viz.data.dataset import Dataset
from kmeans_viz.data.decimals import open_columns
from kmeans_viz.data.missing import CUSTOMARY_CODES
from kmeans_viz.data.options import DECIMALS, SCALES, SPACES, TRIALS, Choice, Choices, Options
from kmeans_viz.data.prepare import prepare_job
from kmeans_viz.data.readers.dialect import CommaError
from kmeans_viz.data.readers.layouts import layout_job
from kmeans_viz.data.rows import FEWEST_ROWS
from kmeans_viz.data.table import Table
from kmeans_viz.data.trials import Trials
from kmeans_viz.data.wording import listing, shorten
from kmeans_viz.engine.errors import InputError
from kmeans_viz.engine.jobs import Job, drain, within

Content: TypeAlias = Table | Trials
# Read already, or a call that reads it.
Part: TypeAlias = Content | Callable[[], Job[Table]]

_FEWEST_BESIDE_LABELS = 10


class Source:
    """A file, frame or study, which has one part or several.

    `picked_by` is the option that names one of several `parts`: "sheet", "study", or "decimal"
    for text that splits in two ways. A lone part has the name "".
    """

    def __init__(
        self, name: str, parts: Mapping[str, Part], picked_by: str = "", note: str = ""
    ) -> None:
        self.name = name
        self._parts, self._picked_by, self._note = parts, picked_by, note
        self._contents: dict[str, Content] = {}
        self._latest: tuple[Options, Dataset | InputError] | None = None

    def dataset(self, options: Options | None = None) -> Dataset:
        return drain(self.dataset_job(options))

    def dataset_job(self, options: Options | None = None) -> Job[Dataset]:
        options = options or Options()
        if self._latest is None or self._latest[0] != options:
            try:
                self._latest = options, (yield from self._prepare_job(options))
            except InputError as refusal:
                self._latest = options, refusal
        if isinstance(outcome := self._latest[1], InputError):
            raise outcome
        return outcome

    def choices(self, options: Options | None = None) -> Choices:
        """What there is to choose from under `options`, even where they give no dataset."""
        options = options or Options()
        part = getattr(options, self._picked_by, None)
        try:
            part = drain(self._pick_job(options))
            choices = _choices_within(drain(self._content_job(part)), options)
        except InputError:
            choices = Choices()
        try:
            choices = replace(choices, chosen_columns=tuple(self.dataset(options).columns))
        except InputError:
            named = tuple(name for name in options.columns or () if name in choices.columns)
            choices = replace(choices, chosen_columns=named)
        if len(self._parts) > 1:
            picked = Choice(tuple(self._parts), part if part in self._parts else None)
            choices = replace(choices, **{self._picked_by: picked})  # type: ignore[arg-type]
        return choices

    def _prepare_job(self, options: Options) -> Job[Dataset]:
        part = yield from within(self._pick_job(options), 0, 0.7)
        unread = part not in self._contents
        content = yield from within(self._content_job(part), 0, 0.7)
        applicable = {
            self._picked_by,
            *(("space", "trials") if isinstance(content, Trials) else ()),
        }
        for option in ("sheet", "study", "space", "trials"):
            if getattr(options, option) is not None and option not in applicable:
                kind = "a workbook" if option == "sheet" else "an Optuna study"
                raise InputError(f"--{option} needs {kind}, and this is not one. Leave it out.")
        name, notes = self.name, [self._note] if self._note else []
        if len(self._parts) > 1 and self._picked_by != "decimal":
            others = [other for other in self._parts if other != part]
            name = f"{name} · {shorten(part)}"
            notes.append(
                f"Read the {self._picked_by} {shorten(part)!r}; the file also has"
                f" {listing(others, 30)}."
            )
        job = prepare_job(content, options, name, notes)
        return (yield from within(job, 0.7 if unread or self._picked_by == "sheet" else 0, 1))

    def _pick_job(self, options: Options) -> Job[str]:
        """The part that `options` name, or else the one that is most likely meant."""
        named: str | None = getattr(options, self._picked_by, None)
        if isinstance(named, str) and named in self._parts:
            return named
        if named is not None:
            raise InputError(
                f"There is no {self._picked_by} {shorten(str(named))!r}. Choose one of"
                f" {listing(list(self._parts), 30)}."
            )
        studies = {name: part for name, part in self._parts.items() if isinstance(part, Trials)}
        if studies:
            return max(studies, key=lambda name: int(studies[name].usable(options.trials).sum()))
        if self._picked_by == "decimal":
            raise CommaError
        covers = []
        for name in self._parts if len(self._parts) > 1 else ():
            table = _table_of((yield from self._content_job(name)))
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
            content = (yield from within(part(), 0, 0.9)) if callable(part) else part
            if isinstance(content, Table):
                content = (yield from within(layout_job(content), 0.9, 1)) or content
            self._contents[name] = content
        return self._contents[name]


def _table_of(content: Content) -> Table:
    return content.table if isinstance(content, Trials) else content


def _choices_within(content: Content, options: Options) -> Choices:
    table = _table_of(content)
    choices = Choices(
        columns=tuple(column.name for column in table.columns if column.numeric),
        truth=Choice(tuple(c.name for c in table.columns if c.numbers or c.words), options.truth),
        scale=Choice(SCALES, options.scale or "standard"),
        missing=Choice(
            ("none", *(f"{code:g}" for code in CUSTOMARY_CODES)),
            None if options.missing is None else str(options.missing),
        ),
        decimal=Choice(DECIMALS, options.decimal) if open_columns(table) else None,
    )
    if isinstance(content, Table):
        return choices
    space = Choice(SPACES, options.space or content.default_space())
    return replace(choices, space=space, trials=Choice(TRIALS, options.trials or "feasible"))
