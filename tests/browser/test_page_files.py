"""The user's own data: in by upload or drop, and out again as the command line writes it."""

import csv
import io
import json
import re

import numpy as np
import openpyxl
import optuna
import pytest
from optuna.storages.journal import JournalFileBackend, JournalStorage
from playwright.sync_api import expect

import kmeans_viz as kv
from kmeans_viz.cli import main
from kmeans_viz.data.example import EXAMPLE
from kmeans_viz.experiment.wording import UNDEFINED, figure, score

pytest_plugins = ["tests.browser.app"]

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture
def agrees(app, tmp_path, capsys):
    """`agrees(file, *options)` expects the page to show and save what `kmeans-viz fit` does."""

    def agrees(file, *options, rows=False):
        output = tmp_path / "labelled.csv"
        assert main(["fit", str(file), "--json", "--output", str(output), *options]) == 0
        report = json.loads(capsys.readouterr().out)
        expect(app.title).to_contain_text(f"{report['rows_used']:,}")
        expect(app.metric("inertia")).to_have_text(figure(report["inertia"]))
        expect(app.field("k")).to_have_value(str(report["k"]))
        for name in ("silhouette", "ari"):
            text = UNDEFINED if report[name] is None else score(report[name])
            expect(app.metric(name)).to_have_text(text)
        if rows:
            assert app.export("Labelled rows (CSV)").path().read_bytes() == output.read_bytes()
        return report

    app.open()
    return agrees


def write_table(path, header, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header, *rows])
    return path


def read_table(download):
    return list(csv.DictReader(io.StringIO(download.path().read_text(encoding="utf-8-sig"))))


def groups(n, blobs):
    return kv.blobs(n, blobs, spread=0.04, noise=0).points.round(4).tolist()


def test_a_table_opens_on_the_answer_of_the_command_line(app, agrees):
    app.upload(EXAMPLE)
    report = agrees(EXAMPLE, rows=True)
    expect(app.root.get_by_role("list", name="Notes").get_by_role("listitem")).to_have_text(
        kv.load(EXAMPLE).notes
    )
    sizes = app.root.locator(".kv-profile tbody td:first-of-type")
    expect(sizes).to_have_text([re.compile(f"^{size} ") for size in report["sizes"]])

    download = app.export("Centroids (CSV)")
    assert download.suggested_filename == "beams-centroids.csv"
    centroids = [[float(row[name]) for name in report["columns"]] for row in read_table(download)]
    assert np.array(centroids) == pytest.approx(np.array(report["centroids"]), rel=1e-5)
    assert app.export("Picture (PNG)").path().read_bytes().startswith(b"\x89PNG")

    app.press("Restart", "Step")
    expect(app.caption).to_contain_text("Iteration 1 · Assign")


def test_the_options_of_a_table_are_those_of_the_command_line(app, agrees):
    app.upload(EXAMPLE)
    columns = [name for name in agrees(EXAMPLE)["columns"] if name != "cost_eur"]
    options = []
    for change, option in [
        (lambda: app.enter("k", 3), ["-k", "3"]),
        (lambda: app.choose("Truth", "material"), ["--truth", "material"]),
        (lambda: app.choose("Scale", "range"), ["--scale", "range"]),
        (lambda: app.switch("cost_eur").click(), ["--columns", ",".join(columns)]),
    ]:
        change()
        options += option
        agrees(EXAMPLE, *options)
    expect(app.switch("cost_eur")).not_to_be_checked()

    app.root.get_by_role("textbox", name="Missing").fill("317")
    app.page.keyboard.press("Enter")
    report = agrees(EXAMPLE, *options, "--missing", "317")
    assert report["rows_used"] < report["rows"]


