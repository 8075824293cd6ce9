"""Fuzz the link parser: `pip install atheris`, then `python fuzz/links.py -max_total_time=60`.

Any fragment must give a state, which can be written and read back without a fault.
"""

import sys

import atheris

with atheris.instrument_imports(include=["kmeans_viz.experiment"]):
    from kmeans_viz.experiment import link

KEYS = [*link.RECIPE_KEYS, *link.ALGORITHM_KEYS, *link.DISPLAY_KEYS]
KEYS += ["v", "step", "edits", "placed", "camera"]
PIECES = ["0", "1", "-", ".", "e9", "nan", ",", ";", ":", "%", "&", "drag", "placed", "A" * 32]


def check(data: bytes) -> None:
    source = atheris.FuzzedDataProvider(data)
    fragment = ""
    while source.remaining_bytes():
        fragment += f"&{source.PickValueInList(KEYS)}="
        for _ in range(source.ConsumeIntInRange(0, 9)):
            is_raw = source.ConsumeIntInRange(0, 3) == 0
            fragment += source.ConsumeUnicode(3) if is_raw else source.PickValueInList(PIECES)
    state, problems = link.read(fragment)
    " ".join(problems).encode()  # A message that cannot be encoded never reaches the page.
    again, problems = link.read(link.write(state))
    assert not problems, (fragment, problems)
    assert (again.recipe, again.algorithm) == (state.recipe, state.algorithm), fragment


if __name__ == "__main__":
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
