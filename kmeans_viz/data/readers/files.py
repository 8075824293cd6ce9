"""The bytes of a file, within the size limit and with gzip undone."""

import gzip
import io
import zlib
from pathlib import Path

from kmeans_viz.data.limits import check_size
from kmeans_viz.engine.errors import InputError
from kmeans_viz.engine.jobs import Job

_CHUNK = 2_000_000


def file_job(path: Path) -> Job[bytes]:
    try:
        if path.is_dir():
            raise InputError(f"{path} is a folder. Give the name of a file in it.")
        size = path.stat().st_size
        check_size(size)
        with path.open("rb") as stream:
            return (yield from _read_job(stream, stream, size))
    except InputError:
        raise
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"Cannot open {path}: {cause}. Check the name and try again.") from None


def unpacked_job(content: bytes) -> Job[bytes]:
    check_size(len(content))
    if not content.startswith(b"\x1f\x8b"):
        return content
    packed = io.BytesIO(content)
    try:
        with gzip.GzipFile(fileobj=packed) as stream:
            return (yield from _read_job(stream, packed, len(content)))
    except (OSError, EOFError, zlib.error):
        raise InputError("The gzip file is cut short or damaged. Use a whole copy.") from None


def _read_job(stream: io.BufferedIOBase, source: io.BufferedIOBase, size: int) -> Job[bytes]:
    """Read to the end, or to the limit. Progress is the way through `source`'s `size` bytes."""
    content = io.BytesIO()
    while chunk := stream.read(_CHUNK):
        content.write(chunk)
        check_size(content.tell())
        yield min(source.tell() / size, 1) if size and source.seekable() else 0.0
    return content.getvalue()
