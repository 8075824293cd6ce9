"""Pages of the real dashboard, on each host.

A console error, an uncaught exception or a request to another host fails the test. A test that
provokes one on purpose checks `page.problems`, and clears it.
"""

import pytest

from kmeans_viz.data.options import Options
from kmeans_viz.hosts.site import export
from tests.browser.driving import (
    DESKTOP,
    LOAD_MS,
    Server,
    StaticSite,
    chromium,
    wait_until_ready,
    watch,
)


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def voila():
    with Server() as server:
        yield server


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("www") / "k-means"
    export(folder, None, Options())
    with StaticSite(folder) as site:
        yield site


@pytest.fixture(scope="session")
def host(request):
    """Each host in turn, with its `name` and `url`."""
    return request.getfixturevalue(request.param)


def new_page(browser, url, **options):
    page = browser.new_context(**DESKTOP | options).new_page()
    page.set_default_navigation_timeout(LOAD_MS)
    page.problems = watch(page, url)
    return page


@pytest.fixture
def open_url(browser):
    """`open_url(url, before=None, ready=True, **context options)` gives a fresh page.

    `before(page)` runs ahead of the load, for routes and init scripts.
    """
    pages = []

    def open_url(url, before=None, ready=True, **options):
        page = new_page(browser, url, **options)
        pages.append(page)
        if before:
            before(page)
        page.goto(url, wait_until="commit")
        if ready:
            wait_until_ready(page)
        return page

    yield open_url
    problems = [problem for page in pages for problem in page.problems]
    for page in pages:
        page.context.close()
    assert not problems


@pytest.fixture
def open_page(host, open_url):
    """`open_page("k=3", ...)` is `open_url` on the host, with that fragment. It takes seconds."""
    return lambda fragment="", **options: open_url(f"{host.url}#{fragment}", **options)


@pytest.fixture(scope="session")
def shared_page(browser, host):
    page = new_page(browser, host.url, permissions=["clipboard-read", "clipboard-write"])
    page.goto(host.url, wait_until="commit")
    wait_until_ready(page)
    yield page
    page.context.close()


@pytest.fixture
def page(shared_page):
    """The one page that tests share, as the last one left it. Set its fragment to reset it."""
    yield shared_page
    problems = shared_page.problems.copy()
    shared_page.problems.clear()
    assert not problems
