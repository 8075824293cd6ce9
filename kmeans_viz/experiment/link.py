"""The address's fragment: the state of the page as text. docs/links.md gives the format."""

import base64
import math
from collections.abc import Callable
from dataclasses import dataclass, field, fields, replace
from typing import Any, cast
from urllib.parse import parse_qsl, urlencode

import numpy as np

from kmeans_viz.data.generate import PRESETS
from kmeans_viz.data.wording import shorten
from kmeans_viz.engine.errors import InputError
from kmeans_viz.experiment.settings import (
    CHOICES,
    MAX_K,
    PLACED,
    Algorithm,
    Display,
    Recipe,
    checked,
)
from kmeans_viz.experiment.timeline import EDITS, Edit, Kind

VERSION = 1
MAX_LENGTH = 20_000
MAX_STEP = 10_000
# Generated data lies in the unit cube, and no drag or camera goes far from it.
MAX_COORDINATE = 1_000.0

RECIPE_KEYS = [each.name for each in fields(Recipe)]
ALGORITHM_KEYS = [each.name for each in fields(Algorithm) if each.name != "placed"]
DISPLAY_KEYS = [each.name for each in fields(Display)]


@dataclass(frozen=True)
class Link:
    """`edits` maps a half-step's number to the edit that made it. `given` are the keys read."""

    recipe: Recipe
    algorithm: Algorithm
    display: Display = field(default_factory=Display)
    step: int = 0
    edits: dict[int, Edit] = field(default_factory=dict)
    camera: tuple[float, ...] | None = None
    given: frozenset[str] = frozenset()


def write(link: Link) -> str:
    # Every value that affects a result is spelled out, so that a new default changes no link.
    values: dict[str, Any] = {"v": VERSION}
    values |= {key: getattr(link.recipe, key) for key in RECIPE_KEYS}
    values |= {key: getattr(link.algorithm, key) for key in ALGORITHM_KEYS}
    values = {
        key: value for key, value in values.items() if value is not None and value is not False
    }
    values |= {
        key: getattr(link.display, key)
        for key in DISPLAY_KEYS
        if getattr(link.display, key) != getattr(Display(), key)
    }
    if link.algorithm.placed:
        values["placed"] = ";".join(",".join(map(repr, row)) for row in link.algorithm.placed)
    if link.step:
        values["step"] = link.step
    if link.edits:
        values["edits"] = ";".join(_write_edit(*item) for item in link.edits.items())
    if link.camera is not None:
        values["camera"] = ",".join(f"{value:.4f}" for value in link.camera)
    values = {
        key: int(value) if isinstance(value, bool) else value for key, value in values.items()
    }
    return urlencode(values, safe=",;:+")


def write_within_limit(link: Link) -> str:
    """As `write`. A history too long for a link is cut down to what follows its last edit."""
    fragment = write(link)
    if len(fragment) <= MAX_LENGTH // 2 or not link.edits:
        return fragment
    last = max(link.edits)
    algorithm = replace(link.algorithm, watch=False)
    edits = {1: link.edits[last]}
    return write(replace(link, algorithm=algorithm, edits=edits, step=link.step - last + 1))


def pairs(fragment: str) -> dict[str, str]:
    # The plus signs of “k-means++” are not spaces.
    return dict(parse_qsl(fragment.removeprefix("#").replace("+", "%2B"), keep_blank_values=True))


def read(fragment: str) -> tuple[Link, list[str]]:
    """The state that `fragment` gives, with the default for each bad value, and what was bad."""
    problems: list[str] = []
    given = pairs(fragment[: MAX_LENGTH + 1])
    if len(fragment) > MAX_LENGTH:
        problems.append(f"It is longer than {MAX_LENGTH:,} characters.")
        given = {}
    elif (version := given.pop("v", str(VERSION))) != str(VERSION):
        problems.append(f"Its format “{shorten(version, 8)}” needs a newer kmeans-viz.")
        given = {}

    understood: set[str] = set()

    def take(key: str, parse: Callable[[str], Any]) -> dict[str, Any]:
        if key in given:
            try:
                value = parse(given.pop(key))
                understood.add(key)
                return {key: value}
            except InputError as error:
                problems.append(str(error))
            except ValueError:
                problems.append(f"{key} is malformed or cut short.")
        return {}

    def settings(keys: list[str]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for key in keys:
            found |= take(key, lambda text, key=key: _setting(key, text))  # type: ignore[misc]
        return found

    data = settings(RECIPE_KEYS)
    recipe = replace(Recipe.of(data.get("preset", "blobs")), **data)
    algorithm = Algorithm(**{"k": PRESETS[recipe.preset].k, **settings(ALGORITHM_KEYS)})
    if placed := take("placed", _read_placed):
        algorithm = replace(algorithm, init=PLACED, k=len(placed["placed"]), **placed)
    link = Link(
        recipe,
        algorithm,
        Display(**settings(DISPLAY_KEYS)),
        **take("step", _read_step),
        **take("edits", lambda text: dict(map(_read_edit, text.split(";")))),
        **take("camera", _read_numbers),
        given=frozenset(understood),
    )
    if given:
        problems.append(f"“{shorten(next(iter(given)), 24)}” is not a setting.")
    return link, problems


def _setting(key: str, text: str) -> Any:
    value: Any = text
    if key not in CHOICES:
        try:
            number = float(text)
        except ValueError:
            return checked(key, text)
        value = int(number) if number.is_integer() and abs(number) < 1e16 else number
    return checked(key, value)


def _read_step(text: str) -> int:
    if not (text.isdecimal() and len(text) < 10 and int(text) <= MAX_STEP):
        raise InputError(f"step must be a whole number from 0 to {MAX_STEP:,}.")
    return int(text)


def _read_numbers(text: str) -> tuple[float, ...]:
    numbers = tuple(map(float, text.split(",")))
    if not all(math.isfinite(number) and abs(number) <= MAX_COORDINATE for number in numbers):
        raise ValueError
    return numbers


def _read_placed(text: str) -> tuple[tuple[float, ...], ...]:
    rows = tuple(map(_read_numbers, text.split(";")))
    if len(rows) > MAX_K or any(len(row) != 3 for row in rows):
        raise InputError(f"placed must be up to {MAX_K} centroids, as x,y,z;x,y,z.")
    return rows


def _write_edit(step: int, edit: Edit) -> str:
    # Exact bits: a rounded centroid could take a point from its neighbour.
    packed = base64.urlsafe_b64encode(edit.centroids.astype("<f8").tobytes()).decode()
    return f"{step}:{edit.kind}:{','.join(map(str, edit.marked))}:{packed}"


def _read_edit(text: str) -> tuple[int, Edit]:
    step, kind, marked, packed = text.split(":")
    centroids = np.frombuffer(base64.urlsafe_b64decode(packed), "<f8").reshape(-1, 3).copy()
    numbers = tuple(int(number) for number in marked.split(",") if number)
    if not (
        kind in EDITS
        and 1 <= len(centroids) <= MAX_K
        and (np.abs(centroids) <= MAX_COORDINATE).all()
        and all(0 <= number <= len(centroids) for number in numbers)
    ):
        raise ValueError
    return _read_step(step), Edit(cast(Kind, kind), centroids, numbers)
