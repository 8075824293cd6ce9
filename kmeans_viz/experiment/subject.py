"""The data on show, with all that is worked out from it once."""

from dataclasses import dataclass, replace

from kmeans_viz.data.dataset import Dataset
from kmeans_viz.data.generate import preset_job
from kmeans_viz.data.projection import Projection, project_job
from kmeans_viz.engine.cloud import Cloud, cloud_job
from kmeans_viz.engine.jobs import Job, within
from kmeans_viz.experiment.settings import Recipe


@dataclass(frozen=True, eq=False)
class Subject:
    """`recipe` is None for data that we did not generate. `axes` is None for the default view."""

    dataset: Dataset
    cloud: Cloud
    projection: Projection
    recipe: Recipe | None = None
    axes: tuple[str, ...] | None = None

    def seen_along_job(self, axes: tuple[str, ...] | None) -> "Job[Subject]":
        projection = yield from project_job(self.dataset, axes)
        return replace(self, projection=projection, axes=axes)


def subject_job(dataset: Dataset, recipe: Recipe | None = None) -> Job[Subject]:
    cloud = yield from within(cloud_job(dataset.points), 0, 0.4)
    projection = yield from within(project_job(dataset), 0.4, 1)
    return Subject(dataset, cloud, projection, recipe)


def generated_job(recipe: Recipe) -> Job[Subject]:
    making = preset_job(
        recipe.preset, recipe.n, recipe.blobs, recipe.spread, recipe.noise, recipe.data_seed
    )
    dataset = yield from within(making, 0, 0.6)
    return (yield from within(subject_job(dataset, recipe), 0.6, 1))