def test_a_projection_says_so_and_another_view_keeps_the_run(app, agrees):
    app.upload(EXAMPLE)
    agrees(EXAMPLE)
    note = app.root.locator(".kv-projection")
    expect(note).to_contain_text("%")
    expect(app.switch("Cluster boundaries")).to_be_disabled()
    expect(app.root.get_by_text("Off in a projection")).to_be_visible()

    centroids = app.ask_scene("state().centroids")
    app.choose("View", "cost_eur")
    app.choose("z axis", "carbon_kg")
    expect(note).not_to_contain_text("%")
    app.wait_for_scene("scene.state().centroids[0][0] !== value", centroids[0][0])
    agrees(EXAMPLE)


def test_a_point_shows_its_row_and_a_click_isolates_its_cluster(app, agrees):
    app.upload(EXAMPLE)
    agrees(EXAMPLE)
    rows = read_table(app.export("Labelled rows (CSV)"))
    (index,) = app.lone_points(1)
    row, place = rows[index], app.place_of(f"point({index})")
    app.page.mouse.move(*place)
    tooltip = app.root.locator(".kv-scene-tooltip")
    expect(tooltip).to_contain_text(f"Row {index + 1} · cluster {row['cluster']}")
    expect(tooltip).to_contain_text(f"design_id{row['design_id']}material{row['material']}")

    app.page.mouse.click(*place)
    app.wait_for_scene("scene.state().isolated === value", int(row["cluster"]))
    expect(app.button(f"Cluster {row['cluster']}")).to_have_attribute("aria-pressed", "true")
    other = int(row["cluster"] == "0")
    app.press(f"Cluster {other}")
    app.wait_for_scene("scene.state().isolated === value", other)
    app.press(f"Cluster {other} alone · Show all")
    app.wait_for_scene("scene.state().isolated === null")


def test_a_workbook_offers_its_sheets(app, agrees, tmp_path):
    book, path = openpyxl.Workbook(), tmp_path / "results.xlsx"
    book.active.append(["Two series of measurements"])
    for title, n, blobs in [("Spring", 60, 3), ("Autumn", 80, 4)]:
        sheet = book.create_sheet(title)
        for row in [["width", "depth", "height"], *groups(n, blobs)]:
            sheet.append(row)
    book.save(path)
    app.upload(path)
    assert agrees(path)["rows"] == 60
    app.choose("Sheet", "Autumn")
    assert agrees(path, "--sheet", "Autumn", rows=True)["rows"] == 80


def test_a_file_in_a_code_page_offers_the_others(app, agrees, tmp_path):
    path = write_table(tmp_path / "parts.csv", ["genişlik", "ağırlık", "boy"], groups(60, 3))
    path.write_bytes(path.read_text(encoding="utf-8").encode("cp1254"))
    app.upload(path)
    agrees(path)
    expect(app.page.get_by_role("list", name="Notes")).to_contain_text("turkish (genişlik)")
    app.page.get_by_role("checkbox", name="boy").click()
    expect(app.page.get_by_role("checkbox", name="boy")).not_to_be_checked()
    app.choose("Encoding", "turkish")
    expect(app.page.get_by_role("checkbox", name="ağırlık")).to_be_checked()
    agrees(path, "--encoding", "turkish", rows=True)


def test_a_journal_offers_its_studies_spaces_and_trials(app, agrees, tmp_path):
    def costs(trial):
        x, y = trial.suggest_float("x", 0, 1), trial.suggest_float("y", 0, 1)
        return x + round(2 * x), y / 2 - x - round(2 * x)

    path = tmp_path / "journal.log"
    storage = JournalStorage(JournalFileBackend(str(path)))
    for name, trials in [("first try", 30), ("second try", 60)]:
        sampler = optuna.samplers.RandomSampler(seed=trials)
        optuna.create_study(
            storage=storage, study_name=name, sampler=sampler, directions=["minimize"] * 2
        ).optimize(costs, trials)

    app.upload(path)
    assert agrees(path, rows=True)["rows"] == 60
    (index,) = app.lone_points(1)
    app.page.mouse.move(*app.place_of(f"point({index})"))
    expect(app.root.locator(".kv-scene-tooltip")).to_contain_text(f"Trial {index} ·")

    options = []
    for name, value in [("Study", "first try"), ("Space", "variables"), ("Trials", "pareto")]:
        app.choose(name, value)
        options += [f"--{name.lower()}", value]
        agrees(path, *options)


