"""`presidents backup`."""

import sqlite3
from pathlib import Path

from server.cli.backups import archive
from server.cli.backups.restore import finish_any_restore
from server.cli.config import Config
from server.faults import CannotStart
from server.store import database
from server.store.disk import lacks_the_latest_play


def back_up(config: Config, file: Path) -> str:
    """The server may be running. Returns what to tell the host."""
    source, keys = config.data_dir / database.FILE_NAME, [config.key_folder / name for name in archive.KEYS]
    try:
        finish_any_restore(config)
        for needed, flag in ((source, "--data-dir"), (keys[0], "--host-keys")):
            if not needed.exists():
                raise CannotStart(f"There is no {needed} to back up. Give the server's own {flag} or --config")
        if file.exists() and not (file.is_file() and (archive.is_a_backup(file) or not file.stat().st_size)):
            raise CannotStart(f"{file} is there already, and is not a backup. Choose another name")
        where = f"{file}, in place of the earlier backup" if file.exists() else file
        database.check(source)
        is_incomplete = lacks_the_latest_play(config.data_dir)
        archive.pack(source, filter(Path.exists, keys), file)
    except (OSError, sqlite3.Error) as error:
        raise CannotStart(f"Can't back up to {file}: {database.cause_of(error, file.parent)}") from None
    if is_incomplete:
        raise CannotStart(
            f"The backup in {file} lacks the latest play, which the server could not write to {config.data_dir}. "
            "If it is still running, free some space there and back up again"
        )
    return f"Saved the data and the host keys in {where}. Keep it private: it holds keys and cards."
