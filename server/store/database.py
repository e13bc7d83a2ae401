"""Opening the database: the lock, the checks and the schema."""

import fcntl
import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from server.faults import CannotStart

FILE_NAME = "presidents.db"
_APPLICATION_ID = int.from_bytes(b"PRES")

# One script for each version of the schema. A released script is never edited: add another.
MIGRATIONS = (
    """
    CREATE TABLE profiles (
        id TEXT PRIMARY KEY, key TEXT NOT NULL UNIQUE, name TEXT NOT NULL, preferences TEXT NOT NULL
    );
    CREATE TABLE admissions (key TEXT PRIMARY KEY, password_stamp TEXT NOT NULL);
    CREATE TABLE bans (subject TEXT PRIMARY KEY, name TEXT NOT NULL);
    CREATE TABLE checkpoints (code TEXT PRIMARY KEY, checkpoint TEXT NOT NULL);
    CREATE TABLE journal (code TEXT NOT NULL, number INTEGER NOT NULL, entry TEXT NOT NULL, PRIMARY KEY (code, number))
        WITHOUT ROWID;
    CREATE TABLE rounds (
        id INTEGER PRIMARY KEY, code TEXT NOT NULL, finished_at REAL NOT NULL,
        record TEXT NOT NULL, covered TEXT NOT NULL
    );
    CREATE TABLE places (
        round INTEGER NOT NULL REFERENCES rounds, place INTEGER NOT NULL, player TEXT NOT NULL, name TEXT NOT NULL,
        PRIMARY KEY (round, place)
    ) WITHOUT ROWID;
    CREATE INDEX places_by_player ON places (player);
    """,
    "ALTER TABLE profiles ADD COLUMN rule_sets TEXT NOT NULL DEFAULT '{}';",
)


def damaged(path: Path | str) -> CannotStart:
    return CannotStart(f"{path} is damaged or not a Presidents database. It is untouched: restore a backup, or move it")


@contextmanager
def opened(folder: Path) -> Iterator[sqlite3.Connection]:
    path = folder / FILE_NAME
    with ExitStack() as stack:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock = os.open(folder / "lock", os.O_CREAT | os.O_RDWR, 0o600)
            stack.callback(os.close, lock)
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            # Made here so that it is private from the start. SQLite gives its other files the same mode.
            os.close(os.open(path, os.O_CREAT | os.O_RDWR, 0o600))
            _check(path)
            path.chmod(0o600)
            connection = stack.enter_context(closing(connect(path)))
        except BlockingIOError:
            raise CannotStart(f"Another Presidents server is using {folder}. Stop it, or try --data-dir DIR") from None
        except (OSError, sqlite3.Error) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise CannotStart(f"Can't keep data in {folder}: {cause}. Try --data-dir DIR") from None
        yield connection


def _check(path: Path) -> None:
    """Read-only, so that a file that is refused stays exactly as it was."""
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as reader:
            version, owner, health, has_tables = (
                reader.execute(f"PRAGMA {name}").fetchone()[0]
                for name in ("user_version", "application_id", "quick_check", "schema_version")
            )
            tables = _tables(reader)
    except sqlite3.OperationalError:
        raise
    except sqlite3.DatabaseError:
        raise damaged(path) from None
    # SQLite takes a file of one byte for an empty database.
    if health != "ok" or (has_tables and owner != _APPLICATION_ID) or path.stat().st_size == 1:
        raise damaged(path)
    if version > len(MIGRATIONS):
        raise CannotStart(f"{path} is from a newer Presidents. It is untouched: upgrade, or try --data-dir DIR")
    with closing(sqlite3.connect(":memory:")) as model:
        model.executescript("".join(MIGRATIONS[:version]))
        if not tables >= _tables(model):
            raise damaged(path)


def _tables(connection: sqlite3.Connection) -> set[str]:
    return {name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}


def connect(path: Path | str = ":memory:") -> sqlite3.Connection:
    # No waiting for a lock: that would hold up every table. A write that fails is made again later.
    connection = sqlite3.connect(path, timeout=0)
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = NORMAL")
    # Play only appends, so a larger cache would just fill up with old rounds.
    connection.execute("PRAGMA cache_size = -256")
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    for number, script in enumerate(MIGRATIONS[version:], version + 1):
        marks = f"PRAGMA user_version = {number}; PRAGMA application_id = {_APPLICATION_ID};"
        connection.executescript(f"BEGIN; {script} {marks} COMMIT;")
    return connection
