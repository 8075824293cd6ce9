"""The example table that ships with the package: made-up designs for a six-metre beam."""

from pathlib import Path

from kmeans_viz.data.save import save
from kmeans_viz.engine.errors import InputError

EXAMPLE = Path(__file__).with_name("beams.csv")


def copy_example(folder: Path) -> Path:
    """Copy the example into `folder`, unless another file there has its name."""
    target, content = folder / EXAMPLE.name, EXAMPLE.read_bytes()
    if target.exists() and not (target.is_file() and target.read_bytes() == content):
        raise InputError(f"Another {target} is here already. Move it, or use another folder.")
    save(target, content)
    return target
