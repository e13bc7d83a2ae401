"""Reading and writing the host's files, which may be any size and may be private."""

import errno
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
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
    """The file has mode 0600 from the start, and takes its name only once it is whole and on the disk.

    Where the system allows, it has no name at all until then, so a kill leaves nothing. Elsewhere a kill leaves a
    draft, which the next attempt removes.
    """
    draft = path.with_name(f".{path.name}.part")
    draft.unlink(missing_ok=True)
    nameless = _open_nameless(path.parent)
    try:
        with open(nameless or draft, "xb", opener=partial(os.open, mode=0o600)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
            if nameless:
                # Only with a folder's descriptor does Python follow the link. An absolute path leaves it unused.
                os.link(f"/proc/self/fd/{nameless}", draft, src_dir_fd=nameless)
        draft.replace(path)
        sync_folder(path.parent)
    finally:
        draft.unlink(missing_ok=True)


def _open_nameless(folder: Path) -> int | None:
    if sys.platform == "linux" and Path("/proc/self/fd").is_dir():
        # A memory stick's file system refuses this.
        with suppress(OSError):
            return os.open(folder, os.O_TMPFILE | os.O_WRONLY, 0o600)
    return None


def sync_folder(folder: Path) -> None:
    """Gets its files' names onto the disk. Windows and some network folders have no way to ask for that."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def give_to_owner_of(folder: Path, paths: Iterable[Path]) -> None:
    """What root makes for a server that runs as somebody else must be that user's, or the server can't open it."""
    if sys.platform != "win32" and os.geteuid() == 0:
        owner = folder.stat()
        for path in paths:
            os.lchown(path, owner.st_uid, owner.st_gid)
