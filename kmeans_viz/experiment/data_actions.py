"""What a user can do about the data: generate it, open it, and choose how to read it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from kmeans_viz.data.dataset import Dataset
from kmeans_viz.data.generate import PRESETS
from kmeans_viz.data.load import Source, open_source_job
from kmeans_viz.data.options import Options
from kmeans_viz.engine.errors import InputError
from kmeans_viz.engine.jobs import Job, within
from kmeans_viz.experiment.session import Session, action
from kmeans_viz.experiment.settings import MAX_SEED, Algorithm, Recipe, changed, checked
from kmeans_viz.experiment.subject import Subject, generated_job, subject_job
from kmeans_viz.experiment.worker import Lane


class DataActions(Session):
    @action
    def choose_preset(self, name: str) -> None:
        recipe = replace(Recipe.of(name), data_seed=self.recipe.data_seed)
        self._set_k(PRESETS[name].k)
        self._generate(recipe)

    @action
    def set_recipe(self, /, **values: Any) -> None:
        self._generate(changed(self.recipe, values))

    @action
    def new_data(self) -> None:
        self._generate(replace(self.recipe, data_seed=(self.recipe.data_seed + 1) % MAX_SEED))

    @action
    def open(
        self,
        data: object,
        name: str | None = None,
        options: Options | None = None,
        k: int | None = None,
    ) -> None:
        """Show the user's own data. If it cannot be used, the page keeps what it had."""
        k = None if k is None else checked("k", k)
        self.player.stop()
        # After any data that is on its way, which must still arrive if this file is refused.
        self._worker.add(Lane.DATA, "Reading", self._open_job(data, name, options or Options(), k))

    @action
    def set_options(self, /, **values: Any) -> None:
        if self.source is None:
            return
        if values.keys() & {"sheet", "study", "space"}:
            values = {"columns": None, **values}
        if values.keys() & {"sheet", "study"}:
            values = {"truth": None, "space": None, "trials": None, **values}
        self.options = replace(self.options, **values)
        self.player.stop()
        self._worker.replace(Lane.DATA, "Reading", self._reread_job(self.source, self.options))

    @action
    def toggle_column(self, name: str) -> None:
        chosen = [] if self.source is None else self.source.choices(self.options).chosen_columns
        if list(chosen) == [name]:
            raise InputError("Clustering needs one column at least. Tick another one first.")
        others = [each for each in chosen if each != name]
        self.set_options(columns=others if name in chosen else [*others, name])

    @action
    def set_axes(self, axes: Sequence[str] | None) -> None:
        """Look along these columns, or along the principal components. The run goes on."""

        def look() -> Job[None]:
            if self.subject is not None:
                self.subject = yield from self.subject.seen_along_job(tuple(axes or ()) or None)

        self._worker.add(Lane.DATA, "Projecting", look())

    def _generate(self, recipe: Recipe) -> None:
        def generate() -> Job[None]:
            self.subject = yield from generated_job(recipe)
            self._queue_start(fitted=False)

        if self.subject is not None and not self.subject.dataset.generated:
            self._set_k(self.algorithm.k)
        self.recipe, self.source, self.options = recipe, None, Options()
        self._k_is_automatic = False
        self._start_afresh()
        self._worker.replace(Lane.DATA, "Generating", generate())

    def _open_job(
        self, data: object, name: str | None, options: Options, k: int | None
    ) -> Job[None]:
        source = None
        if isinstance(data, Dataset):
            dataset = data
        else:
            source = yield from within(open_source_job(data, name), 0, 0.5)
            try:
                dataset = yield from within(source.dataset_job(options), 0.5, 0.9)
            except InputError:
                if _has_other_readings(source, options):
                    self.source, self.options = source, options
                raise
        subject = yield from within(subject_job(dataset), 0.9, 1)
        self.source, self.options, self.visit = source, options, None
        self._k_is_automatic = k is None and not dataset.generated
        self.display = replace(self.display, table=not dataset.generated, truth=False)
        self._show(subject, k or Algorithm.k)

    def _reread_job(self, source: Source, options: Options) -> Job[None]:
        dataset = yield from within(source.dataset_job(options), 0, 0.8)
        subject = yield from within(subject_job(dataset), 0.8, 1)
        self._show(subject, self.k)

    def _show(self, subject: Subject, k: int) -> None:
        self.subject = subject
        self._set_k(k)
        self._start_afresh(fitted=not subject.dataset.generated)


def _has_other_readings(source: Source, options: Options) -> bool:
    """Whether an option may still make a file usable, so that the page should offer them."""
    choices = source.choices(options)
    ways = (choices.sheet, choices.study, choices.trials, choices.decimal)
    return any(way is not None and len(way.offered) > 1 for way in ways)
