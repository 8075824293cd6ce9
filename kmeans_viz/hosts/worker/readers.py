"""Download the libraries that read workbooks and studies on their first import."""

import gzip
import importlib
import io
import sysconfig
from collections.abc import Callable, Collection
from importlib.abc import MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any
from zipfile import ZipFile

from kmeans_viz.engine.errors import InputError


class ReaderFinder(MetaPathFinder):
    """`download(name)` gives a JavaScript array of the bundle's bytes, or None if it failed."""

    def __init__(self, names: Collection[str], download: Callable[[str], Any]) -> None:
        self._names = names
        self._download = download

    def find_spec(self, fullname: str, path: object, target: object = None) -> ModuleSpec | None:
        if fullname not in self._names:
            return None
        bundle = self._download(fullname)
        if bundle is None:
            raise InputError(
                "The reader for this kind of file could not be downloaded. Check your connection "
                "and open the file again; if that fails too, reload the page."
            )
        with ZipFile(io.BytesIO(gzip.decompress(bundle.to_bytes()))) as archive:
            archive.extractall(sysconfig.get_path("purelib"))
        importlib.invalidate_caches()
        return PathFinder.find_spec(fullname)
