"""Options for the whole suite. This also loads in Pyodide, so it imports nothing."""

HOSTS = ["voila", "site"]


def pytest_addoption(parser):
    parser.addoption("--host", choices=HOSTS, help="run the browser tests on this host alone")


def pytest_generate_tests(metafunc):
    if "host" in metafunc.fixturenames:
        chosen = metafunc.config.getoption("host")
        metafunc.parametrize("host", [chosen] if chosen else HOSTS, indirect=True, scope="session")
