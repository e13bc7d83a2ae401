"""`presidents restore`, which is all or nothing.

The backup is unpacked and checked, and what it replaces is copied, before anything is touched. One rename then
decides the restore. If it is killed after that, whichever command next opens the data finishes it.
"""

import shutil
import sqlite3
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryFile

from server.cli.backups import archive
from server.cli.config import Config
from server.faults import CannotStart
from server.files import give_to_owner_of, sync_folder, write_privately
from server.store import database
from server.store.disk import forget_unsaved_play

_PREPARING, _DECIDED, _REPLACED = "restore-preparing", "restore-decided", "replaced"
# SQLite lays these over whatever database it finds beside them, so they never stay behind.
_COMPANIONS = tuple(database.FILE_NAME + ending for ending in ("-wal", "-shm", "-journal"))


def restore(config: Config, file: Path) -> str:
    """Returns what to tell the host."""
    folder, preparing = config.data_dir, config.data_dir / _PREPARING
    finish_any_restore(config)
    try:
        with database.locked(folder):
            try:
                preparing.mkdir(mode=0o700)
                archive.unpack(file, preparing)
                has_keys = any((preparing / name).exists() for name in archive.KEYS)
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


def _prepare(config: Config, preparing: Path) -> None:
    folder, replaced = config.data_dir, [config.data_dir / name for name in (database.FILE_NAME, *_COMPANIONS)]
    for name in archive.KEYS:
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
    for key in filter(Path.exists, (decided / name for name in archive.KEYS)):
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
