"""Voila, set up to serve the dashboard notebook and nothing else."""

import asyncio
import logging
import secrets
import signal
import tempfile
from pathlib import Path
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.web import Application
from voila.app import Voila
from voila.static_file_handler import AllowListFileHandler
from voila.tornado.handler import TornadoVoilaHandler
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

from kmeans_viz.hosts import shell
from kmeans_viz.hosts.voila.address import Address
from kmeans_viz.hosts.voila.handlers import KernelSocket, PageHandler, TokenOrTicket
from kmeans_viz.hosts.voila.kernels import kernel_config

HERE = Path(__file__).parent
# A wheel carries the notebook here; an editable install finds it in the checkout.
NOTEBOOKS = [HERE / "dashboard.ipynb", HERE.parents[2] / "notebooks" / "dashboard.ipynb"]
EXTENSIONS = [
    "@jupyter-widgets/jupyterlab-manager",
    "@voila-dashboards/widgets-manager8",
    "anywidget",
    "jupyter-threejs",
    "jupyterlab-datawidgets",
]
LARGEST_MESSAGE = 256 * 2**20


class DashboardVoila(Voila):  # type: ignore[misc]
    def setup_template_dirs(self) -> None:
        super().setup_template_dirs()
        self.template_paths = [str(HERE / "templates"), str(shell.TEMPLATES)]

    def init_handlers(self) -> list[tuple[Any, ...]]:
        ours = {TornadoVoilaHandler: PageHandler, VoilaKernelWebsocketHandler: KernelSocket}
        return [
            (route, ours.get(handler, handler), *arguments)
            for route, handler, *arguments in super().init_handlers()
            if handler is not AllowListFileHandler
        ]


def run(address: Address, ticket: str | None) -> None:
    """Answer at `address` until a signal comes, then end every kernel."""
    config = kernel_config()
    config.TokenOrTicket.ticket = ticket
    config.VoilaConfiguration.update(
        extension_allowlist=EXTENSIONS,
        allow_template_override="NO",
        allow_theme_override="NO",
        # The page shows an error's message, such as that the file has gone, and never more.
        show_tracebacks=True,
    )
    # Tornado warns of every refused request, such as a tab asking to end a kernel that has died.
    logging.getLogger("tornado").setLevel(logging.ERROR)
    with tempfile.TemporaryDirectory(prefix="kmeans-viz-", ignore_cleanup_errors=True) as folder:
        voila = DashboardVoila(
            config=config,
            config_file_paths=[],
            connection_dir=folder,
            identity_provider_class=TokenOrTicket,
            log_level=logging.CRITICAL,
            notebook_path=str(next(path for path in NOTEBOOKS if path.exists())),
            token=secrets.token_hex(24),
        )
        voila.initialize([])
        asyncio.run(_answer(voila, address))


def tornado_settings(address: Address) -> dict[str, Any]:
    return {
        # On loopback, any other name in a request's Host header is a DNS rebinding.
        "allow_remote_access": not address.is_loopback,
        "local_hostnames": ["localhost", address.host],
        "websocket_max_message_size": LARGEST_MESSAGE,
        # A log of requests would hold the token.
        "log_function": lambda handler: None,
    }


async def _answer(voila: DashboardVoila, address: Address) -> None:
    settings = voila.init_settings() | tornado_settings(address)
    server = HTTPServer(Application(voila.init_handlers(), **settings))
    server.add_sockets(address.sockets)

    loop, stopped = asyncio.get_running_loop(), asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stopped.set))
    print(address.url(voila.token), flush=True)
    await stopped.wait()

    server.stop()
    await voila.kernel_manager.shutdown_all(now=True)