def test_a_file_of_twelve_megabytes_arrives_whole(app, agrees, tmp_path):
    # Long remarks make the file large while the clustering stays quick.
    rows = [[*row, f"remark {i} " * 350] for i, row in enumerate(groups(3000, 3))]
    path = write_table(tmp_path / "large.csv", ["width", "depth", "height", "remarks"], rows)
    assert path.stat().st_size > 12_000_000
    app.upload(path)
    agrees(path, rows=True)


def test_a_file_can_be_dropped_on_the_page(app, agrees):
    carried = app.page.evaluate_handle(
        """([name, text]) => {
          const carried = new DataTransfer();
          carried.items.add(new File([text], name));
          return carried;
        }""",
        [EXAMPLE.name, EXAMPLE.read_text(encoding="utf-8")],
    )
    for event in ("dragover", "drop"):
        app.scene.dispatch_event(event, {"dataTransfer": carried})
    agrees(EXAMPLE)
    app.choose("Preset", "Rings")
    expect(app.title).to_contain_text("Rings")
    expect(app.button("New data")).to_be_visible()


def test_a_bad_file_gets_the_message_of_the_command_line_and_the_data_stays(app, agrees, tmp_path):
    app.upload(EXAMPLE)
    agrees(EXAMPLE)
    for name, content in [
        ("empty.csv", b""),
        ("cut.xlsx", b"PK\x03\x04" + bytes(100)),
        ("words.csv", b"name,colour\nAnn,red\nBob,blue\n"),
    ]:
        (tmp_path / name).write_bytes(content)
        with pytest.raises(kv.InputError) as refusal:
            kv.load(tmp_path / name)
        app.upload(tmp_path / name)
        expect(app.notice).to_contain_text(str(refusal.value))
    agrees(EXAMPLE, rows=True)


def test_saving_rows_before_the_first_assign_says_what_to_do(app):
    app.open()
    app.press("Export", "Labelled rows (CSV)")
    expect(app.notice).to_contain_text("Press Step")


def test_markup_in_a_file_stays_text_everywhere(app):
    rows = [[*row, row[0] * row[1], MARKUP] for row in groups(60, 3)]
    content = io.StringIO()
    csv.writer(content).writerows([[MARKUP, "b", "c", "d", f"{MARKUP}!"], *rows])
    app.open()
    app.page.evaluate("""() => {
      window.images = 0;
      new MutationObserver(() => (images += document.querySelectorAll("img[onerror]").length))
        .observe(document.body, { subtree: true, childList: true });
    }""")
    app.upload(
        {"name": f"{MARKUP}.csv", "mimeType": "text/csv", "buffer": content.getvalue().encode()}
    )
    for part in (app.title, app.root.locator(".kv-profile"), app.root.locator(".kv-notes")):
        expect(part).to_contain_text(MARKUP)
    expect(app.root.get_by_role("checkbox", name=MARKUP, exact=True)).to_be_checked()
    app.choose("Truth", f"{MARKUP}!")
    expect(app.switch("True groups")).to_be_visible()
    app.choose("View", MARKUP)
    expect(app.dropdown("z axis")).to_be_visible()
    app.idle()
    app.page.mouse.move(*app.place_of(f"point({app.lone_points(1)[0]})"))
    expect(app.root.locator(".kv-scene-tooltip")).to_contain_text(MARKUP)
    app.upload({"name": "bad.csv", "mimeType": "text/csv", "buffer": f"{MARKUP}\na\nb\n".encode()})
    expect(app.notice).to_contain_text(MARKUP)
    assert app.page.evaluate("images") == 0
