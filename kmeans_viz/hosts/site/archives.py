"""Sets of files, in memory, on disk and in archives. Equal files always give equal bytes."""

import gzip
import hashlib
import io
from pathlib import Path
from zipfile import ZipFile, ZipInfo

# Contents by relative path, written with forward slashes.
Files = dict[str, bytes]


def read_folder(folder: Path) -> Files:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def write_folder(folder: Path, files: Files) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def unzip(data: bytes) -> Files:
    with ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def zip_stored(files: Files) -> bytes:
    """A zip with no compression, which Pyodide is quickest to read."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            archive.writestr(ZipInfo(name), files[name])
    return buffer.getvalue()


def packed(files: Files) -> Files:
    """Compress files for the browser to expand, so that the server need not know how.

    They end in .bin because some servers announce a .gz as an encoding, and others do not.
    """
    return {f"{name}.bin": gzip.compress(content, mtime=0) for name, content in files.items()}


def fingerprint(files: Files) -> str:
    return hashlib.sha256(zip_stored(files)).hexdigest()[:12]
