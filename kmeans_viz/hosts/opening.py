"""What a host opens the page on, handed from the command to the process that runs the page."""

import json
import os
from dataclasses import asdict
from pathlib import Path
from typing import Any

from kmeans_viz.data.options import Options

VARIABLE = "KMEANS_VIZ_OPENING"


def describe_opening(file: Path | str | None, options: Options) -> str:
    """The value of `VARIABLE` that opens the page on `file`, or on generated data for None."""
    return json.dumps({} if file is None else {"data": str(file), **asdict(options)})


def opening_arguments() -> dict[str, Any]:
    """The `Dashboard` arguments that the host asked for; none where no host did."""
    arguments: dict[str, Any] = json.loads(os.environ.get(VARIABLE, "{}"))
    return arguments
