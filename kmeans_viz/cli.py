"""The `kmeans-viz` command: parses, calls, prints."""

import argparse
import sys
from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path

from kmeans_viz.data.options import DECIMALS, SCALES, SPACES, TRIALS, Options
from kmeans_viz.engine.errors import InputError


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status."""
    words = list(sys.argv[1:] if arguments is None else arguments)
    commands = {"export": _export}
    try:
        if words and words[0] in commands:
            commands[words[0]](words[1:])
        else:
            _dashboard(words)
    except InputError as error:
        print(f"kmeans-viz: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0


def _dashboard(words: list[str]) -> None:
    parser = _parser("kmeans-viz", "Open the k-means dashboard in a browser.")
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a table or a study")
    parser.add_argument("--port", type=int, metavar="N", help="default: a free port")
    parser.add_argument("--host", default="127.0.0.1", metavar="H", help="default: %(default)s")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    given = parser.parse_args(words)

    from kmeans_viz.hosts.voila import serve

    serve(given.file, _options(given), given.host, given.port, not given.no_browser)


def _export(words: list[str]) -> None:
    parser = _parser("kmeans-viz export", "Write the dashboard as a static site.")
    parser.add_argument("directory", type=Path, metavar="DIRECTORY")
    parser.add_argument("--data", type=Path, metavar="FILE", help="open the site on this file")
    given = parser.parse_args(words)

    from kmeans_viz.hosts.site import export

    export(given.directory, given.data, _options(given))


def _parser(name: str, description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(name, description=description, allow_abbrev=False)
    add = parser.add_argument_group("data").add_argument
    add("--columns", metavar="A,B,...", help="the columns to cluster, in this order")
    add("--truth", metavar="COLUMN", help="known groups to score the clusters against")
    add("--scale", choices=SCALES, help="default: standard")
    add("--missing", metavar="VALUE|none", help="the code for a gap; default: -999 and the like")
    add("--decimal", choices=DECIMALS, help="the decimal mark, where 1,234 could be read two ways")
    add("--sheet", metavar="NAME", help="default: the first with a table of numbers")
    add("--study", metavar="NAME", help="default: the one with most usable trials")
    add("--space", choices=SPACES, help="default: objectives if there are several, else combined")
    add("--trials", choices=TRIALS, help="default: feasible")
    return parser


def _options(given: argparse.Namespace) -> Options:
    return Options(**{option.name: getattr(given, option.name) for option in fields(Options)})
