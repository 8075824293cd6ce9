"""The camera as five numbers: turn and tilt in radians, zoom, and a shift right and down."""

from collections.abc import Sequence

from kmeans_viz.engine.errors import InputError

Camera = tuple[float, ...]

# The browser keeps the camera within these too. The least tilt is still above the bench.
LIMITS = {
    "turn": (-3.1416, 3.1416),
    "tilt": (-0.1, 1.55),
    "zoom": (0.4, 20.0),
    "shift right": (-1.0, 1.0),
    "shift down": (-1.0, 1.0),
}


def checked_camera(values: Sequence[float]) -> Camera:
    """`values` as a camera, if they are one."""
    if len(values) != len(LIMITS):
        raise InputError(f"A camera is {len(LIMITS)} numbers: {', '.join(LIMITS)}.")
    for value, (name, (low, high)) in zip(values, LIMITS.items(), strict=True):
        if not (isinstance(value, int | float) and low <= value <= high):
            raise InputError(f"The camera's {name} must be a number from {low:g} to {high:g}.")
    return tuple(map(float, values))
