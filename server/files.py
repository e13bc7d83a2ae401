"""Reading and writing the host's files, which may be any size and may be private."""

import errno
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from rich.filesize import decimal


def read_at_most(source: Path | IO[bytes], limit: int) -> bytes:
    """Raises `OSError` for more, since a device or a pipe may never end."""
    if isinstance(source, Path):
        with source.open("rb") as file:
            return read_at_most(file, limit)
    if len(data := source.read(limit + 1)) > limit:
        raise OSError(errno.EFBIG, f"It is too long: the most is {decimal(limit, precision=0)}")
    return data


@contextmanager
def write_privately(path: Path) -> Iterator[IO[bytes]]:
    """The file has mode 0600 from the start, and takes its name only once it is whole."""
    descriptor, draft = tempfile.mkstemp(dir=path.parent)
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
