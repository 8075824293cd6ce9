"""Options for the whole suite. This also loads in Pyodide, so it imports pytest alone."""

import pytest

HOSTS = ["voila", "site"]


def pytest_addoption(parser):
    parser.addoption("--host", choices=HOSTS, help="run the browser tests on this host alone")


def pytest_generate_tests(metafunc):
    if "host" in metafunc.fixturenames:
        chosen = metafunc.config.getoption("host")
        metafunc.parametrize("host", [chosen] if chosen else HOSTS, indirect=True, scope="session")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """With two workers, one takes the browser's tests, which share pages, and one the rest."""
    if hasattr(config, "workerinput"):
        for item in items:
            group = "browser" if item.nodeid.startswith("tests/browser") else "python"
            item.add_marker(pytest.mark.xdist_group(group))


def pytest_make_parametrize_id(val, argname):
    """Archives hold the time of their making, and workers must agree on every test's name."""
    return argname if isinstance(val, bytes) else None
