"""Check the input, take a port, and run the server until it is told to stop."""

import os
import secrets
import sys
import threading
import webbrowser
from pathlib import Path

from kmeans_viz.data.options import Options
from kmeans_viz.hosts import opening
from kmeans_viz.hosts.voila.address import listen


def serve(
    file: Path | None, options: Options, host: str, port: int | None, open_browser: bool
) -> None:
    """Serve the dashboard until Ctrl-C or SIGTERM, and print its address once it answers."""
    if file is not None:
        from kmeans_viz.data.load import open_source

        open_source(file).dataset(options)
        file = file.absolute()
    os.environ[opening.VARIABLE] = opening.describe_opening(file, options)

    address = listen(host, port)
    ticket = None
    if open_browser:
        # Other users can read a browser's command line, so it gets a token that works once. Its
        # request waits at the socket, which lets browser and server start side by side.
        ticket = secrets.token_hex(24)
        threading.Thread(target=webbrowser.open, args=[address.url(ticket)], daemon=True).start()

    # jsonschema would spend a second, over half of the server's start, on this optional grammar
    # for a string format that no Jupyter schema uses.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    from kmeans_viz.hosts.voila.server import run

    run(address, ticket)
