import sys

import pytest


def peak_memory(function):
    """What `function` returns, and the most bytes that it held at once."""
    if sys.platform == "emscripten":
        pytest.skip("Pyodide cannot trace memory")
    import tracemalloc

    tracemalloc.start()
    result = function()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return result, peak
