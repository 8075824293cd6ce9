"""Put the site together from the runtime, this package and the user's data."""

from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader

import kmeans_viz
from kmeans_viz.data.options import Options
from kmeans_viz.engine.errors import InputError
from kmeans_viz.hosts import opening, shell
from kmeans_viz.hosts.site import pins
from kmeans_viz.hosts.site.archives import Files, fingerprint, packed, read_folder, zip_stored
from kmeans_viz.hosts.site.destination import ENTRY, check_destination, install
from kmeans_viz.hosts.site.runtime import cached_runtime, precompiled

PAGE = Path(__file__).with_name("page")
NOT_FOR_THE_BROWSER = ("hosts/shell/", "hosts/site/", "hosts/voila/")


def export(directory: Path, data: Path | None, options: Options) -> None:
    """Write the site to `directory`, opening on the file `data` if there is one."""
    try:
        check_destination(directory)
        tables, described, said = _publish(data, options)
        site = _site(tables, described)
        install(directory, site)
    except OSError as error:
        raise InputError(
            f"The export could not go on: {error}. Check the folder's permissions and free space."
        ) from error
    print(f"Wrote the site to {directory} ({sum(map(len, site.values())) / 1e6:.0f} MB). {said}")
    print(f'To try it, run: python -m http.server --bind 127.0.0.1 --directory "{directory}"')


def _publish(data: Path | None, options: Options) -> tuple[Files, str, str]:
    """The table to publish, how the page is to open it, and what to tell the user of that."""
    if data is None:
        if options != Options():
            raise InputError("The data options need a file. Add --data FILE, or leave them out.")
        return {}, opening.describe_opening(None, options), "It opens on generated data."

    from kmeans_viz.data.load import open_source
    from kmeans_viz.data.write import published

    dataset = open_source(data).dataset(options)
    table, options, columns = published(dataset)
    name = f"{data.stem}.csv"
    said = (
        f"Anyone who can open it can read {len(dataset.points):,} rows of these columns, under the "
        f"name {name}: {', '.join(columns)}."
    )
    return {name: table}, opening.describe_opening(name, options), said


def _site(tables: Files, described: str) -> Files:
    cache = cached_runtime()
    runtime = read_folder(cache / "site")
    licences = _own_licence() + runtime.pop("LICENSES.txt")
    app = {name: (PAGE / name).read_bytes() for name in ("main.js", "comms.js", "worker.js")}
    app |= packed({"app.zip": zip_stored(precompiled(cache, _package()) | tables)})

    # All but the entry page is named after its contents, so no cache can mix two exports.
    site: Files = {}
    settings: dict[str, Any] = {"env": {opening.VARIABLE: described}, "readers": list(pins.READERS)}
    for part, files in {"runtime": runtime, "app": app}.items():
        settings[part] = folder = f"{part}-{fingerprint(files)}/"
        site |= {folder + name: content for name, content in files.items()}
    lazy = tuple(f"/{reader}.zip.bin" for reader in pins.READERS)
    awaited = [name for name in site if name.endswith(".bin") and not name.endswith(lazy)]
    settings["sizes"] = {name: len(site[name]) for name in awaited}

    templates = Environment(loader=FileSystemLoader([PAGE, shell.TEMPLATES]), autoescape=True)
    entry = templates.get_template("index.html.j2").render(settings=settings)
    return site | {"LICENSES.txt": licences, ENTRY: entry.encode()}


def _package() -> Files:
    return {
        f"kmeans_viz/{name}": content
        for name, content in read_folder(Path(kmeans_viz.__file__).parent).items()
        if "__pycache__" not in name and not name.startswith(NOT_FOR_THE_BROWSER)
    }


def _own_licence() -> bytes:
    return f"kmeans-viz\n\n{distribution('kmeans-viz').read_text('licenses/LICENSE')}\n".encode()
