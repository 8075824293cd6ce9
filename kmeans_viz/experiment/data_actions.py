"""What a user can do about the data: generate it, open it, and choose how to read it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from kmeans_viz.data.dataset import Dataset
from kmeans_viz.data.generate import PRESETS
from kmeans_viz.data.load import OPENING, open_source_job
from kmeans_viz.data.options import Options
from kmeans_viz.data.source import Source
from kmeans_viz.engine.errors import InputError
from kmeans_viz.engine.jobs import Job, within
from kmeans_viz.experiment.session import Session, action
from kmeans_viz.experiment.settings import MAX_SEED, Algorithm, Recipe, changed, checked
from kmeans_viz.experiment.subject import Subject, generated_job, subject_job
from kmeans_viz.experiment.worker import Lane

# A change of one of these brings other columns, so the options that refer to the old ones go.
_OUTDATES = {
    "space": ("columns", "log"),
    "encoding": ("columns", "log", "truth"),
    **dict.fromkeys(("sheet", "study"), ("columns", "log", "truth", "space", "trials")),
}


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
        algorithm: Algorithm | None = None,
    ) -> None:
        """Show the user's own data. If it cannot be used, the page keeps what it had.

        The algorithm goes back to its defaults: a bad start left from a lesson must not decide
        the answer.
        """
        k = None if k is None else checked("k", k)
        self.player.stop()
        # After any data that is on its way, which must still arrive if this file is refused.
        job = self._open_job(data, name, options or Options(), k, algorithm or Algorithm())
        self._worker.add(Lane.DATA, "Reading", job)

    @action
    def set_options(self, /, **values: Any) -> None:
        if self.source is None:
            return
        outdated = {other: None for name in values for other in _OUTDATES.get(name, ())}
        self.options = replace(self.options, **outdated | values)
        self.player.stop()
        self._worker.replace(Lane.DATA, "Reading", self._reread_job(self.source, self.options))

    @action
    def toggle_column(self, name: str) -> None:
        if self.source is None:
            return
        choices = self.source.choices(self.options)
        chosen = set(choices.chosen_columns) ^ {name}
        if not chosen:
            raise InputError("Clustering needs one column at least. Tick another one first.")
        self.set_options(columns=[each for each in choices.columns if each in chosen])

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
            self.display = replace(self.display, table=False)
        self.recipe, self.source, self.options, self.refusal = recipe, None, Options(), None
        self._k_is_automatic = False
        self._start_afresh()
        self._worker.replace(Lane.DATA, "Generating", generate())

    def _open_job(
        self, data: object, name: str | None, options: Options, k: int | None, algorithm: Algorithm
    ) -> Job[None]:
        source = None
        if isinstance(data, Dataset):
            dataset = data
        else:
            source = yield from within(open_source_job(data, name), 0, OPENING)
            try:
                dataset = yield from within(source.dataset_job(options), OPENING, 0.9)
            except InputError as error:
                if _has_other_readings(source, options):
                    self.source, self.options, self.refusal = source, options, str(error)
                raise
        subject = yield from within(subject_job(dataset), 0.9, 1)
        self.source, self.options, self.algorithm, self.visit = source, options, algorithm, None
        self._k_is_automatic = k is None and not dataset.generated
        self._show(subject, k or Algorithm.k)

    def _reread_job(self, source: Source, options: Options) -> Job[None]:
        try:
            dataset = yield from within(source.dataset_job(options), 0, 0.8)
        except InputError as error:
            self.refusal = str(error)
            raise
        subject = yield from within(subject_job(dataset), 0.8, 1)
        self._show(subject, self.k)

    def _show(self, subject: Subject, k: int) -> None:
        if self.subject is None or self.subject.dataset.name != subject.dataset.name:
            self.display = replace(self.display, table=not subject.dataset.generated, truth=False)
        self.subject, self.refusal = subject, None
        self._set_k(k)
        self._start_afresh(fitted=not subject.dataset.generated)


def _has_other_readings(source: Source, options: Options) -> bool:
    """Whether an option may still make a file usable, so that the page should offer them."""
    choices = source.choices(options)
    ways = (choices.sheet, choices.study, choices.trials, choices.decimal)
    return any(way is not None and len(way.offered) > 1 for way in ways)
