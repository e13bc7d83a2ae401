"""Reads a terminal's keys, clicks and pastes, no faster than they are dealt with."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from time import monotonic
from typing import NamedTuple

from textual import events
from textual.message import Message

from server.terminal.protocol import Terminal
from tui.runtime.keyboard import Keyboard

# Input is worked off at these rates, so that a flood slows only its sender.
_KEYS_A_SECOND = 200
_BYTES_A_SECOND = 1 << 20

# A key that is held down first repeats within the longer of these, and then always within the shorter.
SECONDS_TO_FIRST_REPEAT = 1.05
SECONDS_BETWEEN_REPEATS = 0.12


class Press(NamedTuple):
    event: Message
    # When it came, by the reader's `now` and in real time.
    at: float
    arrived: float

    def follows(self, other: "Press", within: float) -> bool:
        keys = [each.event.key for each in (self, other) if isinstance(each.event, events.Key)]
        return len(keys) == 2 and keys[0] == keys[1] and self.arrived - other.arrived < within


class Reader:
    def __init__(self, terminal: Terminal, now: Callable[[], float], acts_once: Callable[[Message], bool]) -> None:
        """`acts_once` says whether a key should count only once, however long it is held down."""
        self._terminal, self._now, self._acts_once = terminal, now, acts_once
        self._keyboard = Keyboard()
        self._waiting: deque[Press] = deque()
        self._ended = self._holding = False
        self._read_again_at = 0.0
        self._last: Press | None = None
        self._first_repeat = SECONDS_TO_FIRST_REPEAT

    async def __aiter__(self) -> AsyncIterator[Press]:
        """Ends when the input does. Whatever is left when the connection drops is thrown away."""
        while await self._has_another():
            press = self._waiting.popleft()
            repeated = await self._is_a_repeat(press)
            if self._terminal.closed:
                return
            if not repeated:
                yield press

    def ignored(self) -> None:
        """The last key did nothing, so a first repeat of it may act without waiting to be told from a second press."""
        self._first_repeat = SECONDS_BETWEEN_REPEATS

    async def _is_a_repeat(self, press: Press) -> bool:
        last, self._last = self._last, press
        within, self._first_repeat = self._first_repeat, SECONDS_TO_FIRST_REPEAT
        if last is None or not press.follows(last, within) or not self._acts_once(press.event):
            self._holding = False
        elif not (self._holding and press.follows(last, SECONDS_BETWEEN_REPEATS)):
            # A first repeat looks just like a second press. Only what comes straight after it tells them apart.
            with suppress(TimeoutError):
                await asyncio.wait_for(self._has_another(), SECONDS_BETWEEN_REPEATS)
            self._holding = bool(self._waiting or self._terminal.input.unread) and await self._is_next(press)
        return self._holding

    async def _is_next(self, press: Press) -> bool:
        """Call only if something has arrived. On a busy server it may not have been read in time."""
        if not self._waiting:
            await self._read()
        return bool(self._waiting) and self._waiting[0].follows(press, SECONDS_TO_FIRST_REPEAT)

    async def _has_another(self) -> bool:
        while not self._waiting and not self._ended:
            await self._read()
        return bool(self._waiting)

    async def _read(self) -> None:
        await asyncio.sleep(max(0, self._read_again_at - monotonic()))
        try:
            async with asyncio.timeout(self._keyboard.patience):
                data = await self._terminal.input.read()
        except TimeoutError:
            # On a busy server, the rest may have arrived in the same instant as the deadline.
            data, found = b"", [] if self._terminal.input.unread else list(self._keyboard.pause())
        else:
            self._ended = not data
            found = list(self._keyboard.feed(data)) if data else []
        self._waiting += (Press(event, self._now(), monotonic()) for event in found)
        self._read_again_at = monotonic() + len(found) / _KEYS_A_SECOND + len(data) / _BYTES_A_SECOND
