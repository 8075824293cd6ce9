"""Where the server departs from Voila's own handling of requests."""

from typing import Any

from jupyter_server.auth.identity import IdentityProvider
from tornado.ioloop import IOLoop
from tornado.web import HTTPError, RequestHandler
from traitlets import Unicode
from voila.tornado.handler import TornadoVoilaHandler
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

# Long enough for the browser's own request to end the kernel to come first.
GRACE_SECONDS = 2


class TokenOrTicket(IdentityProvider):
    """Admits the token, the cookie that it sets, and the ticket on its first use."""

    ticket = Unicode(None, allow_none=True, config=True)

    def get_token(self, handler: RequestHandler) -> str | None:
        offered = super().get_token(handler)
        if offered and offered == self.ticket:
            self.ticket = None
            return str(self.token)
        return offered

    def get_handlers(self) -> list[tuple[str, object]]:
        """There is no password, so there are no login pages."""
        return []


class PageHandler(TornadoVoilaHandler):  # type: ignore[misc]
    def get_login_url(self) -> str:
        """Asked of a request with no token or cookie, which has nowhere to log in."""
        raise HTTPError(403)

    async def get(self, path: str = "") -> None:
        if path:
            raise HTTPError(404)
        # Reading it sets the cookie without which the closing tab may not end its kernel.
        _ = self.xsrf_token
        await super().get()


class KernelSocket(VoilaKernelWebsocketHandler):  # type: ignore[misc]
    async def open(self, kernel_id: str) -> None:
        # Nagle's algorithm would hold each small reply back for some 40 ms.
        self.set_nodelay(True)
        await super().open(kernel_id)

    def on_close(self) -> None:
        kernels = self.kernel_manager
        super().on_close()
        IOLoop.current().call_later(GRACE_SECONDS, _end_if_abandoned, kernels, self.kernel_id)


async def _end_if_abandoned(kernels: Any, kernel_id: str) -> None:
    if kernel_id not in kernels or kernels.get_kernel(kernel_id).shutting_down:
        return
    if not kernels.kernel_model(kernel_id)["connections"]:
        await kernels.shutdown_kernel(kernel_id, now=True)
