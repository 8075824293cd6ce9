"""Where the page runs: under Voila, or as a static Pyodide site."""
