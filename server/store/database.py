"""Opening the database: the lock, the checks and the schema."""

import errno
import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path

import filelock

from server.faults import CannotStart
from server.files import give_to_owner_of

FILE_NAME = "presidents.db"
_APPLICATION_ID = int.from_bytes(b"PRES")
# More than SQLite needs to open a database.
_TRIAL_BYTES = 1 << 18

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
    """
    CREATE TABLE aside_profiles (id, key, name, preferences, rule_sets);
    CREATE TABLE aside_checkpoints (code, checkpoint);
    CREATE TABLE aside_journal (code, number, entry);
    """,
    "CREATE TABLE visits (key TEXT PRIMARY KEY, at REAL NOT NULL);",
    "ALTER TABLE places ADD COLUMN rated INTEGER NOT NULL DEFAULT 1;",
    """
    ALTER TABLE rounds ADD COLUMN rule_set TEXT NOT NULL DEFAULT '';
    ALTER TABLE rounds ADD COLUMN solo TEXT NOT NULL DEFAULT '';
    """,
    "DROP TABLE visits;",
    """
    ALTER TABLE checkpoints ADD COLUMN tickets TEXT NOT NULL DEFAULT '{}';
    ALTER TABLE aside_checkpoints ADD COLUMN tickets;
    """,
    """
    ALTER TABLE profiles ADD COLUMN usual TEXT NOT NULL DEFAULT '{}';
    ALTER TABLE aside_profiles ADD COLUMN usual;
    ALTER TABLE rounds ADD COLUMN league TEXT NOT NULL DEFAULT '';
    CREATE INDEX rounds_by_league ON rounds (league);
    CREATE TABLE leagues (league TEXT PRIMARY KEY, tally TEXT NOT NULL);
    CREATE TABLE daily_secret (secret BLOB NOT NULL);
    INSERT INTO daily_secret VALUES (randomblob(32));
    CREATE TABLE dailies (
        day INTEGER NOT NULL, player TEXT NOT NULL, round INTEGER REFERENCES rounds,
        streak INTEGER NOT NULL DEFAULT 0, PRIMARY KEY (day, player)
    );
    CREATE INDEX dailies_by_player ON dailies (player, day);
    ALTER TABLE places ADD COLUMN reviewed INTEGER NOT NULL DEFAULT 0;
    CREATE TABLE turning_points (
        player TEXT NOT NULL, round INTEGER NOT NULL REFERENCES rounds, move INTEGER NOT NULL,
        advice TEXT NOT NULL, tries INTEGER NOT NULL DEFAULT 0, PRIMARY KEY (player, round, move)
    );
    """,
)


def damaged(path: Path | str) -> CannotStart:
    return CannotStart(f"{path} is damaged or not a Presidents database. It is untouched: restore a backup, or move it")


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keeps any other server, or a restore, out of the data directory."""
    with ExitStack() as stack:
        with _explained(folder):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            stack.enter_context(filelock.FileLock(folder / "lock", blocking=False, mode=0o600))
            give_to_owner_of(folder, [folder / "lock"])
        yield


@contextmanager
def opened(folder: Path) -> Iterator[sqlite3.Connection]:
    path = folder / FILE_NAME
    with locked(folder):
        with _explained(folder):
            # Made here so that it is private from the start. SQLite gives its other files the same mode.
            os.close(os.open(path, os.O_CREAT | os.O_RDWR, 0o600))
            check(path)
            path.chmod(0o600)
            connection = connect(path)
        with closing(connection):
            yield connection


@contextmanager
def _explained(folder: Path) -> Iterator[None]:
    try:
        yield
    except filelock.Timeout:
        raise CannotStart(f"Another Presidents server is using {folder}. Stop it, or try --data-dir DIR") from None
    except (OSError, sqlite3.Error) as error:
        raise CannotStart(f"Can't keep data in {folder}: {cause_of(error, folder)}. Try --data-dir DIR") from None


def cause_of(error: OSError | sqlite3.Error, folder: Path) -> str:
    """SQLite says only "disk I/O error" of a full disk, so the system is asked."""
    if isinstance(error, sqlite3.Error):
        try:
            with tempfile.TemporaryFile(dir=folder) as trial:
                trial.write(bytes(_TRIAL_BYTES))
        except OSError as refusal:
            error = refusal
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return "the disk is full"
    return str(error.strerror if isinstance(error, OSError) else error)


def read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)


def check(path: Path, called: Path | None = None) -> None:
    """Read-only, so that a file that is refused stays exactly as it was."""
    called = called or path
    try:
        with closing(read_only(path)) as reader:
            version, owner, health, has_tables = (
                reader.execute(f"PRAGMA {name}").fetchone()[0]
                for name in ("user_version", "application_id", "quick_check", "schema_version")
            )
            tables = _tables(reader)
    except sqlite3.OperationalError:
        raise
    except sqlite3.DatabaseError:
        raise damaged(called) from None
    # SQLite takes a file of one byte for an empty database.
    if health != "ok" or (has_tables and owner != _APPLICATION_ID) or path.stat().st_size == 1:
        raise damaged(called)
    if version > len(MIGRATIONS):
        raise CannotStart(f"{called} is from a newer Presidents. It is untouched: upgrade, or try --data-dir DIR")
    with closing(sqlite3.connect(":memory:")) as model:
        model.executescript("".join(MIGRATIONS[:version]))
        if not tables >= _tables(model):
            raise damaged(called)


def _tables(connection: sqlite3.Connection) -> set[str]:
    return {name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}


def connect(path: Path | str = ":memory:") -> sqlite3.Connection:
    # No waiting for a lock: that would hold up every table. A write that fails is made again later.
    connection = sqlite3.connect(path, timeout=0)
    # Or one damaged byte would fail the query for every row.
    connection.text_factory = partial(str, encoding="utf-8", errors="replace")
    connection.execute("PRAGMA journal_mode = WAL")
    # A commit doesn't wait for the disk either. `Disk` sees to that, in a thread.
    connection.execute("PRAGMA synchronous = NORMAL")
    # Play only appends, so a larger cache would just fill up with old rounds.
    connection.execute("PRAGMA cache_size = -256")
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    for number, script in enumerate(MIGRATIONS[version:], version + 1):
        marks = f"PRAGMA user_version = {number}; PRAGMA application_id = {_APPLICATION_ID};"
        connection.executescript(f"BEGIN; {script} {marks} COMMIT;")
    return connection
