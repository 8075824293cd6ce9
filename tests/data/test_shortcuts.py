import random

import pytest

from kmeans_viz.data.readers import delimited
from kmeans_viz.engine.errors import InputError
from kmeans_viz.engine.jobs import drain

ODD_CELLS = [
    "", " ", "NA", "nan", "x", " b", '"c"', '"d,e"', '"f\ng"', '"h""i"', '5"', '"j"k', '""',
    '"open', '"3"', "1.234", "1,234", '"2,5"', "1e3", "1_0", "−4", "0x1", "# c", '"#"', "```",
    "9" * 30,
]  # fmt: skip


def outcome(text):
    try:
        table = drain(delimited.delimited_job(text))
    except InputError as error:
        return str(error)
    columns = [
        (c.name, c.words, c.values(".").tobytes(), c.values(",").tobytes()) for c in table.columns
    ]
    return columns, table.unusable, [table.row(index) for index in range(table.rows)]


@pytest.mark.parametrize("separator", ",; \t")
def test_the_shortcuts_agree_with_the_csv_module(separator, monkeypatch):
    rng = random.Random(separator)
    texts = []
    for _ in range(150):
        rows = [[f"p{i}", f"{i}.5", str(i * i)] for i in range(14)]
        for _ in range(rng.randint(1, 3)):
            row = rng.choice(rows[7:])
            at = rng.randrange(3)
            row[at : at + rng.choice([0, 1, 1, 1, 2])] = [rng.choice(ODD_CELLS)]
        rows.insert(rng.randint(7, 14), rng.choice([[], [""] * 3, ["x", "y", "z"], rows[0]]))
        texts.append("".join(separator.join(row) + "\n" for row in [["x", "y", "z"], *rows]))
    # Blocks of two or three rows, so that small tables take the shortcuts too.
    for name, value in {"HEAD_ROWS": 6, "BLOCK_ROWS": 2, "BLOCK_CELLS": 1}.items():
        monkeypatch.setattr(delimited, name, value)

    quick = list(map(outcome, texts))
    for name in ("parse_regular", "split_regular"):
        monkeypatch.setattr(delimited, name, lambda *_: None)
    for text, result in zip(texts, quick, strict=True):
        assert result == outcome(text), text
