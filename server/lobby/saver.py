"""Writes to the store. When the disk refuses, play goes on and the writes are made up later."""

import sqlite3
from collections.abc import Callable, Hashable

from server.faults import log
from server.lobby.clock import LobbyClock, Timer
from server.store.store import FinishedRound, Store

SECONDS_BETWEEN_TRIES = 5
Write = Callable[[Store], None]


class Saver:
    def __init__(self, store: Store, clock: LobbyClock, on_change: Callable[[], None]) -> None:
        self.store = store
        self._clock = clock
        self._on_change = on_change
        # The newest write for each thing, so a long outage needs no more memory than the things themselves.
        self._owed: dict[Hashable, Write] = {}
        self._timer: Timer | None = None
        # Why the last attempt failed, for as long as anything is owed.
        self.error: sqlite3.Error | None = None

    @property
    def saved(self) -> bool:
        return not self._owed

    def owes_a_round_of(self, player: str) -> bool:
        return any(isinstance(each, FinishedRound) and player in dict(each.ranking) for each in self._owed)

    def save(self, writes: dict[Hashable, Write], shortcut: Write | None = None) -> None:
        """Each write stores one thing whole, and all go in one transaction.

        `shortcut` is a smaller write with the same effect, which is used if no earlier write has failed.
        """
        if self.saved and self._attempt([shortcut] if shortcut else list(writes.values())):
            return
        was_saved = self.saved
        self._owed |= writes
        if was_saved:
            self._try_later()
            self._on_change()

    def save_or_give_up(self, write: Write) -> bool:
        """For something that must not happen unless it is stored. A write that fails is not tried again."""
        return self.saved and self._attempt([write])

    def catch_up(self) -> None:
        if self.saved:
            return
        if self._attempt(list(self._owed.values())):
            self._owed.clear()
            log.warning("Saving works again, and everything is saved")
            self._on_change()
        else:
            self._try_later()

    def close(self) -> None:
        self.catch_up()
        if self._timer:
            self._timer.cancel()

    def _try_later(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self._clock.call_at(self._clock.now() + SECONDS_BETWEEN_TRIES, self.catch_up)

    def _attempt(self, writes: list[Write]) -> bool:
        try:
            with self.store.transaction():
                for write in writes:
                    write(self.store)
        except sqlite3.Error as error:
            self.error = error
            if self.saved:
                log.error("Can't save (%s). Play goes on, marked as not saved", error)
            return False
        self.error = None
        return True
