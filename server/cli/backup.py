"""`presidents backup` and `presidents restore`. A backup is a zip file of the database and the host keys."""

import shutil
import sqlite3
import zlib
from contextlib import closing
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import asyncssh

from server.cli.config import Config
from server.faults import CannotStart
from server.files import write_privately
from server.ssh import hostkey
from server.store import database

# The zip file's comment. A new format gets a new number.
_MARK, _FORMAT = b"Presidents backup, format ", b"1"
_KEYS = (hostkey.FILE_NAME, hostkey.SECOND_FILE_NAME)
# SQLite lays these over whatever database it finds beside them, so they never stay behind.
_DATABASE_FILES = tuple(database.FILE_NAME + ending for ending in ("", "-wal", "-shm", "-journal"))
_SQLITE_HEADER = b"SQLite format 3\0"


def back_up(config: Config, file: Path) -> str:
    """The server may be running. Returns what to tell the host."""
    source, keys = config.data_dir / database.FILE_NAME, [config.key_folder / name for name in _KEYS]
    try:
        for needed, flag in ((source, "--data-dir"), (keys[0], "--host-keys")):
            if not needed.exists():
                raise CannotStart(f"There is no {needed} to back up. Give the server's own {flag} or --config")
        if file.exists() and not (file.is_file() and (_is_a_backup(file) or not file.stat().st_size)):
            raise CannotStart(f"{file} is there already, and is not a backup. Choose another name")
        where = f"{file}, in place of the earlier backup" if file.exists() else file
        database.check(source)
        with write_privately(file) as output, TemporaryDirectory(dir=file.parent) as scratch:
            copy = Path(scratch, database.FILE_NAME)
            _copy_database(source, copy)
            with ZipFile(output, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
                archive.comment = _MARK + _FORMAT
                for path in filter(Path.exists, (copy, *keys)):
                    archive.write(path, path.name)
    except (OSError, sqlite3.Error) as error:
        raise CannotStart(f"Can't back up to {file}: {database.cause_of(error, file.parent)}") from None
    return f"Saved the data and the host keys in {where}. Keep it private: it holds keys and cards."


def restore(config: Config, file: Path) -> str:
    """Nothing is touched until the backup has been checked, and what it replaces is kept."""
    folder, key_folder = config.data_dir, config.key_folder
    try:
        with database.locked(folder), TemporaryDirectory(dir=folder) as scratch:
            keys = _unpack(file, Path(scratch))
            changed = {name: key for name, key in keys.items() if key != _contents(key_folder / name)}
            kept = _keep_what_is_replaced(folder, [key_folder / name for name in changed])
            for name, key in changed.items():
                key_folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                with write_privately(key_folder / name) as output:
                    output.write(key)
            for path in (folder / name for name in _DATABASE_FILES):
                if kept and path.exists():
                    path.rename(kept / path.name)
            Path(scratch, database.FILE_NAME).rename(folder / database.FILE_NAME)
    except (OSError, sqlite3.Error) as error:
        raise CannotStart(f"Can't restore {file}: {database.cause_of(error, folder)}") from None
    said = f"Restored the data in {folder}" + (f", and the host keys in {key_folder}." if keys else ".")
    return f"{said} What was there is now in {kept}." if kept else said


def _copy_database(source: Path, copy: Path) -> None:
    """SQLite's own copy takes in the write-ahead log, and is of one moment however busy the server is."""
    copy.touch(0o600)
    with closing(database.read_only(source)) as reader, closing(sqlite3.connect(copy)) as writer:
        reader.backup(writer)
        writer.execute("PRAGMA journal_mode = DELETE")


def _is_a_backup(file: Path) -> bool:
    try:
        with ZipFile(file) as archive:
            return archive.comment.startswith(_MARK)
    except BadZipFile:
        return False


def _unpack(file: Path, into: Path) -> dict[str, bytes]:
    """Leaves a checked database in the folder, and returns the keys by their names."""
    unfit = CannotStart(f"{file} is damaged, or is not a Presidents backup. Nothing was changed")
    copy, keys = into / database.FILE_NAME, {}
    with file.open("rb") as source:
        is_a_database = source.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER
    try:
        if is_a_database:
            # A copy that was made by hand, with sqlite3 or from a stopped server.
            _copy_database(file, copy)
        elif file.is_file():
            keys = _unzip(file, copy)
        else:
            raise unfit
        if not copy.stat().st_size:
            raise unfit
    except sqlite3.OperationalError:
        raise
    except (BadZipFile, KeyError, EOFError, ValueError, RuntimeError, zlib.error, sqlite3.DatabaseError):
        raise unfit from None
    database.check(copy, called=file)
    return keys


def _unzip(file: Path, copy: Path) -> dict[str, bytes]:
    with ZipFile(file) as archive:
        if archive.comment.startswith(_MARK) and archive.comment != _MARK + _FORMAT:
            raise CannotStart(f"{file} is from a newer Presidents. Upgrade, and then restore it")
        with archive.open(database.FILE_NAME) as packed, write_privately(copy) as output:
            shutil.copyfileobj(packed, output)
        keys = {name: archive.read(name) for name in _KEYS if name in archive.namelist()}
    for key in keys.values():
        asyncssh.import_private_key(key)
    return keys


def _contents(path: Path) -> bytes | None:
    return path.read_bytes() if path.exists() else None


def _keep_what_is_replaced(folder: Path, keys: list[Path]) -> Path | None:
    """Makes a private folder for it, if there is anything, and copies the keys there."""
    if not any(path.exists() for path in (*keys, *(folder / name for name in _DATABASE_FILES))):
        return None
    kept = Path(mkdtemp(prefix=f"before-restore-{datetime.now():%Y%m%d-%H%M}-", dir=folder))
    for key in filter(Path.exists, keys):
        shutil.copy(key, kept)
    return kept
