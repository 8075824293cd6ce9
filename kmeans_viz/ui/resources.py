"""The page's scripts, styles and prose, which live in files of their own."""

from importlib.resources import files


def static(*names: str) -> str:
    folder = files(__package__) / "static"
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in names)
