"""The `kmeans-viz` command: parses, calls, prints."""

import argparse
import io
import os
import sys
from collections.abc import Callable, Sequence
from dataclasses import fields
from pathlib import Path
from typing import NoReturn, TypeVar

from kmeans_viz.data.analysis import analyse_job
from kmeans_viz.data.example import EXAMPLE, copy_example
from kmeans_viz.data.load import load_job
from kmeans_viz.data.options import DECIMALS, ENCODINGS, SCALES, SPACES, TRIALS, Options
from kmeans_viz.data.report import report_json, report_text
from kmeans_viz.data.save import check_target, save
from kmeans_viz.data.write import labelled_rows_job
from kmeans_viz.engine.errors import InputError
from kmeans_viz.engine.jobs import Job, drain
from kmeans_viz.engine.rules import UPDATES
from kmeans_viz.engine.seeding import INITS

T = TypeVar("T")

_OTHER_COMMANDS = """\
other commands, each with its own --help:
  kmeans-viz fit FILE          cluster a table or a study, and print what sets the groups apart
  kmeans-viz export DIRECTORY  write the dashboard as a static site
  kmeans-viz example           copy the example table, beams.csv, into this folder"""


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status."""
    words = list(sys.argv[1:] if arguments is None else arguments)
    for at in reversed(range(len(words) - 1)):
        # argparse would take a code such as -1e30 for an option.
        if words[at] == "--missing" and not words[at + 1].startswith("--"):
            words[at : at + 2] = [f"--missing={words[at + 1]}"]
    commands: dict[str, Callable[[list[str]], None]]
    commands = {"fit": _fit, "export": _export, "example": _example}
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A column's name must not end the run on a console that lacks its letters.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        if words and words[0] in commands:
            commands[words[0]](words[1:])
        else:
            _dashboard(words)
        sys.stdout.flush()
    except (InputError, MemoryError) as error:
        message = error if isinstance(error, InputError) else "Out of memory. Use less data."
        print(f"kmeans-viz: {message}", file=sys.stderr)
        return 2
    except BrokenPipeError:
        # The reader has gone, as `head` does; Python would try to flush again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _dashboard(words: list[str]) -> None:
    parser = _Parser("kmeans-viz", "Open the k-means dashboard in a browser.", _OTHER_COMMANDS)
    parser.add_file(required=False)
    parser.add_argument("--port", type=int, metavar="N", help="default: a free port")
    parser.add_argument("--host", default="127.0.0.1", metavar="H", help="default: %(default)s")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.add_argument("--version", action="store_true", help="print the version and stop")
    parser.add_data_options()
    given = parser.parse_args(words)
    if given.version:
        from importlib.metadata import version

        print(f"kmeans-viz {version('kmeans-viz')}")
        return

    from kmeans_viz.hosts.voila import serve

    file = given.file or given.example
    serve(file, _options(given, file), given.host, given.port, not given.no_browser)


def _fit(words: list[str]) -> None:
    parser = _Parser("kmeans-viz fit", "Cluster a table or a study, and describe each cluster.")
    parser.add_file(required=True)
    parser.add_argument("-k", type=_k, metavar="N|auto", help="how many clusters; default: auto")
    parser.add_argument("--output", type=Path, metavar="LABELLED.csv", help="save labelled rows")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_data_options()
    add = parser.add_argument_group("algorithm", argument_default=argparse.SUPPRESS).add_argument
    algorithm = [
        add("--init", choices=INITS, help="default: k-means++"),
        add("--update", choices=UPDATES, help="default: mean"),
        add("--seed", type=int, metavar="N", help="default: derived from the rows and k"),
        add("--runs", type=int, metavar="N", help="starts to take the best of; default: 10"),
        add("--no-escape", dest="escape", action="store_false", help="skip the local search"),
        add("--k-max", type=int, metavar="N", help="the largest k for auto; default: 20"),
    ]
    given = parser.parse_args(words)
    file = given.file or given.example
    if given.output:
        check_target(given.output, file)

    dataset = _run(load_job(file, _options(given, file)), "Reading")
    settings = {a.dest: getattr(given, a.dest) for a in algorithm if a.dest in given}
    analysis = _run(analyse_job(dataset, given.k, **settings), "Clustering")
    if given.output:
        save(given.output, _run(labelled_rows_job(dataset, analysis.fit.labels), "Writing"))
    print((report_json if given.json else report_text)(dataset, analysis))
    if given.output and not given.json:
        print(f"\nSaved the labelled rows as {given.output}")


def _export(words: list[str]) -> None:
    parser = _Parser("kmeans-viz export", "Write the dashboard as a static site.")
    parser.add_argument("directory", type=Path, metavar="DIRECTORY")
    parser.add_argument("--data", type=Path, metavar="FILE", help="open the site on this file")
    parser.add_data_options()
    given = parser.parse_args(words)

    from kmeans_viz.hosts.site import export

    export(given.directory, given.data, _options(given, given.data))


def _example(words: list[str]) -> None:
    _Parser("kmeans-viz example", "Copy the example table into this folder.").parse_args(words)
    name = copy_example(Path())
    print(f"Saved {name}. Open it with `kmeans-viz {name}` or `kmeans-viz fit {name}`.")


class _Parser(argparse.ArgumentParser):
    def __init__(self, name: str, description: str, epilog: str | None = None) -> None:
        layout = argparse.RawDescriptionHelpFormatter
        super().__init__(name, None, description, epilog, [], layout, allow_abbrev=False)

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See `{self.prog} --help`.")

    def add_file(self, required: bool) -> None:
        add = self.add_mutually_exclusive_group(required=required).add_argument
        add("file", nargs="?", type=Path, metavar="FILE", help="a table, a workbook or a study")
        add("--example", action="store_const", const=EXAMPLE, help="use the example table")

    def add_data_options(self) -> None:
        add = self.add_argument_group("data").add_argument
        add("--columns", metavar="A,B,...", help="the columns to cluster, in this order")
        add("--truth", metavar="COLUMN", help="known groups to score the clusters against")
        add("--scale", choices=SCALES, help="default: standard")
        add("--log", metavar="A,B,...", help="columns to cluster on a log scale")
        add(
            "--missing", metavar="VALUE|none", help="the code for a gap; default: -999 and the like"
        )
        add("--decimal", choices=DECIMALS, help="the decimal mark, where 1,234 could be either")
        pages = ", ".join(sorted(ENCODINGS))
        add("--encoding", metavar="NAME", help=f"the code page, if not Unicode: {pages}")
        add("--sheet", metavar="NAME", help="default: the first with a table of numbers")
        add("--study", metavar="NAME", help="default: the one with most usable trials")
        add("--space", choices=SPACES, help="default: objectives if several, else combined")
        add("--trials", choices=TRIALS, help="default: feasible")


def _k(text: str) -> int | None:
    if text != "auto" and not (text.isdecimal() and len(text) < 10 and int(text) > 0):
        raise argparse.ArgumentTypeError(f"give a whole number from 1 up or auto, not {text!r}")
    return None if text == "auto" else int(text)


def _options(given: argparse.Namespace, file: Path | None) -> Options:
    options = Options(**{option.name: getattr(given, option.name) for option in fields(Options)})
    if file is None and options != Options():
        raise InputError("The data options apply to a file. Name one, or leave them out.")
    return options


def _run(job: Job[T], label: str) -> T:
    """Run a job; on a terminal, under a progress bar once it has taken half a second."""
    if not sys.stderr.isatty():
        return drain(job)

    from tqdm import tqdm

    layout = "{desc:<10} {percentage:3.0f}% |{bar}| {elapsed}"
    with tqdm(desc=label, total=1.0, bar_format=layout, delay=0.5, leave=False, miniters=0) as bar:
        try:
            while True:
                bar.update(max(0.0, min(next(job), 0.999) - bar.n))
        except StopIteration as finished:
            result: T = finished.value
            return result
