"""Where the server listens."""

import ipaddress
import socket
from dataclasses import dataclass

from tornado.netutil import bind_sockets

from kmeans_viz.engine.errors import InputError

DEFAULT_PORT = 8866
ANY_FREE_PORT = 0


@dataclass(frozen=True)
class Address:
    host: str
    sockets: list[socket.socket]

    @property
    def _ips(self) -> list[ipaddress.IPv4Address | ipaddress.IPv6Address]:
        return [ipaddress.ip_address(each.getsockname()[0]) for each in self.sockets]

    @property
    def is_loopback(self) -> bool:
        return all(ip.is_loopback for ip in self._ips)

    def url(self, token: str) -> str:
        host = socket.gethostname() if self._ips[0].is_unspecified else self.host
        if ":" in host:
            host = f"[{host}]"
        return f"http://{host}:{self.sockets[0].getsockname()[1]}/?token={token}"


def listen(host: str, port: int | None) -> Address:
    """Listen on `port`; for None, on the default port or, if that is busy, on a free one."""
    if port is None:
        try:
            return listen(host, DEFAULT_PORT)
        except InputError:
            return listen(host, ANY_FREE_PORT)
    if not 0 <= port <= 65535:
        raise InputError(f"There is no port {port}. Give one up to 65535, or leave --port out.")
    try:
        return Address(host, bind_sockets(port, host))
    except (OSError, UnicodeError) as error:
        where = f"port {port} of {host}" if port else host
        raise InputError(
            f"Cannot listen on {where}: {error}. Give another --port or --host, or leave them out."
        ) from error
