import numpy as np
import pytest

from kmeans_viz.ui.palette import COLOURS, UNASSIGNED
from kmeans_viz.ui.scene import Frame
from kmeans_viz.ui.scene.shades import CHANCE, RINGED, difference, shades_of


def shades(n, **fields):
    arrays = {name: np.array(values) for name, values in fields.items()}
    return shades_of(Frame(np.empty((0, 3)), **arrays), n).tolist()


def test_points_without_a_group_are_grey():
    assert shades(2) == [0, 0]
    assert shades(3, groups=[-1, 0, 49]) == [0, 1, 50]


def test_groups_beyond_the_palette_use_it_again():
    assert shades(4, groups=[-1, 50, 51, 1049]) == [0, 1, 2, 50]


def test_changed_points_are_ringed_and_keep_their_colour():
    assert shades(2, groups=[3, 3], changed=[True, False]) == [4 + RINGED, 4]


def test_chances_span_their_own_levels():
    assert shades(3, chances=[0, 1e-7, 3e-7]) == [CHANCE, CHANCE + 21, RINGED - 1]
    assert shades(2, chances=[0.0, 0.0]) == [CHANCE, CHANCE]


@pytest.mark.parametrize(
    ("changes", "size"), [(0, 0), (7, 35), (199, 995), (200, 1000), (900, 1000)]
)
def test_a_difference_rebuilds_the_new_shades_from_the_fewest_bytes(changes, size):
    rng = np.random.default_rng(changes)
    old = rng.integers(50, size=1000, dtype=np.uint8)
    new = old.copy()
    new[rng.choice(1000, changes, replace=False)] += 1
    sent = difference(old, new)
    assert sum(array.nbytes for array in sent.values()) == size
    old[sent.get("at", slice(None))] = sent.get("shades", old)
    assert np.array_equal(old, new)


def test_the_palette_has_fifty_colours_unlike_each_other_and_grey():
    rgb = np.array([list(bytes.fromhex(colour[1:])) for colour in (*COLOURS, UNASSIGNED)])
    gaps = np.linalg.norm(rgb[:, None] - rgb, axis=2)
    assert len(COLOURS) == 50 < CHANCE
    assert gaps[np.triu_indices(len(rgb), 1)].min() > 25
