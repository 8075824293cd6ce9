"""The 3D view on the real page, judged by its pixels where it can be."""

import io
import itertools

import numpy as np
import pytest
from PIL import Image, ImageColor
from playwright.sync_api import expect

import kmeans_viz as kv
from kmeans_viz.ui.palette import COLOURS
from tests.browser.app import App

pytest_plugins = ["tests.browser.app"]

LINK = "n=300&k=5&init=random&seed=3"
CORNERS = np.array(list(itertools.product((0, 1), repeat=3)))
TOWARDS_CAMERA = np.array([0.799, 0.389, 0.458])
PALETTE = np.array([ImageColor.getrgb(colour) for colour in COLOURS])

# Notes the scene's state at every frame, until it has changed and come to rest again.
FILM = """(scene) => {
  window.film = [];
  const shoot = () => {
    film.push(scene.kvScene.state());
    if (film.at(-1).frames === film[0].frames || scene.dataset.resting !== "true")
      requestAnimationFrame(shoot);
  };
  shoot();
}"""

COUNT_GPU_OBJECTS = """() => {
  const gl = document.querySelector(".jupyter-threejs canvas").getContext("webgl2");
  window.gpuObjects = 0;
  for (const name of ["createBuffer", "createTexture", "createProgram"]) {
    gl[name] = () => (gpuObjects++, WebGL2RenderingContext.prototype[name].call(gl));
  }
}"""


def assigned(app, link=LINK):
    app.open(link)
    app.page.mouse.move(0, 0)
    app.page.keyboard.press("ArrowRight")
    app.wait_for_scene("scene.shades()[0] > 0")


def state(app):
    expect(app.scene).to_have_attribute("data-resting", "true")
    return app.ask_scene("state()")


def photo(app):
    """The window's pixels, by row and column, once the scene is at rest."""
    state(app)
    return np.array(Image.open(io.BytesIO(app.page.screenshot())).convert("RGB"), dtype=int)


def on_screen(app, places):
    """(n, 2) window positions of places in the cube."""
    script = "({ kvScene }, places) => places.map(kvScene.onScreen)"
    found = app.scene.evaluate(script, np.asarray(places).tolist())
    return np.array([(place["x"], place["y"]) for place in found])


def colours_at(pixels, positions):
    return pixels[*positions.astype(int).T[::-1]]


def nearest_hue(colours, k):
    """Which of the first `k` cluster colours each of `colours` is a lit or shaded form of."""
    return (colours @ (PALETTE[:k] / np.linalg.norm(PALETTE[:k], axis=1)[:, None]).T).argmax(axis=1)


def changed_pixels(before, after):
    return np.count_nonzero(np.abs(before - after).max(axis=2) > 24)


def drag(app, start, by):
    app.page.mouse.move(*start)
    app.page.mouse.down()
    app.page.mouse.move(*np.add(start, by).tolist(), steps=2)
    app.page.mouse.up()


