"""A backup is a zip file of the database and the host keys."""

import shutil
import sqlite3
import zlib
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import asyncssh

from server.faults import CannotStart
from server.files import write_privately
from server.ssh import hostkey
from server.store import database

KEYS = (hostkey.FILE_NAME, hostkey.SECOND_FILE_NAME)
# The zip file's comment. A new format gets a new number.
_MARK, _FORMAT = b"Presidents backup, format ", b"1"
_SQLITE_HEADER = b"SQLite format 3\0"


def is_a_backup(file: Path) -> bool:
    try:
        with ZipFile(file) as archive:
            return archive.comment.startswith(_MARK)
    except BadZipFile:
        return False


def pack(source: Path, keys: Iterable[Path], file: Path) -> None:
    with write_privately(file) as output, ZipFile(output, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.comment = _MARK + _FORMAT
        archive.writestr(database.FILE_NAME, _snapshot(source))
        for key in keys:
            archive.write(key, key.name)


def unpack(file: Path, into: Path) -> None:
    """Leaves a checked database in the folder, and any keys."""
    unfit = CannotStart(f"{file} is damaged, or is not a Presidents backup. Nothing was changed")
    copy = into / database.FILE_NAME
    with file.open("rb") as source:
        is_a_database = source.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER
    try:
        if is_a_database:
            # A copy that was made by hand, with sqlite3 or from a stopped server.
            with write_privately(copy) as output:
                output.write(_snapshot(file))
        elif file.is_file():
            _unzip(file, into)
        else:
            raise unfit
        if not copy.stat().st_size:
            raise unfit
    except sqlite3.OperationalError:
        raise
    except (BadZipFile, KeyError, EOFError, ValueError, RuntimeError, zlib.error, sqlite3.DatabaseError):
        raise unfit from None
    database.check(copy, called=file)


def _snapshot(source: Path) -> bytearray:
    """It takes in the write-ahead log, and is of one moment. It is made in memory, so a kill leaves no copy."""
    with closing(database.read_only(source)) as reader:
        # `serialize` is one moment only within a transaction, and a query is what reports damage.
        reader.executescript("BEGIN; SELECT count(*) FROM sqlite_master")
        image = bytearray(reader.serialize())
    # These two bytes say that the file needs no write-ahead log beside it.
    image[18:20] = b"\1\1"
    return image


def _unzip(file: Path, into: Path) -> None:
    with ZipFile(file) as archive:
        if archive.comment.startswith(_MARK) and archive.comment != _MARK + _FORMAT:
            raise CannotStart(f"{file} is from a newer Presidents. Upgrade, and then restore it")
        keys = [name for name in KEYS if name in archive.namelist()]
        for name in (database.FILE_NAME, *keys):
            with archive.open(name) as packed, write_privately(into / name) as output:
                shutil.copyfileobj(packed, output)
    for name in keys:
        asyncssh.read_private_key(into / name)
