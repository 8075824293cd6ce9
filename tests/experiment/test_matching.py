import numpy as np
import pytest

import kmeans_viz as kv
from kmeans_viz.experiment.matching import matched


def test_groups_take_their_clusters_numbers_and_noise_stays():
    truth = np.array([0, 0, 0, 1, 1, 2, -1])
    labels = np.array([1, 1, 0, 0, 0, 1, 0])
    assert matched(truth, labels).tolist() == [1, 1, 1, 0, 0, 2, -1]


@pytest.mark.parametrize("seed", range(10))
def test_no_two_groups_share_a_number(seed):
    rng = np.random.default_rng(seed)
    truth = rng.integers(-1, rng.integers(1, 60), 300)
    labels = rng.integers(0, rng.integers(1, 50), 300).astype(np.uint8)
    assert kv.adjusted_rand(truth, matched(truth, labels)) == 1
