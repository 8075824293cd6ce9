"""The dashboard as a user meets it: by the names of its controls. A plugin with the `app` fixture.

Python takes the page's messages in order. So a test shows that something had no effect by doing
a second thing, and expecting the outcome of that one alone.
"""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

import kmeans_viz as kv
from kmeans_viz.experiment.wording import UNDEFINED, figure, score
from tests.browser.driving import DESKTOP, wait_until_idle, wait_until_ready

# Only a failure waits this long. A loaded machine needs more than Playwright's five seconds.
expect.set_options(timeout=30_000)

OPEN_FRAGMENT = """fragment => new Promise((done) => {
  for (const popover of document.querySelectorAll(":popover-open")) popover.hidePopover();
  document.activeElement.blur();
  // The same fragment again would be no change.
  history.replaceState(null, "", "#elsewhere");
  addEventListener("hashchange", () => done(), { once: true });
  location.hash = fragment;
})"""

SHOWS_CENTROIDS = """([scene, expected]) => {
  const shown = scene.kvScene.state().centroids.flat();
  const isClose = (value, index) => Math.abs(value - expected[index]) < 1e-5;
  return shown.length === expected.length && shown.every(isClose);
}"""


@pytest.fixture
def app(page):
    """The shared page. Its motion is reduced, so that no test waits for a glide."""
    page.emulate_media(reduced_motion="reduce")
    yield App(page)
    page.emulate_media(reduced_motion="no-preference", color_scheme=DESKTOP["color_scheme"])
    page.set_viewport_size(DESKTOP["viewport"])


class App:
    """`root` picks one dashboard out of several."""

    def __init__(self, page, root=None):
        self.page = page
        self.root = root = root or page.locator(".kv-app")
        self.title = root.locator(".kv-title")
        self.caption = root.get_by_role("status")
        self.notice = root.get_by_role("alert")
        self.seed = root.get_by_role("spinbutton", name="Seed", exact=True)
        self.scene = root.locator(".kv-scene")

    def open(self, fragment=""):
        self.page.evaluate(OPEN_FRAGMENT, fragment)
        wait_until_ready(self.page)

    def idle(self):
        wait_until_idle(self.page)

    # Controls

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def press(self, *names):
        for name in names:
            self.button(name).click()

    def field(self, name):
        """The number beside a slider."""
        return self.root.get_by_role("spinbutton", name=f"{name} value", exact=True)

    def slider(self, name):
        return self.root.get_by_role("slider", name=name, exact=True)

    def enter(self, name, value):
        self.field(name).fill(str(value))
        self.field(name).press("Enter")

    def dropdown(self, name):
        return self.root.get_by_role("combobox", name=name, exact=True)

    def choose(self, name, label):
        self.dropdown(name).select_option(label=label)

    def switch(self, name):
        return self.root.get_by_role("checkbox", name=re.compile(f"^{re.escape(name)}"))

    def unfold(self, is_open=True):
        """Show or hide the rare settings."""
        fold = self.root.get_by_role("button", name=re.compile("^More"))
        if fold.get_attribute("aria-expanded") != str(is_open).lower():
            fold.click()
        expect(fold).to_have_attribute("aria-expanded", str(is_open).lower())

    def upload(self, path):
        with self.page.expect_file_chooser() as choosing:
            self.press("Open file")
        choosing.value.set_files(path)

    def export(self, item):
        with self.page.expect_download() as downloading:
            self.press("Export", item)
        return downloading.value

    # The cube

    def ask_scene(self, question):
        return self.scene.evaluate(f"({{ kvScene }}) => kvScene.{question}")

    def wait_for_scene(self, condition, value=None):
        """`condition` is JavaScript, of the scene's probe `scene` and of `value`."""
        self.page.wait_for_function(
            f"([{{ kvScene: scene }}, value]) => {condition}",
            arg=[self.scene.element_handle(), value],
            polling=20,
        )

    def place_of(self, what):
        """Where "point(3)" or "centroid(0)" comes to rest on the screen."""
        expect(self.scene).to_have_attribute("data-resting", "true")
        place = self.ask_scene(what)
        return place["x"], place["y"]

    def lone_points(self, n):
        """The first `n` points by how clear they stand of other points and of the centroids."""
        expect(self.scene).to_have_attribute("data-resting", "true")
        places = self.scene.evaluate("""({ kvScene: scene }) => [
          ...Array.from({ length: scene.state().points }, (_, index) => scene.point(index)),
          ...scene.state().centroids.map(scene.onScreen),
        ].map(({ x, y }) => [x, y])""")
        places, points = np.array(places), self.ask_scene("state().points")
        apart = np.linalg.norm(places[:points, None] - places, axis=2)
        apart[:, points:] -= 25  # A centroid's marker is much larger than a point.
        np.fill_diagonal(apart, np.inf)
        return np.argsort(-apart.min(axis=1))[:n].tolist()

    # Outcomes

    def metric(self, name):
        return self.root.locator(f'[data-metric="{name}"]')

    def expect_half_step(self, number):
        expect(self.field("Half-step")).to_have_value(str(number))

    def expect_centroids(self, centroids):
        self.page.wait_for_function(
            SHOWS_CENTROIDS,
            arg=[self.scene.element_handle(), np.ravel(centroids).tolist()],
            polling=20,
        )

    def expect_colours(self, groups):
        """Each point has the colour of its group, or is grey for −1. Rings are ignored."""
        self.wait_for_scene(
            "scene.shades().map((shade) => shade % 128 - 1).join() === value",
            ",".join(map(str, groups)),
        )

    def expect_scores(self, data, run):
        """The page's three numbers are those of `run`, a `kv.Lloyd` or a `kv.Fit` of `data`."""
        expected = dict.fromkeys(("inertia", "silhouette", "ari"), UNDEFINED)
        if run.labels is not None:
            expected["inertia"] = figure(run.inertia)
            expected["silhouette"] = score(kv.silhouette(data.points, run.labels, sample=200))
            if data.truth is not None:
                expected["ari"] = score(kv.adjusted_rand(data.truth, run.labels))
        for name, text in expected.items():
            expect(self.metric(name)).to_have_text(text)

    def expect_run(self, data, run):
        """The scores, the centroids and every point's colour, for generated data."""
        self.expect_scores(data, run)
        self.expect_centroids(run.centroids)
        self.expect_colours([-1] * len(data.points) if run.labels is None else run.labels)
