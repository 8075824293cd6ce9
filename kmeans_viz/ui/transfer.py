"""Files on their way in from the browser, and out to it."""

from pathlib import PurePath

from kmeans_viz.engine.errors import InputError
from kmeans_viz.experiment.experiment import Experiment
from kmeans_viz.ui.bridge import Bridge


class Transfer:
    def __init__(self, experiment: Experiment, bridge: Bridge) -> None:
        self._experiment = experiment
        self._bridge = bridge
        self._name = ""
        self._missing = 0
        self._chunks: list[bytes] = []
        bridge.routes |= {
            "upload_start": (self._start, (str, int)),
            "upload_chunk": (self._receive, (bytes,)),
            "upload_failed": (self._fail, ()),
            "export": (self._export, (str,)),
        }

    def _start(self, name: str, size: int) -> None:
        self._name, self._missing, self._chunks = name, 0, []
        with self._experiment.action():
            if size > self._bridge.max_bytes:
                raise InputError(
                    f"{name} has {size / 1e6:,.0f} MB, and the limit is "
                    f"{self._bridge.max_bytes / 1e6:,.0f} MB. Open a part of it."
                )
            self._missing = size
            if size == 0:
                self._experiment.open(b"", name)

    def _receive(self, chunk: bytes) -> None:
        if self._missing <= 0:
            return
        self._chunks.append(chunk)
        self._missing -= len(chunk)
        if self._missing <= 0:
            content, self._chunks = b"".join(self._chunks), []
            self._experiment.open(content, self._name)

    def _fail(self) -> None:
        self._missing, self._chunks = 0, []
        with self._experiment.action():
            raise InputError(f"The browser could not read {self._name}. Open a copy of the file.")

    def _export(self, what: str) -> None:
        def save(content: bytes) -> None:
            self._bridge.tell("save", file_name(self._experiment, f"{what}.csv"), data=content)

        self._experiment.export(what, save)


def file_name(experiment: Experiment, ending: str) -> str:
    subject = experiment.subject
    if subject is None or subject.recipe is not None:
        return f"{experiment.recipe.preset}-{ending}"
    return f"{PurePath(subject.dataset.name).stem}-{ending}"
