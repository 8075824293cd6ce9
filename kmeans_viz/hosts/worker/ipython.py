"""The few names that the widget libraries import from IPython, which takes seconds to load."""

import sys
from types import ModuleType
from typing import NoReturn


def _unavailable(*arguments: object, **options: object) -> NoReturn:
    raise RuntimeError("The static site has no IPython, so it cannot show an Output or a display.")


def install_stand_in() -> None:
    modules: dict[str, dict[str, object]] = {
        "IPython": {"get_ipython": lambda: None},
        "IPython.display": {"display": _unavailable, "clear_output": _unavailable},
        "IPython.core": {},
        "IPython.core.interactiveshell": {"InteractiveShell": _unavailable},
    }
    for name, members in modules.items():
        sys.modules[name] = ModuleType(name)
        vars(sys.modules[name]).update(members)
