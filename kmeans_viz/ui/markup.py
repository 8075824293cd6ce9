"""HTML and SVG in which every string is text unless it is marked as markup."""

import json
from collections.abc import Iterable
from html import escape


class Markup(str):
    """A string that is already escaped."""


def join(parts: Iterable[str]) -> Markup:
    return Markup("".join(part if isinstance(part, Markup) else escape(part) for part in parts))


def tag(name: str, /, *children: str, **attributes: object) -> Markup:
    """`name` is an element with its classes, as in "p.note". None leaves an attribute out."""
    element, *classes = name.split(".")
    if classes:
        attributes["class"] = " ".join(f"kv-{each}" for each in classes if each)
    written = "".join(
        f' {key.replace("_", "-")}="{escape(_text(value))}"'
        for key, value in attributes.items()
        if value is not None
    )
    if element == "input":
        return Markup(f"<input{written}>")
    return Markup(f"<{element}{written}>{join(children)}</{element}>")


def sends(action: str, *arguments: object) -> dict[str, object]:
    """Attributes that make a click on the element call `action` in Python."""
    return {"data_action": json.dumps([action, *arguments])}


def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return f"{value:.1f}" if isinstance(value, float) else str(value)
