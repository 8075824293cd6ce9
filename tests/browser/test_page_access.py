"""The page for a keyboard, a screen reader, a phone and a projector."""

import pytest
from playwright.sync_api import expect

from kmeans_viz.data.example import EXAMPLE
from kmeans_viz.experiment.tours import tours
from kmeans_viz.hosts.site.tools import download_npm

pytest_plugins = ["tests.browser.app"]

AXE = {"axe-core": "4.14.1"}
BUTTONS = ["Step", "Back", "Play", "Converge", "Restart", "New data"]
BUTTONS += ["Best of 10", "Escape", "Compare starts"]

SERIOUS_FAULTS = """async () => {
  const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
}"""

# The elements that the user can scroll, in either direction.
SCROLLING = """() => [...document.querySelectorAll("html, body, body *")].flatMap((element) => {
  const style = getComputedStyle(element);
  const scrolls = (overflow) => element.matches("html") || /auto|scroll/.test(overflow);
  const classes = [...(element.closest("[class*=kv-]")?.classList ?? [])];
  const name = classes.findLast((each) => each.startsWith("kv-")) ?? element.localName;
  return [
    scrolls(style.overflowX) && element.scrollWidth > element.clientWidth + 1 && `${name} sideways`,
    scrolls(style.overflowY) && element.scrollHeight > element.clientHeight + 1 && name,
  ].filter(Boolean);
})"""

# How an element and its parts look, in whatever a mark of focus could change.
LOOKS = """window.looks = (element) => [element, ...element.children].map((part) => {
  const { outlineStyle, boxShadow, borderColor, stroke, fill } = getComputedStyle(part);
  return [outlineStyle, boxShadow, borderColor, stroke, fill].join();
}).join();
window.controls = new Map(
  [...document.querySelectorAll("button, input, select, canvas[tabindex], [role=button]")]
    .filter((control) => control.checkVisibility() && !control.disabled)
    .map((control) => [control, looks(control)]),
);
document.addEventListener("keyup", ({ target }) => {
  if (controls.get(target) !== looks(target)) controls.delete(target);
});
document.querySelectorAll("button, input, select, [tabindex]").length"""


@pytest.fixture(scope="session")
def axe(tmp_path_factory):
    return download_npm(AXE, tmp_path_factory.mktemp("axe"))["axe-core"]["axe.min.js"].decode()


def show_a_lesson(app):
    """A tour, the comparison, the rare settings and a notice, all at once."""
    app.open()
    app.press("Tours", tours()["choosing-k"].title)
    expect(app.caption).to_contain_text("Best of 10")
    app.press("Compare starts")
    expect(app.button("Close Starts compared")).to_be_visible()
    app.unfold()
    app.enter("k", 0)
    expect(app.notice).to_contain_text("k must be")
    app.idle()


def show_a_file(app):
    app.open()
    app.upload(EXAMPLE)
    app.press("Cluster 0")
    expect(app.button("Cluster 0 alone · Show all")).to_be_visible()
    app.idle()


def show_help(app):
    app.open()
    app.idle()
    app.press("Help")


@pytest.mark.parametrize("show", [show_a_lesson, show_a_file, show_help])
def test_axe_finds_no_serious_fault_in_either_theme(app, axe, show):
    show(app)
    if not app.page.evaluate("'axe' in window"):
        # With `define` hidden, axe does not register with the page's module loader.
        app.page.evaluate(f"() => {{ const define = undefined; {axe} }}")
    faults, colours = {}, set()
    for theme in ("light", "dark"):
        app.page.emulate_media(color_scheme=theme)
        colours.add(app.caption.evaluate("(caption) => getComputedStyle(caption).color"))
        faults[theme] = app.page.evaluate(SERIOUS_FAULTS)
    assert faults == {"light": [], "dark": []}
    assert len(colours) == 2


def test_tab_reaches_every_control_and_shows_where_it_is(app):
    app.open("step=1&table=1")
    app.unfold()
    app.idle()
    app.page.evaluate("document.activeElement.blur()")
    for _ in range(app.page.evaluate(LOOKS)):
        app.page.keyboard.press("Tab")
    assert app.page.evaluate("[...controls.keys()].map((control) => control.outerHTML)") == []


def test_nothing_scrolls_at_1440_by_900_and_only_the_side_panels_at_1280_by_720(app):
    app.open("init=corner")
    app.unfold(False)
    app.idle()
    assert app.page.evaluate(SCROLLING) == []
    app.open("step=99")
    app.idle()
    assert app.page.evaluate(SCROLLING) == []

    app.page.set_viewport_size({"width": 1280, "height": 720})
    assert set(app.page.evaluate(SCROLLING)) <= {"kv-left", "kv-right"}
    for name in ("Step", "Converge"):
        expect(app.button(name)).to_be_in_viewport(ratio=1)


def test_on_a_phone_the_cube_comes_first_and_no_button_is_folded_away(app):
    app.page.set_viewport_size({"width": 390, "height": 844})
    app.open("step=1")
    app.unfold(False)
    app.title.scroll_into_view_if_needed()
    for first in (app.scene, app.caption, *map(app.button, BUTTONS[:5])):
        expect(first).to_be_in_viewport(ratio=1)
    for name in BUTTONS:
        # A trial click fails if the button is hidden or covered.
        app.button(name).click(trial=True)
        expect(app.button(name)).to_be_in_viewport(ratio=0.99)
    assert not [name for name in app.page.evaluate(SCROLLING) if "sideways" in name]


@pytest.mark.parametrize("show", [show_a_lesson, show_a_file, show_help])
def test_on_a_phone_nothing_scrolls_sideways(app, show):
    app.page.set_viewport_size({"width": 390, "height": 844})
    show(app)
    sideways = {name for name in app.page.evaluate(SCROLLING) if "sideways" in name}
    assert not sideways
