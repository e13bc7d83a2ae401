"""What follows each attempt to commit: getting it onto the disk, or leaving word that it failed."""

import os
from contextlib import suppress
from pathlib import Path
from threading import Event, Thread

from server.faults import log
from server.store.database import FILE_NAME

# The first commit after a rest is flushed at once, and a busy server's are flushed together this often.
SECONDS_BETWEEN_FLUSHES = 0.5
# One empty file has one of these names, since a full disk still allows a rename.
_SAVED, _NOT_SAVED = "all-saved", "not-all-saved"


def lacks_the_latest_play(folder: Path) -> bool:
    """For another process, such as a backup."""
    return (folder / _NOT_SAVED).exists()


def forget_unsaved_play(folder: Path) -> None:
    (folder / _NOT_SAVED).unlink(missing_ok=True)


class Disk:
    def __init__(self, folder: Path) -> None:
        self._folder, self._failing = folder, False
        self._committed, self._closing = Event(), Event()
        with suppress(OSError):
            forget_unsaved_play(folder)
            (folder / _SAVED).touch(0o600)
        self._thread = Thread(target=self._flush_until_closed, name="disk", daemon=True)
        self._thread.start()

    def note(self, committed: bool) -> None:
        if committed:
            self._committed.set()
        if committed == self._failing:
            self._failing = not committed
            was, now = (_NOT_SAVED, _SAVED) if committed else (_SAVED, _NOT_SAVED)
            with suppress(OSError):
                (self._folder / was).replace(self._folder / now)

    def close(self) -> None:
        self._closing.set()
        self._committed.set()
        self._thread.join()

    def _flush_until_closed(self) -> None:
        """SQLite flushes whatever is left when it closes the database."""
        while not self._closing.is_set() and self._committed.wait():
            self._committed.clear()
            try:
                # Commits are in the write-ahead log. Opening the database itself here would drop SQLite's locks.
                with (self._folder / f"{FILE_NAME}-wal").open("r+b") as commits:
                    os.fsync(commits.fileno())
            except OSError as error:
                log.warning("Can't get the latest play onto the disk (%s)", error.strerror)
            self._closing.wait(SECONDS_BETWEEN_FLUSHES)
