"""Short ways to read a table and to look at the result."""

import csv
import io

import numpy as np

from kmeans_viz.data.load import load
from kmeans_viz.data.write import labelled_rows


def read(text, **options):
    """The dataset in `text`, unscaled unless the options say otherwise."""
    return load(text.encode() if isinstance(text, str) else text, **{"scale": "none", **options})


def table(**columns):
    rows = [columns, *zip(*columns.values(), strict=True)]
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


def noted(dataset, *words):
    """Whether one note has all of `words`."""
    return any(all(word in note for word in words) for note in dataset.notes)


def parse(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def exported(dataset):
    """The labelled rows, where each point's label is its own index."""
    return parse(labelled_rows(dataset, np.arange(len(dataset.points))))
