"""Carry the widgets' messages between Python and the page."""

import json
import logging
import sys
from collections.abc import Callable
from typing import Any

import comm
from comm.base_comm import BaseComm

from kmeans_viz.hosts.opening import opening_arguments
from kmeans_viz.hosts.worker.ipython import install_stand_in
from kmeans_viz.hosts.worker.readers import ReaderFinder


class Kernel:
    """`page` is the JavaScript side: see worker.js."""

    def __init__(self, page: Any) -> None:
        self._page = page
        # The page's message that is being handled. Widgets use it to know their own echoes.
        self._cause: str | None = None

    def start(self) -> str:
        """Build the dashboard, and return the id of its model."""
        # Widgets log the exceptions of their callbacks, which would otherwise vanish.
        logging.basicConfig(handlers=[logging.StreamHandler(), _MemoryAlarm(self._page.noMemory)])
        logging.getLogger("traitlets").propagate = True
        install_stand_in()
        sys.meta_path.append(ReaderFinder(list(self._page.readers), self._page.downloadReader))
        comm.create_comm = lambda **options: _PageComm(self._publish, **options)

        from kmeans_viz.ui.dashboard import Dashboard

        self._dashboard = Dashboard(own_page=True, **opening_arguments())
        return str(self._dashboard.model_id)

    def receive(self, kind: str, message_id: str, content: str, buffers: Any) -> None:
        """Handle a comm_msg or a comm_close from the page."""
        message = {
            "content": json.loads(content),
            "buffers": [buffer.to_memoryview() for buffer in buffers],
        }
        self._cause = message_id
        try:
            getattr(comm.get_comm_manager(), kind)(None, None, message)
        finally:
            self._cause = None

    def _publish(self, kind: str, message: dict[str, Any], buffers: list[bytes]) -> None:
        message["parent_header"] = {"msg_id": self._cause}
        # Jupyter accepts NumPy's scalars and arrays, so this must too.
        text = json.dumps(message, allow_nan=False, default=lambda value: value.tolist())
        self._page.publish(kind, text, buffers)


class _PageComm(BaseComm):
    def __init__(
        self, publish: Callable[[str, dict[str, Any], list[bytes]], None], **options: Any
    ) -> None:
        self._publish = publish
        super().__init__(**options)

    def publish_msg(
        self, msg_type: str, data: Any = None, metadata: Any = None, buffers: Any = None, **_: Any
    ) -> None:
        message = {"content": {"comm_id": self.comm_id, "data": data or {}}, "metadata": metadata}
        self._publish(msg_type, message, [bytes(buffer) for buffer in buffers or []])


class _MemoryAlarm(logging.Handler):
    def __init__(self, raise_alarm: Callable[[], None]) -> None:
        super().__init__()
        self._raise_alarm = raise_alarm

    def emit(self, record: logging.LogRecord) -> None:
        if record.exc_info and isinstance(record.exc_info[1], MemoryError):
            self._raise_alarm()
