"""Links live on in slides, so these must show the same in every version. Add some; change none."""

import json
import zlib
from pathlib import Path

import numpy as np
import pytest

from tests.experiment.helpers import opened

SAVED = json.loads(Path(__file__).with_name("saved_links.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("saved", SAVED, ids=range(len(SAVED)))
def test_a_saved_link_shows_what_it_showed(saved):
    experiment = opened(saved["link"])
    run = experiment.run
    assert experiment.notice is None
    assert (run.timeline.position, run.entry.kind) == (saved["step"], saved["kind"])
    assert run.entry.inertia == pytest.approx(saved["inertia"], rel=1e-8)
    assert np.bincount(run.labels).tolist() == saved["sizes"]
    assert zlib.crc32(run.labels.astype(np.uint8).tobytes()) == saved["labels_crc"]
