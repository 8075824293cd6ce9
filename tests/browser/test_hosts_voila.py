from tests.browser.driving import Server, wait_until_ready
from tests.browser.hosting import (
    expect_caption,
    expect_notice,
    expect_text,
    press,
    wait_for_kernels,
)

KEEP_SOCKET = """
window.WebSocket = class extends WebSocket {
  constructor(...parts) { super(...parts); window.socket = this; }
};
"""
# anywidget loads each widget's script from an object URL, and by default waits 2 s for that.
STALL_FIRST_WIDGET = """{
const create = URL.createObjectURL;
URL.createObjectURL = (blob) => {
  URL.createObjectURL = create;
  window.stalled = true;
  return create(new Blob([blob, ";await new Promise((go) => setTimeout(go, 2200));"], blob));
};
}"""


def test_two_tabs_are_independent_and_leave_no_kernel(open_url):
    with Server() as server:
        first = open_url(f"{server.url}#k=3")
        assert first.url.startswith(server.url.partition("?")[0] + "#")
        assert "k=3" in first.url
        # With no token: the cookie admits it.
        second = first.context.new_page()
        second.add_init_script(STALL_FIRST_WIDGET)
        second.goto(first.url)
        wait_until_ready(second)
        assert second.evaluate("stalled")

        press(second, "Step")
        press(second, "Step")
        expect_caption(second, "Iteration 1 · Update")
        press(first, "Step")
        expect_caption(first, "Iteration 1 · Assign")
        wait_for_kernels(server, 2)

        # One tab leaves in good order, and the other without a word.
        first.goto("about:blank")
        wait_for_kernels(server, 1)
        second.close()
        wait_for_kernels(server, 0)


def test_a_killed_kernel_a_dropped_socket_and_a_lost_file_each_say_what_to_do(open_url, tmp_path):
    table = tmp_path / "parts.csv"
    table.write_text("a,b\n" + "".join(f"{i},{i * i % 7}\n" for i in range(20)))
    with Server(table.name, "--no-browser", "--port", 0, cwd=tmp_path) as server:
        page = open_url(server.url, before=lambda page: page.add_init_script(KEEP_SOCKET))
        expect_text(page, ".kv-app", "parts.csv · 20 rows")
        server.kernels()[0].kill()
        expect_notice(page, "Python has stopped")

        with page.expect_navigation(wait_until="commit"):
            press(page, "Reload")
        wait_until_ready(page)
        wait_for_kernels(server, 1)
        page.evaluate("socket.close()")
        expect_notice(page, "The connection to Python was lost")
        wait_for_kernels(server, 0)

        table.unlink()
        with page.expect_navigation(wait_until="commit"):
            press(page, "Reload")
        expect_text(page, ".kv-notice", "parts.csv")
        page.close()
    # The browser logs the refusal to end each kernel that had already gone.
    page.problems[:] = [each for each in page.problems if "/api/shutdown/" not in each]