def touch(page, *strokes):
    """Move one finger along each stroke, a (start, end) pair, all at once."""
    session = page.context.new_cdp_session(page)
    for kind, share in ("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1):
        places = [np.add(start, share * np.subtract(end, start)) for start, end in strokes]
        fingers = [{"x": x, "y": y, "id": i} for i, (x, y) in enumerate(places)]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def expect_cube_to_fit(app):
    box = app.scene.bounding_box()
    corners = (on_screen(app, CORNERS) - (box["x"], box["y"])) / (box["width"], box["height"])
    assert corners.min() > 0.02
    assert corners.max() < 0.98
    assert np.ptp(corners, axis=0).max() > 0.55


@pytest.mark.parametrize("n", [300, 5000], ids=["quads", "GL points"])
def test_points_are_grey_and_then_take_the_colours_of_their_clusters(app, n):
    data = kv.preset("uniform", n=n)
    run = kv.Lloyd(data.points, 5, init="random", seed=3)
    run.assign()
    app.open(f"preset=uniform&n={n}&k=5&init=random&seed=3")
    front = np.argsort(-data.points @ TOWARDS_CAMERA)[:200]
    places = on_screen(app, data.points[front])
    grey = colours_at(photo(app), places)
    assert np.median(np.ptp(grey, axis=1)) < 30 < np.median(grey)

    app.press("Step")
    app.expect_colours(run.labels)
    # A rod of the frame or a drop line may cross a point or two.
    assert np.mean(nearest_hue(colours_at(photo(app), places), 5) == run.labels[front]) > 0.85


def test_points_that_changed_cluster_are_ringed_until_the_next_half_step(app):
    data = kv.preset("uniform", n=300)
    run = kv.Lloyd(data.points, 5, init="random", seed=3)
    run.assign()
    first = run.labels
    run.update()
    run.assign()
    changed = run.labels != first

    def ringed():
        white = photo(app).min(axis=2) > 190
        places = on_screen(app, data.points).astype(int)
        return np.array([white[y - 9 : y + 10, x - 9 : x + 10].sum() > 20 for x, y in places])

    assigned(app, f"preset=uniform&{LINK}")
    app.press("Step", "Step")
    app.expect_colours(run.labels)
    rings = ringed()
    assert rings[changed].mean() > 0.8 > 0.3 > rings[~changed].mean()
    app.press("Step")
    app.wait_for_scene("Math.max(...scene.shades()) <= 5")
    assert ringed()[changed].mean() < 0.2


def test_centroids_glide_with_their_walls_unless_motion_is_reduced_and_then_all_is_still(app):
    def filmed(key):
        app.scene.evaluate(FILM)
        app.page.keyboard.press(key)
        app.page.wait_for_function("film.at(-1).frames > film[0].frames")
        state(app)
        return {str(shot["centroids"][0]) for shot in app.page.evaluate("film")}

    assigned(app, f"{LINK}&speed=0.25")
    without_walls = photo(app)
    app.switch("Cluster boundaries").click()
    app.wait_for_scene("scene.state().wallTriangles > 0")
    assert changed_pixels(without_walls, photo(app)) > 1000
    assert len(filmed("ArrowRight")) <= 2

    app.page.emulate_media(reduced_motion="no-preference")
    assert len(filmed("ArrowLeft")) > 2
    app.idle()
    frames = state(app)["frames"]
    app.page.wait_for_timeout(300)
    assert state(app)["frames"] == frames


def test_a_drag_orbits_the_wheel_zooms_and_a_double_click_goes_home(app):
    assigned(app)
    home, corners = photo(app), on_screen(app, CORNERS)
    drag(app, (330, 160), (90, 30))
    assert changed_pixels(home, photo(app)) > 5000
    turned = np.ptp(on_screen(app, CORNERS), axis=0)
    app.page.mouse.wheel(0, -200)
    app.wait_for_scene("scene.state().camera[2] > 1")
    assert (np.ptp(on_screen(app, CORNERS), axis=0) > 1.2 * turned).all()

    app.page.mouse.dblclick(300, 130)
    assert state(app)["camera"] is None
    assert np.array_equal(on_screen(app, CORNERS), corners)


def test_a_dragged_centroid_follows_the_mouse_and_the_camera_stays(app):
    assigned(app)
    start = on_screen(app, state(app)["centroids"])[3]
    drag(app, app.place_of("centroid(3)"), (40, -70))
    app.expect_half_step(2)
    after = state(app)
    assert np.allclose(on_screen(app, after["centroids"])[3] - start, (40, -70), atol=1)
    assert after["camera"] is None


def test_the_keyboard_orbits_zooms_and_moves_a_centroid_and_leaves_the_page_its_keys(app):
    app.open(LINK)
    before = state(app)["centroids"]
    app.root.get_by_role("application", name="3D view").focus()
    for key in "a", "ArrowUp", "+", "n", "l":
        app.page.keyboard.press(key)
    app.expect_half_step(1)
    turn, tilt, zoom, *_ = state(app)["camera"]
    assert (turn, tilt, zoom) == pytest.approx((1.17, 0.52, 1.2))
    moves = on_screen(app, state(app)["centroids"]) - on_screen(app, before)
    assert np.allclose(moves, [(16, 0)] + 4 * [(0, 0)], atol=0.5)

    app.page.keyboard.press("ArrowRight")
    app.expect_half_step(2)
    app.page.keyboard.press("0")
    assert state(app)["camera"] is None


def test_an_isolated_cluster_stands_out_until_a_click_on_the_background(app):
    assigned(app)
    points, groups = kv.blobs(300).points, np.array(app.ask_scene("shades()")) - 1
    places = on_screen(app, points)
    before = colours_at(photo(app), places).max(axis=1)
    app.page.mouse.click(*app.place_of("centroid(0)"))
    app.wait_for_scene("scene.state().isolated === 0")
    kept = colours_at(photo(app), places).max(axis=1) / before
    assert np.median(kept[groups != 0]) < 0.6 < 0.9 < np.median(kept[groups == 0])
    app.page.mouse.click(300, 200)
    app.wait_for_scene("scene.state().isolated === null")


def test_a_large_cloud_is_sampled_while_it_moves_and_complete_at_rest(app):
    data = kv.blobs(100_000, noise=0.02)
    assigned(app, "n=100000&noise=0.02&k=8&init=corner")
    shades, sample = np.array(app.ask_scene("shades()")), app.ask_scene("sample()")
    sizes, sampled = np.bincount(shades, minlength=9), np.bincount(shades[sample], minlength=9)
    assert len(sample) < 12_000
    assert 0 < sizes[sizes > 0].min() < 200
    assert (sampled >= np.minimum(sizes, 60)).all()

    left_out = np.setdiff1d(np.flatnonzero(data.truth_codes == -1), sample)[:300]
    places = on_screen(app, data.points[left_out])
    assert np.mean(colours_at(photo(app), places).max(axis=1) > 75) > 0.97

    # The point nearest the camera is hidden by no other.
    front = int((data.points @ TOWARDS_CAMERA).argmax())
    app.page.mouse.move(*app.place_of(f"point({front})"))
    expect(app.root.locator(".kv-scene-tooltip strong")).to_contain_text(
        data.describe_row(front)[0]
    )


def test_the_cube_fits_any_window_and_its_points_stay_round(app):
    assigned(app, "preset=uniform&n=20&k=1")
    for width, height in (1900, 640), (1100, 1000):
        app.page.set_viewport_size({"width": width, "height": height})
        app.page.wait_for_function(
            "(scene) => scene.clientWidth === scene.querySelector('canvas').width",
            arg=app.scene.element_handle(),
        )
        pixels = photo(app)
        expect_cube_to_fit(app)
        places = on_screen(app, kv.preset("uniform", n=20).points).astype(int)
        blue = pixels[..., 2] - pixels[..., 0] > 65
        lit = np.array([blue[y - 8 : y + 9, x - 8 : x + 9] for x, y in places])
        wide, tall = (np.median(lit.any(axis).sum(axis=1)) for axis in (1, 2))
        assert 5 < wide < 16
        assert abs(wide - tall) <= 1


@pytest.mark.parametrize("columns", [1, 2])
def test_flat_data_is_seen_face_on_and_a_drag_stays_on_it(app, tmp_path, columns):
    values = np.random.default_rng(0).normal(size=(60, columns)) + np.repeat([0, 9], 30)[:, None]
    path = tmp_path / "flat.csv"
    np.savetxt(path, values, delimiter=",", header=",".join("ab"[:columns]), comments="")
    app.open()
    app.upload(path)
    app.wait_for_scene("scene.state().points === 60 && scene.state().centroids.length")
    app.idle()
    left, right = on_screen(app, [(0, 0.5, 0.5), (1, 0.5, 0.5)])
    assert left[1] == pytest.approx(right[1])

    drag(app, app.place_of("centroid(0)"), ((left + right) / 2 - app.place_of("centroid(0)")) + 40)
    expected = 0.5 + 40 / (right[0] - left[0])
    app.wait_for_scene("Math.abs(scene.state().centroids[0][0] - value) < 0.01", expected)
    assert state(app)["centroids"][0][columns:] == pytest.approx([0.5] * (3 - columns))


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_the_saved_picture_is_the_scene_with_its_background_and_markers(app, theme):
    app.page.emulate_media(color_scheme=theme)
    assigned(app)
    box, pixels = app.scene.bounding_box(), photo(app)
    left, top, width, height = (round(box[key]) for key in ("x", "y", "width", "height"))
    saved = np.array(Image.open(app.export("Picture (PNG)").path()).convert("RGBA"), dtype=int)
    assert saved.shape == (height, width, 4)
    assert saved[..., 3].min() == 255
    assert (saved[0, 0, :3].mean() > 200) == (theme == "light")
    # The page's caption and buttons lie over the top and the bottom.
    shown = pixels[top + 100 : top + height - 100, left : left + width]
    assert changed_pixels(shown, saved[100:-100, :, :3]) < 50


def test_changes_of_data_make_no_new_gpu_objects(app):
    def show_each(sizes):
        for n in sizes:
            assigned(app, f"n={n}&k={2 + n % 7}")
            state(app)

    show_each([100, 9000])
    app.page.evaluate(COUNT_GPU_OBJECTS)
    show_each([50, 4096, 4097, 12_000, 700])
    assert app.page.evaluate("gpuObjects") == 0


def test_a_lost_context_gives_a_message_and_the_picture_returns_with_it(app):
    assigned(app)
    app.idle()
    before, centroids = photo(app), state(app)["centroids"]
    notice = app.root.locator(".kv-scene-notice")
    app.scene.evaluate("""(scene) => {
      const gl = scene.querySelector("canvas").getContext("webgl2");
      window.loser = gl.getExtension("WEBGL_lose_context");
      loser.loseContext();
    }""")
    expect(notice).to_contain_text("Reload")
    app.press("Step")
    app.expect_half_step(2)
    app.page.evaluate("loser.restoreContext()")
    expect(notice).to_be_hidden()
    app.press("Back")
    app.expect_centroids(centroids)
    assert changed_pixels(before[120:800, 300:1090], photo(app)[120:800, 300:1090]) == 0


def test_without_webgl_the_page_says_so_and_still_runs(open_page):
    refuse = """const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, ...options) {
      return kind.includes("webgl") ? null : getContext.call(this, kind, ...options);
    };"""
    app = App(open_page(LINK, before=lambda page: page.add_init_script(refuse)))
    expect(app.root.locator(".kv-scene-notice")).to_contain_text("needs WebGL")
    app.press("Converge")
    expect(app.caption).to_contain_text("Converged")


def test_on_a_dense_phone_the_canvas_is_sharp_and_fingers_orbit_zoom_and_drag(open_page):
    phone = {"viewport": {"width": 390, "height": 844}, "device_scale_factor": 2, "has_touch": True}
    app = App(open_page(LINK, **phone))
    widths = app.scene.locator("canvas").evaluate_all("(all) => all.map(({ width }) => width)")
    assert widths == [780, 780]
    expect_cube_to_fit(app)

    start = app.place_of("centroid(3)")
    touch(app.page, (start, np.add(start, (-30, 20))))
    app.expect_half_step(1)
    assert state(app)["camera"] is None

    y = app.scene.bounding_box()["y"] + 110
    touch(app.page, ((20, y), (70, y)))
    turn, _, zoom, *_ = state(app)["camera"]
    assert (turn, zoom) == pytest.approx((0.7, 1))
    touch(app.page, ((150, y), (125, y)), ((250, y), (275, y)))
    assert state(app)["camera"][::2][:2] == pytest.approx([turn, 1.5])
