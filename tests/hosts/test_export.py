import gzip
import json
import re
from importlib.metadata import version

import numpy as np
import pytest

from kmeans_viz.data.load import load
from kmeans_viz.data.options import Options
from kmeans_viz.engine.errors import InputError
from kmeans_viz.hosts import opening
from kmeans_viz.hosts.site import export, pins, tools
from kmeans_viz.hosts.site.archives import read_folder, unzip


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plain")
    export(folder, None, Options())
    return read_folder(folder)


@pytest.fixture
def table(tmp_path):
    rows = [
        f"Patient-{i},{i * 0.37:.2f},{i * i % 11},{9000 + i}.125,{'ab'[i % 2]}" for i in range(30)
    ]
    path = tmp_path / "ward.csv"
    path.write_text("\n".join(["name,dose,days,salary,arm", *rows]))
    return path


def settings_of(site):
    return json.loads(re.search(rb'"application/json">(.*?)</script>', site["index.html"])[1])


def app_of(site):
    return unzip(gzip.decompress(site[settings_of(site)["app"] + "app.zip.bin"]))


def test_data_publishes_the_used_columns_alone_and_gives_the_same_points(table, tmp_path, capsys):
    export(tmp_path / "site", table, Options(columns="days,dose", truth="arm", scale="range"))
    site = read_folder(tmp_path / "site")
    app = app_of(site)
    for content in [*app.values(), site["index.html"]]:
        assert not re.search(rb"Patient-|9003\.125", content)
        assert str(tmp_path).encode() not in content
    assert "days, dose, arm" in capsys.readouterr().out

    arguments = json.loads(settings_of(site)["env"][opening.VARIABLE])
    copy = tmp_path / "site" / arguments.pop("data")
    copy.write_bytes(app[copy.name])
    before = load(table, columns="days,dose", truth="arm", scale="range")
    after = load(copy, **arguments)
    np.testing.assert_array_equal(after.points, before.points)
    np.testing.assert_array_equal(after.truth_codes, before.truth_codes)


def test_a_file_that_changes_gets_a_new_address(plain, table, tmp_path):
    export(tmp_path / "site", table, Options())
    other = read_folder(tmp_path / "site")
    changed = {name for name in plain.keys() & other.keys() if plain[name] != other[name]}
    assert changed == {"index.html", "kmeans-viz-export.json"}
    assert settings_of(plain)["runtime"] == settings_of(other)["runtime"]


def test_the_licences_cover_every_package(plain):
    text = plain["LICENSES.txt"].decode()
    wheels = [pins.CORE, *pins.READERS.values()]
    expected = [f"{name}-{each[name]}.dist-info" for each in wheels for name in each]
    expected += [f"{name} {number}" for name, number in pins.NPM.items()]
    expected += ["Mozilla Public License", "three.js authors", "Lumino", "backbone"]
    assert [name for name in expected if name.lower() not in text.lower()] == []
    assert text.startswith("kmeans-viz\n\nMIT License")


@pytest.mark.parametrize(
    "name", ["anywidget", "ipywidgets", "optuna", "python_calamine", "pythreejs"]
)
def test_both_hosts_are_tested_on_the_same_libraries(name):
    pinned = pins.CORE | pins.READERS["optuna"] | pins.READERS["python_calamine"]
    assert pinned[name] == version(name)


def test_a_missing_tool_is_named_and_the_earlier_export_stays(tmp_path, monkeypatch, plain):
    export(tmp_path / "site", None, Options())
    monkeypatch.setenv("KMEANS_VIZ_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", "")
    with pytest.raises(InputError, match=r"needs npm.*Install Node\.js"):
        export(tmp_path / "site", None, Options())
    assert read_folder(tmp_path / "site") == plain
    assert not list((tmp_path / "cache").iterdir())


def test_a_failed_download_passes_on_what_pip_said(tmp_path, monkeypatch):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    with pytest.raises(InputError, match=r"(?s)pip could not download.*numpy==0\.0"):
        tools.download_wheels({"numpy": "0.0"}, tmp_path)


def test_bad_input_is_refused_before_anything_is_written(tmp_path, table):
    cases = [
        (tmp_path / "none.csv", Options()),
        (table, Options(columns="x")),
        (None, Options(truth="arm")),
    ]
    for data, options in cases:
        with pytest.raises(InputError):
            export(tmp_path / "site", data, options)
    assert not (tmp_path / "site").exists()


def test_a_folder_that_cannot_be_made_is_an_input_error(table):
    with pytest.raises(InputError, match="could not go on"):
        export(table / "site", None, Options())
