"""Put a site in place of an earlier one, and touch nothing else in its folder."""

import hashlib
import json
import tempfile
from contextlib import suppress
from pathlib import Path

from kmeans_viz.engine.errors import InputError
from kmeans_viz.hosts.site.archives import Files, write_folder

# Lists what an export wrote. A file counts as ours only while both name and digest match.
MANIFEST = "kmeans-viz-export.json"
ENTRY = "index.html"

Listing = set[tuple[str, str]]


def check_destination(directory: Path) -> None:
    """Refuse a folder that is neither an earlier export nor empty, apart from the likes of .git."""
    if not directory.exists() or (directory / MANIFEST).exists():
        return
    if not directory.is_dir() or any(not p.name.startswith(".") for p in directory.iterdir()):
        raise InputError(
            f"{directory} exists and is not an earlier export. Give a new or empty folder."
        )


def install(directory: Path, site: Files) -> None:
    """Write `site`. Until its last step, the earlier site is still there and whole."""
    earlier = _listed(directory)
    listing = {(name, _digest(content)) for name, content in site.items()}
    ours = earlier | listing
    for name in site:
        path = directory / name
        if path.exists() and (name, _digest(path.read_bytes())) not in ours:
            raise InputError(
                f"{path} is not as an export left it, so it may hold your own work. "
                "Move or delete it, and export again."
            )

    directory.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".export-", dir=directory) as name:
        staged = Path(name)
        write_folder(staged, site)
        # Both sites are listed during the change, so the next export tidies up after a crash.
        _record(ours, staged, directory)
        for name in sorted(site, key=lambda name: name == ENTRY):
            (directory / name).parent.mkdir(parents=True, exist_ok=True)
            (staged / name).replace(directory / name)
        _remove(directory, earlier - listing)
        _record(listing, staged, directory)


def _listed(directory: Path) -> Listing:
    manifest = directory / MANIFEST
    if not manifest.exists():
        return set()
    try:
        return {(str(name), str(digest)) for name, digest in json.loads(manifest.read_bytes())}
    except (ValueError, TypeError):
        raise InputError(
            f"{manifest} is damaged, so the earlier export cannot be told from other files. "
            "Give a new or empty folder."
        ) from None


def _record(listing: Listing, staged: Path, directory: Path) -> None:
    (staged / MANIFEST).write_text(json.dumps(sorted(listing), indent=1), encoding="utf-8")
    (staged / MANIFEST).replace(directory / MANIFEST)


def _remove(directory: Path, listing: Listing) -> None:
    root = directory.resolve()
    for name, digest in listing:
        path = (root / name).resolve()
        if root in path.parents and path.is_file() and _digest(path.read_bytes()) == digest:
            path.unlink()
            # Stops at the first folder that still holds something; the root has the manifest.
            with suppress(OSError):
                for folder in path.parents:
                    folder.rmdir()


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
