import http.client
import os
import signal
import socket
import subprocess
import sys
import time
from urllib.parse import urlsplit

import psutil
import pytest
from jupyter_server.base.websocket import WebSocketMixin

from kmeans_viz.engine.errors import InputError
from kmeans_viz.hosts.voila import address
from kmeans_viz.hosts.voila.server import tornado_settings
from tests.browser.driving import COMMAND, Server


def get(url, path=None, **headers):
    parts = urlsplit(url)
    connection = http.client.HTTPConnection(parts.netloc, timeout=120)
    connection.request("GET", f"{path or parts.path}?{parts.query}", headers=headers)
    with connection.getresponse() as response:
        result = response.status, response.read().decode()
    connection.close()
    return result


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A user's folder, with files that a careless server would hand out or run."""
    folder = tmp_path_factory.mktemp("work")
    (folder / "secret.png").write_text("secret")
    trap = f"open({str(folder / 'ran')!r}, 'w').close()"
    (folder / "voila.py").write_text(trap)
    (folder / "profile_default" / "startup").mkdir(parents=True)
    (folder / "profile_default" / "startup" / "mine.py").write_text(trap)
    (folder / "kernels" / "python3").mkdir(parents=True)
    (folder / "kernels" / "python3" / "kernel.json").write_text(
        '{"argv": ["no-such-python"], "language": "python", "display_name": "Other"}'
    )
    (folder / "browser.py").write_text("import sys; open('opened', 'w').write(sys.argv[1])")
    return folder


@pytest.fixture(scope="module")
def server(folder):
    env = {"IPYTHONDIR": str(folder), "JUPYTER_PATH": str(folder)}
    env["BROWSER"] = f'"{sys.executable}" browser.py %s'
    with Server("--port", 0, cwd=folder, env=env) as server:
        yield server


def test_it_listens_on_loopback_alone(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}


def test_the_page_needs_the_token_and_a_local_host_name(server):
    bare = server.url.partition("?")[0]
    kernels = server.kernels()
    for status, text in (get(bare), get(f"{bare}?token=wrong"), get(server.url, Host="a.invalid")):
        assert status == 403
        assert "Open the full address" in text
    assert server.kernels() == kernels


@pytest.mark.parametrize("name", ["secret.png", "launch.py", "dashboard.ipynb"])
@pytest.mark.parametrize("route", ["/", "/voila/files/", "/voila/render/", "/voila/static/"])
def test_no_file_is_served(server, route, name):
    assert get(server.url, route + name)[0] in (403, 404)


def test_the_browser_gets_a_ticket_that_opens_the_dashboard_once(server, folder):
    opened = folder / "opened"
    for _ in range(600):
        if opened.exists() and opened.read_text():
            break
        time.sleep(0.1)
    assert opened.read_text() != server.url
    status, page = get(opened.read_text())
    assert status == 200
    assert "application/vnd.jupyter.widget-view+json" in page
    assert get(opened.read_text())[0] == 403
    assert not (folder / "ran").exists()


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send these signals to one process")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_the_server_and_its_kernels_in_silence(stop, tmp_path):
    with Server(stderr=subprocess.PIPE, env={"TMPDIR": str(tmp_path)}) as server:
        assert get(server.url)[0] == 200
        (kernel,) = server.kernels()
        server.process.send_signal(stop)
        assert server.process.communicate(timeout=60) == ("", "")
    assert server.process.returncode == 0
    assert not kernel.is_running()
    assert not list(tmp_path.iterdir())


def test_a_bad_file_ends_the_command_before_it_serves(tmp_path):
    command = [*COMMAND, str(tmp_path / "missing.csv"), "--no-browser"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout) == (2, "")
    assert "missing.csv" in done.stderr
    assert "Traceback" not in done.stderr


# Tornado leaves a socket that it could not bind to the garbage collector.
@pytest.mark.filterwarnings("ignore::ResourceWarning")
def test_a_busy_port_moves_only_if_it_is_the_default(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        monkeypatch.setattr(address, "DEFAULT_PORT", port)
        moved = address.listen("127.0.0.1", None)
        assert urlsplit(moved.url("t")).port not in (port, 0)
        moved.sockets[0].close()
        with pytest.raises(InputError, match=f"port {port}"):
            address.listen("127.0.0.1", port)


def test_an_open_tab_may_miss_a_ping_and_stay_connected():
    websocket = WebSocketMixin()
    websocket.settings = tornado_settings(address.Address("localhost", []))
    assert websocket.ping_timeout > 2 * websocket.ping_interval


@pytest.mark.parametrize("port", [-1, 65536])
def test_an_impossible_port_is_refused(port):
    with pytest.raises(InputError, match="no port"):
        address.listen("127.0.0.1", port)
