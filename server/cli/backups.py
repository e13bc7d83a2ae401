"""`presidents backup` and `presidents restore`. A backup is a zip file of the database and the host keys.

A restore is all or nothing. The backup is unpacked and checked, and what it replaces is copied, before anything is
touched. One rename then decides it. If it is killed after that, whichever command next opens the data finishes it.
"""

import shutil
import sqlite3
import zlib
from collections.abc import Iterable
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryFile
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import asyncssh

from server.cli.config import Config
from server.faults import CannotStart
from server.files import give_to_owner_of, sync_folder, write_privately
from server.ssh import hostkey
from server.store import database
from server.store.disk import forget_unsaved_play, lacks_the_latest_play

_KEYS = (hostkey.FILE_NAME, hostkey.SECOND_FILE_NAME)
# The zip file's comment. A new format gets a new number.
_MARK, _FORMAT = b"Presidents backup, format ", b"1"
_SQLITE_HEADER = b"SQLite format 3\0"
_PREPARING, _DECIDED, _REPLACED = "restore-preparing", "restore-decided", "replaced"
# SQLite lays these over whatever database it finds beside them, so they never stay behind.
_COMPANIONS = tuple(database.FILE_NAME + ending for ending in ("-wal", "-shm", "-journal"))


def back_up(config: Config, file: Path) -> str:
    """The server may be running. Returns what to tell the host."""
    source, keys = config.data_dir / database.FILE_NAME, [config.key_folder / name for name in _KEYS]
    try:
        finish_any_restore(config)
        for needed, flag in ((source, "--data-dir"), (keys[0], "--host-keys")):
            if not needed.exists():
                raise CannotStart(f"There is no {needed} to back up. Give the server's own {flag} or --config")
        if file.exists() and not (file.is_file() and (_is_a_backup(file) or not file.stat().st_size)):
            raise CannotStart(f"{file} is there already, and is not a backup. Choose another name")
        where = f"{file}, in place of the earlier backup" if file.exists() else file
        database.check(source)
        is_incomplete = lacks_the_latest_play(config.data_dir)
        _pack(source, filter(Path.exists, keys), file)
    except (OSError, sqlite3.Error) as error:
        raise CannotStart(f"Can't back up to {file}: {database.cause_of(error, file.parent)}") from None
    if is_incomplete:
        raise CannotStart(
            f"The backup in {file} lacks the latest play, which the server could not write to {config.data_dir}. "
            "If it is still running, free some space there and back up again"
        )
    return f"Saved the data and the host keys in {where}. Keep it private: it holds keys and cards."


def _is_a_backup(file: Path) -> bool:
    try:
        with ZipFile(file) as archive:
            return archive.comment.startswith(_MARK)
    except BadZipFile:
        return False


