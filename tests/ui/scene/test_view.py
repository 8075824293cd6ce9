import json
from dataclasses import fields

import numpy as np
import pytest
from ipywidgets.widgets.widget import _instances as live_widgets

from kmeans_viz.data.projection import Axis
from kmeans_viz.engine.errors import InputError
from kmeans_viz.ui.scene import Frame, Layers, Scene, SceneEvents
from kmeans_viz.ui.scene.graph import FILES

AXES = [Axis(name, [(0.5, "½")]) for name in "xyz"]
POSITIONS = np.random.default_rng(0).random((100, 3))
CENTROIDS = np.array([[0.2, 0.5, 0.5], [0.8, 0.5, 0.5]])
GROUPS = (POSITIONS[:, 0] > 0.5).astype(int)


class Browser:
    """The far end of a scene's messages. `events` lists the calls that reach the scene's owner."""

    def __init__(self):
        self.events, self._inbox, self._data = [], [], None
        self.scene = Scene(
            SceneEvents(*(self._recorder(each.name) for each in fields(SceneEvents)))
        )
        self.scene.widget.send = self._receive

    def _recorder(self, name):
        return lambda *values: self.events.append((name, *(np.array(v).tolist() for v in values)))

    def _receive(self, content, buffers):
        message = json.loads(json.dumps(content, allow_nan=False))
        for (name, dtype), buffer in zip(message.pop("types"), buffers, strict=True):
            message[name] = np.frombuffer(buffer, dtype)
        if message["kind"] == "data":
            self._data = message["serial"]
        self._inbox.append(message)

    def say(self, kind, **values):
        self.scene.widget._handle_custom_msg({"kind": kind, "data": self._data, **values}, [])

    def read(self):
        """The messages since the last call, by kind."""
        messages, self._inbox = self._inbox, []
        return {message["kind"]: message for message in messages}


@pytest.fixture
def unopened():
    browser = Browser()
    browser.scene.show_data(POSITIONS, AXES)
    browser.scene.show(
        Frame(CENTROIDS, GROUPS, trails=list(CENTROIDS[:, None]), seconds=1, token=7)
    )
    yield browser
    browser.scene.close()


@pytest.fixture
def browser(unopened):
    unopened.say("hello")
    return unopened


def test_nothing_is_sent_until_a_view_says_hello_and_then_each_gets_everything(unopened):
    unopened.scene.show_layers(Layers(isolated=1))
    unopened.scene.set_camera((1, 0.5, 2, 0, 0))
    assert not unopened.read()
    for _ in range(2):
        unopened.say("hello")
        sent = unopened.read()
        assert np.array_equal(sent["data"]["positions"], POSITIONS.astype(np.float32).ravel())
        assert sent["data"]["axes"][1] == {"name": "y", "ticks": [[0.5, "½"]]}
        assert np.array_equal(sent["frame"]["shades"], GROUPS + 1)
        assert np.allclose(sent["frame"]["trails"], CENTROIDS.ravel())
        assert sent["frame"]["seconds"] == 0
        assert sent["layers"]["isolated"] == 1
        assert sent["camera"]["camera"] == [1, 0.5, 2, 0, 0]


def test_only_what_changed_is_sent(browser):
    browser.read()
    groups = GROUPS.copy()
    groups[42] = 5
    browser.scene.show_layers(Layers())
    browser.scene.set_picking(False)
    browser.scene.show(Frame(CENTROIDS, groups, trails=list(CENTROIDS[:, None])))
    sent = browser.read()
    assert list(sent) == ["frame"]
    assert (sent["frame"]["at"].tolist(), sent["frame"]["shades"].tolist()) == ([42], [6])
    assert "trails" not in sent["frame"]

    browser.scene.show(Frame(CENTROIDS + 0.1, groups))
    assert "shades" not in browser.read()["frame"]


def test_drawn_is_reported_once_and_only_for_the_latest_frame(browser):
    earlier = browser.read()["frame"]["serial"]
    browser.scene.show(Frame(CENTROIDS, token=8))
    latest = browser.read()["frame"]["serial"]
    browser.say("drawn", frame=earlier)
    assert not browser.events
    browser.say("drawn", frame=latest)
    browser.say("drawn", frame=latest)
    assert browser.events == [("drawn", 8)]


def test_what_the_user_does_reaches_the_owner(browser):
    browser.say("hovered", index=99)
    browser.say("point", index=0)
    browser.say("centroid", index=1)
    browser.say("dragged", index=0, position=[0.25, -1, 2])
    browser.say("background")
    assert browser.events == [
        ("hovered", 99),
        ("point_clicked", 0),
        ("centroid_clicked", 1),
        ("dragged", 0, [0.25, 0, 1]),
        ("background_clicked",),
    ]


def test_news_of_things_that_are_gone_is_dropped(browser):
    earlier = browser.read()["data"]["serial"]
    browser.scene.show_data(POSITIONS[:10], AXES)
    browser.say("point", index=3, data=earlier)
    browser.say("hovered", index=10)
    browser.say("centroid", index=0)
    browser.say("dragged", index=0, position=[0, 0, 0])
    assert not browser.events


@pytest.mark.parametrize(("axes", "depth"), [(AXES, 1), ([*AXES[:2], None], 0.06)])
def test_walls_are_sent_for_the_centroids_asked_about_and_hug_flat_data(browser, axes, depth):
    browser.scene.show_data(POSITIONS, axes)
    browser.say("walls", centroids=[[0.1, 0.5, 0.5], [0.5, 0.5, 0.5]], request="mine")
    walls = browser.read()["walls"]
    corners = walls["triangles"].reshape(-1, 3)
    assert walls["request"] == "mine"
    assert np.allclose(corners[:, 0], 0.3)
    assert np.allclose(np.ptp(corners, axis=0), [0, 1, depth])


def test_the_camera_is_as_last_reported(browser):
    assert browser.scene.camera is None
    browser.say("camera", camera=[-np.pi, 0.2, 3, 0, 0.5])
    assert browser.scene.camera == (-np.pi, 0.2, 3, 0, 0.5)
    browser.scene.set_camera([round(value, 4) for value in browser.scene.camera])
    browser.say("camera", camera=None)
    assert browser.scene.camera is None


@pytest.mark.parametrize(
    ("camera", "cause"),
    [
        ((), "5 numbers"),
        ((0, 0, 1), "5 numbers"),
        ((np.nan, 0, 1, 0, 0), "turn"),
        ((0, -1, 1, 0, 0), "tilt"),
        ((0, 0, 0, 0, 0), "zoom"),
        ((0, 0, 1, "left", 0), "shift right"),
    ],
)
def test_a_camera_that_is_nonsense_is_refused(browser, camera, cause):
    with pytest.raises(InputError, match=cause):
        browser.scene.set_camera(camera)
    assert browser.scene.camera is None


def test_the_widgets_are_few_and_fixed_and_closing_frees_them():
    before = set(live_widgets)
    browser = Browser()
    browser.say("hello")
    opened = set(live_widgets)
    assert len(opened - before) <= 35
    for n in range(1, 100):
        browser.scene.show_data(POSITIONS[:n], AXES)
        browser.scene.show(Frame(POSITIONS[: n % 51], GROUPS[:n]))
    assert set(live_widgets) == opened
    browser.scene.close()
    assert set(live_widgets) == before


def test_the_baked_assets_are_under_a_megabyte():
    assert 0 < sum(len(file.read_bytes()) for file in (FILES / "baked").iterdir()) < 1_000_000
