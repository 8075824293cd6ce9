"""Something opened: read once, and made into a dataset under any data options."""

from abc import ABC, abstractmethod
from dataclasses import replace
from typing import NamedTuple, TypeAlias

from kmeans_viz.data.dataset import Dataset
from kmeans_viz.data.decimals import open_columns
from kmeans_viz.data.missing import CUSTOMARY_CODES
from kmeans_viz.data.options import DECIMALS, SCALES, SPACES, TRIALS, Choice, Choices, Options
from kmeans_viz.data.prepare import prepare_job
from kmeans_viz.data.readers.layouts import layout_job
from kmeans_viz.data.table import Table
from kmeans_viz.data.trials import Trials
from kmeans_viz.engine.errors import InputError
from kmeans_viz.engine.jobs import Job, drain, within

Content: TypeAlias = Table | Trials

_NEEDS = {
    "encoding": "a text table",
    "sheet": "a workbook",
    **dict.fromkeys(("study", "space", "trials"), "an Optuna study"),
}


class Selection(NamedTuple):
    """What a source holds under some options, with the name and first notes of its dataset."""

    content: Content
    name: str
    notes: list[str]


class Source(ABC):
    """A file, frame or study. `own_option` is the data option that only its kind takes."""

    def __init__(self, name: str, own_option: str) -> None:
        self.name, self._own_option = name, own_option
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
        try:
            choices = _choices_within(drain(self._read_job(options)).content, options)
        except InputError:
            choices = Choices()
        try:
            choices = replace(choices, chosen_columns=tuple(self.dataset(options).columns))
        except InputError:
            named = tuple(name for name in options.columns or () if name in choices.columns)
            choices = replace(choices, chosen_columns=named)
        return replace(choices, **self._own_choices(options))  # type: ignore[arg-type]

    @abstractmethod
    def _read_job(self, options: Options) -> Job[Selection]:
        """Quick when asked again for the same content."""

    @abstractmethod
    def _own_choices(self, options: Options) -> dict[str, Choice]:
        """The options that pick among the ways to read it, by their names."""

    def _prepare_job(self, options: Options) -> Job[Dataset]:
        reading = 0.7 if self._latest is None or self._own_option == "sheet" else 0
        content, name, notes = yield from within(self._read_job(options), 0, reading)
        applicable = {
            self._own_option,
            *(("space", "trials") if isinstance(content, Trials) else ()),
        }
        for option, kind in _NEEDS.items():
            if getattr(options, option) is not None and option not in applicable:
                raise InputError(f"--{option} needs {kind}, and this is not one. Leave it out.")
        return (yield from within(prepare_job(content, options, name, notes), reading, 1))


def content_job(unread: Content | Job[Table]) -> Job[Content]:
    """What `unread` is or gives; as trials, if it is a table in one of their layouts."""
    content = unread if isinstance(unread, Content) else (yield from within(unread, 0, 0.9))
    if isinstance(content, Table):
        return (yield from within(layout_job(content), 0.9, 1)) or content
    return content


def table_of(content: Content) -> Table:
    return content.table if isinstance(content, Trials) else content


def _choices_within(content: Content, options: Options) -> Choices:
    table = table_of(content)
    choices = Choices(
        columns=tuple(c.name for c in table.columns if c.numeric or c.flagged),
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