def _pack(source: Path, keys: Iterable[Path], file: Path) -> None:
    with write_privately(file) as output, ZipFile(output, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.comment = _MARK + _FORMAT
        archive.writestr(database.FILE_NAME, _snapshot(source))
        for key in keys:
            archive.write(key, key.name)


def _snapshot(source: Path) -> bytearray:
    """It takes in the write-ahead log, and is of one moment. It is made in memory, so a kill leaves no copy."""
    with closing(database.read_only(source)) as reader:
        # `serialize` is one moment only within a transaction, and a query is what reports damage.
        reader.executescript("BEGIN; SELECT count(*) FROM sqlite_master")
        image = bytearray(reader.serialize())
    # These two bytes say that the file needs no write-ahead log beside it.
    image[18:20] = b"\1\1"
    return image


def restore(config: Config, file: Path) -> str:
    """Returns what to tell the host."""
    folder, preparing = config.data_dir, config.data_dir / _PREPARING
    finish_any_restore(config)
    try:
        with database.locked(folder):
            try:
                preparing.mkdir(mode=0o700)
                _unpack(file, preparing)
                has_keys = any((preparing / name).exists() for name in _KEYS)
                _prepare(config, preparing)
                preparing.rename(folder / _DECIDED)
            finally:
                shutil.rmtree(preparing, ignore_errors=True)
            kept = _finish(config)
    except (OSError, sqlite3.Error) as error:
        raise CannotStart(f"Can't restore {file}: {database.cause_of(error, folder)}") from None
    said = f"Restored the data in {folder}" + (f", and the host keys in {config.key_folder}." if has_keys else ".")
    return f"{said} What was there is now in {kept}." if kept else said


def finish_any_restore(config: Config) -> None:
    folder = config.data_dir
    try:
        if (folder / _PREPARING).exists() or (folder / _DECIDED).exists():
            with database.locked(folder):
                shutil.rmtree(folder / _PREPARING, ignore_errors=True)
                if (folder / _DECIDED).exists():
                    _finish(config)
    except OSError as error:
        raise CannotStart(f"Can't finish the restore in {folder}: {database.cause_of(error, folder)}") from None


def _unpack(file: Path, into: Path) -> None:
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


def _unzip(file: Path, into: Path) -> None:
    with ZipFile(file) as archive:
        if archive.comment.startswith(_MARK) and archive.comment != _MARK + _FORMAT:
            raise CannotStart(f"{file} is from a newer Presidents. Upgrade, and then restore it")
        keys = [name for name in _KEYS if name in archive.namelist()]
        for name in (database.FILE_NAME, *keys):
            with archive.open(name) as packed, write_privately(into / name) as output:
                shutil.copyfileobj(packed, output)
    for name in keys:
        asyncssh.read_private_key(into / name)


def _prepare(config: Config, preparing: Path) -> None:
    folder, replaced = config.data_dir, [config.data_dir / name for name in (database.FILE_NAME, *_COMPANIONS)]
    for name in _KEYS:
        new, old = preparing / name, config.key_folder / name
        if new.exists() and old.exists() and new.read_bytes() == old.read_bytes():
            new.unlink()
        elif new.exists():
            _make_key_folder(config)
            # A folder that can't be written to must be found out now, while nothing has changed.
            TemporaryFile(dir=config.key_folder).close()
            replaced.append(old)
    for path in filter(Path.exists, replaced):
        (preparing / _REPLACED).mkdir(mode=0o700, exist_ok=True)
        _copy(path, preparing / _REPLACED / path.name)
    give_to_owner_of(folder, [preparing, *preparing.rglob("*")])


def _finish(config: Config) -> Path | None:
    """Each step can be done twice. Returns where the replaced files are kept, if there were any."""
    folder, decided, kept = config.data_dir, config.data_dir / _DECIDED, None
    sync_folder(folder)
    for key in filter(Path.exists, (decided / name for name in _KEYS)):
        _make_key_folder(config)
        _copy(key, config.key_folder / key.name)
        give_to_owner_of(config.key_folder, [config.key_folder / key.name])
    if (decided / database.FILE_NAME).exists():
        _remove_companions(folder)
        forget_unsaved_play(folder)
        (decided / database.FILE_NAME).replace(folder / database.FILE_NAME)
    if (decided / _REPLACED).exists():
        kept = folder / f"before-restore-{datetime.now():%Y%m%d-%H%M%S-%f}"
        (decided / _REPLACED).rename(kept)
    sync_folder(folder)
    shutil.rmtree(decided)
    return kept


def _remove_companions(folder: Path) -> None:
    if (folder / database.FILE_NAME).exists():
        # The old database takes in its log first, so that it is whole for as long as it is there.
        with suppress(sqlite3.Error), closing(sqlite3.connect(folder / database.FILE_NAME)) as old:
            old.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    for name in _COMPANIONS:
        (folder / name).unlink(missing_ok=True)


def _make_key_folder(config: Config) -> None:
    missing = [each for each in (config.key_folder, *config.key_folder.parents) if not each.exists()]
    config.key_folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    give_to_owner_of(config.data_dir, missing)


def _copy(source: Path, target: Path) -> None:
    with source.open("rb") as original, write_privately(target) as copy:
        shutil.copyfileobj(original, copy)
