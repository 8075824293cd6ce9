"""The static site's stand-in for a Jupyter kernel. It runs in Pyodide, in a web worker."""
