"""The Algorithm panel, and the ways to a better result."""

import ipywidgets as widgets

from kmeans_viz.experiment.changes import Change
from kmeans_viz.experiment.experiment import Experiment
from kmeans_viz.experiment.settings import MAX_K, PLACED, RANGES
from kmeans_viz.ui.kit import Handler, Kit, mark

STARTS = {
    "k-means++": "k-means++",
    "random": "Random",
    "corner": "Corner",
    "farthest": "Farthest",
    PLACED: "By hand",
}
RULES = [("Mean", "mean"), ("Folded (Tunny)", "folded")]


class AlgorithmPanel:
    def __init__(self, experiment: Experiment, kit: Kit) -> None:
        def sets(name: str) -> Handler:
            return lambda value: experiment.set_algorithm(**{name: value})

        self._experiment = experiment
        self._k = kit.slider("k", sets("k"), low=1, high=MAX_K)
        starts = [(label, name) for name, label in STARTS.items()]
        self._init = kit.control(widgets.ToggleButtons, sets("init"), "starts", options=starts)
        self._watch = kit.switch("Watch k-means++ choose", sets("watch"))
        self._update = kit.dropdown("Update", sets("update"), RULES)
        self._seed = kit.control(widgets.IntText, sets("seed"), description="Seed")
        self._deterministic = kit.switch("Deterministic (seed 42)", sets("deterministic"))
        slowest, fastest = RANGES["speed"]
        self._speed = kit.slider(
            "Speed",
            lambda speed: experiment.set_display(speed=speed),
            low=slowest,
            high=fastest,
            step=0.25,
            unit="×",
        )
        self._more = kit.box(
            "stack hidden", self._update, self._seed, self._deterministic, self._speed
        )
        self._fold = kit.button("More: update rule, seed, speed", self._toggle_fold, "fold")
        self._is_open = False
        centroids = kit.box(
            "row",
            kit.button("Add centroid", experiment.add_centroid, "", "On the worst-served point"),
            kit.button("Remove centroid", experiment.remove_centroid, "", "The isolated or last"),
        )
        better = kit.box(
            "row",
            kit.button("Best of 10", experiment.best_of_ten, "", "Keep the best of ten starts"),
            kit.button("Escape", experiment.escape, "", "Move wasted centroids to lower J"),
            kit.button("Compare starts", experiment.compare_starts, "", "Many seeds of each start"),
        )
        self.widget = kit.box(
            "section",
            kit.heading("Algorithm"),
            self._k,
            self._init,
            self._watch,
            centroids,
            self._fold,
            self._more,
            kit.heading("Get a better result"),
            better,
        )

    def show(self, changes: Change) -> None:
        if not changes & (Change.SETTINGS | Change.DATA):
            return
        experiment, algorithm = self._experiment, self._experiment.algorithm
        self._k.value = experiment.k
        self._init.value = algorithm.init
        self._watch.value = algorithm.watch
        mark(self._watch, "hidden", algorithm.init != "k-means++")
        self._update.value = algorithm.update
        if experiment.subject is not None:
            self._seed.value = algorithm.seed_for(len(experiment.subject.dataset.points))
        self._seed.disabled = self._deterministic.value = algorithm.deterministic
        self._speed.value = experiment.display.speed

    def _toggle_fold(self) -> None:
        self._is_open = not self._is_open
        mark(self._fold, "open", self._is_open)
        mark(self._more, "hidden", not self._is_open)
