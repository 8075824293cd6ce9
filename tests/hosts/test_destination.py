import json
from pathlib import Path

import pytest

from kmeans_viz.engine.errors import InputError
from kmeans_viz.hosts.site.archives import read_folder, write_folder
from kmeans_viz.hosts.site.destination import MANIFEST, check_destination, install

OLD = {"index.html": b"old", "app-1/data.bin": b"private", "runtime-1/a/b.js": b"same"}
NEW = {"index.html": b"new", "app-2/data.bin": b"public", "runtime-1/a/b.js": b"same"}


def contents(folder):
    return {name: data for name, data in read_folder(folder).items() if name != MANIFEST}


def test_a_new_site_replaces_the_old_and_spares_the_users_files(tmp_path):
    install(tmp_path, OLD)
    users = {"CNAME": b"example.org", ".git/HEAD": b"main", "runtime-1/notes.txt": b"mine"}
    write_folder(tmp_path, users)
    check_destination(tmp_path)
    install(tmp_path, NEW)
    assert contents(tmp_path) == NEW | users
    assert not (tmp_path / "app-1").exists()


@pytest.mark.parametrize("name", ["index.html", "thesis.tex"])
def test_a_folder_of_other_files_is_refused(tmp_path, name):
    (tmp_path / name).write_text("mine")
    for destination in (tmp_path, tmp_path / name):
        with pytest.raises(InputError, match="not an earlier export"):
            check_destination(destination)


def test_a_new_folder_and_an_empty_repository_are_accepted(tmp_path):
    (tmp_path / ".git").mkdir()
    for destination in (tmp_path, tmp_path / "a" / "b"):
        check_destination(destination)
        install(destination, NEW)
        assert contents(destination) == NEW


def test_an_edited_page_is_not_overwritten(tmp_path):
    install(tmp_path, OLD)
    (tmp_path / "index.html").write_bytes(b"edited")
    with pytest.raises(InputError, match="your own work"):
        install(tmp_path, NEW)
    assert contents(tmp_path) == OLD | {"index.html": b"edited"}


def test_a_manifest_cannot_reach_outside_its_folder(tmp_path):
    site = tmp_path / "site"
    install(site, OLD)
    (tmp_path / "outside").write_bytes(b"old")
    listing = json.loads((site / MANIFEST).read_text())
    (site / MANIFEST).write_text(
        json.dumps([*listing, ["../outside", dict(listing)["index.html"]]])
    )
    install(site, NEW)
    assert (tmp_path / "outside").exists()


@pytest.mark.parametrize("damage", ["", "3", '[["index.html"]]'])
def test_a_damaged_manifest_is_refused(tmp_path, damage):
    install(tmp_path, OLD)
    (tmp_path / MANIFEST).write_text(damage)
    with pytest.raises(InputError, match="damaged"):
        install(tmp_path, NEW)
    assert contents(tmp_path) == OLD


@pytest.mark.parametrize(("method", "calls"), [("write_bytes", 3), ("replace", 5)])
def test_a_failure_at_any_step_leaves_one_whole_site(tmp_path, monkeypatch, method, calls):
    real = getattr(Path, method)
    for allowed in range(calls):
        folder = tmp_path / str(allowed)
        install(folder, OLD)
        budget = iter(range(allowed))

        def failing(*arguments, budget=budget):
            if next(budget, None) is None:
                raise OSError("No space left on device")
            return real(*arguments)

        with monkeypatch.context() as patch:
            patch.setattr(Path, method, failing)
            with pytest.raises(OSError, match="No space"):
                install(folder, NEW)
        left = contents(folder)
        assert (OLD if left["index.html"] == b"old" else NEW).items() <= left.items()
        install(folder, NEW)
        assert contents(folder) == NEW
