"""Keeps the experiment working and the address current, by messages over the bridge."""

from math import inf
from time import monotonic

from kmeans_viz.experiment.changes import Change
from kmeans_viz.experiment.experiment import Experiment
from kmeans_viz.ui.bridge import Bridge
from kmeans_viz.ui.scene import Scene
from kmeans_viz.ui.transfer import file_name

# A notebook's connection can drop a message and carry on.
TICK_LOST_SECONDS = 2


class Conductor:
    def __init__(self, experiment: Experiment, bridge: Bridge, scene: Scene) -> None:
        self.widget = self._bridge = bridge
        self._experiment = experiment
        self._scene = scene
        self._is_connected = False
        self._tick_number = 0
        self._asked_at = -inf
        self._is_ready = False
        self._drawn = -1
        self._address: str | None = None
        bridge.routes |= {
            "hello": (self._greet, (str,)),
            "fragment": (self._open_link, (str,)),
            "tick": (self._tick, (int,)),
            "copy_link": (self._copy_link, ()),
            "save_png": (lambda: scene.save_png(file_name(experiment, "clusters.png")), ()),
            "play": (experiment.toggle_play, ()),
            "restart": (experiment.restart, ()),
            "step": (experiment.step, ()),
            "back": (experiment.back, ()),
            "set_k": (lambda k: experiment.set_algorithm(k=k), (int,)),
            "isolate": (experiment.isolate, (int,)),
            "toggle_column": (experiment.toggle_column, (str,)),
            "replay": (experiment.replay, (str, int)),
            "close_comparison": (experiment.close_comparison, ()),
            "close_table": (lambda: experiment.set_display(table=False), ()),
            "dismiss": (experiment.dismiss_notice, ()),
            "tour": (experiment.go_to_stop, (str, int)),
            "end_tour": (experiment.end_tour, ()),
        }

    def show(self, changes: Change) -> None:
        activity = self._experiment.activity
        self._bridge.busy = activity.has_work or activity.playing
        if activity.has_work:
            self._ask_for_tick()
        self._check_ready()
        if self._is_ready and self._bridge.own_page and not activity.playing:
            self._follow_with_address()

    def drawn(self, frame: int) -> None:
        self._drawn = frame
        self._experiment.drawn(frame)
        self._check_ready()

    def _greet(self, fragment: str) -> None:
        self._is_connected, self._asked_at, self._is_ready = True, -inf, False
        if self._bridge.own_page and (fragment or self._experiment.subject is None):
            self._open_link(fragment)
        self._bridge.tell("greeted")
        self.show(Change(0))

    def _open_link(self, fragment: str) -> None:
        self._is_ready = False
        self._experiment.open_link(fragment)

    def _ask_for_tick(self) -> None:
        if self._is_connected and monotonic() - self._asked_at > TICK_LOST_SECONDS:
            self._asked_at = monotonic()
            self._bridge.tell("tick", self._tick_number)

    def _tick(self, number: int) -> None:
        # A dashboard that is displayed twice answers twice.
        if number != self._tick_number:
            return
        self._tick_number, self._asked_at = number + 1, -inf
        if self._experiment.activity.label:
            # The user is waiting, so the round trip overlaps the work.
            self._ask_for_tick()
        try:
            self._experiment.work()
        finally:
            if self._experiment.activity.has_work:
                self._ask_for_tick()

    def _check_ready(self) -> None:
        experiment = self._experiment
        is_drawn = experiment.subject is None or self._drawn >= experiment.player.frame
        if self._is_connected and not self._is_ready and is_drawn and not experiment.activity.label:
            self._is_ready = True
            self._address = self._fragment()
            self._bridge.tell("ready")

    def _follow_with_address(self) -> None:
        """So that a reload, or a lost kernel, loses nothing."""
        if self._experiment.run is not None and (fragment := self._fragment()) != self._address:
            self._address = fragment
            self._bridge.tell("address", fragment)

    def _fragment(self) -> str:
        experiment = self._experiment
        return experiment.link(self._scene.camera) if experiment.can_link else ""

    def _copy_link(self) -> None:
        with self._experiment.action():
            self._bridge.tell("copy", self._experiment.link(self._scene.camera))
