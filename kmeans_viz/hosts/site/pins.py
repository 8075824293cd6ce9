"""The third-party packages in the site, at versions that are known to work together."""

# These two follow from Pyodide's version.
PYTHON = "3.14"
PLATFORM = "pyemscripten_2026_0_wasm32"

NPM = {
    "pyodide": "314.0.8",
    "@jupyter-widgets/html-manager": "1.0.15",
    "requirejs": "2.3.8",
}
# For the export alone: Pyodide imports ws under Node, and its package lacks its licence's text.
NPM_TOOLS = {"ws": "8.23.4", "spdx-license-list": "6.12.0"}

# Needed for the first frame.
CORE = {
    "anywidget": "0.11.0",
    "charset_normalizer": "3.5.3",
    "comm": "0.2.3",
    "ipydatawidgets": "4.3.5",
    "ipywidgets": "8.1.9",
    # Only for the licences of the libraries inside the widgets' JavaScript.
    "jupyterlab_widgets": "3.0.17",
    "numpy": "2.6.0",
    "psygnal": "0.17.0",
    "pythreejs": "2.4.2",
    "traitlets": "5.16.1",
    "traittypes": "0.2.3",
    "typing_extensions": "4.16.0",
}

# Each of these is downloaded when the module that it is named after is first imported.
READERS = {
    "python_calamine": {"python_calamine": "0.12.0"},
    "optuna": {
        "alembic": "1.20.1",
        "colorlog": "6.12.0",
        "mako": "1.4.3",
        "markupsafe": "3.0.4",
        "optuna": "5.1.0",
        "packaging": "26.4",
        "sqlalchemy": "2.1.10",
        "tqdm": "4.70.2",
    },
}

# MarkupSafe has no wheel for Pyodide, but the Python files of any other work without its C code.
SPARE_PLATFORM = "win_amd64"
