"""Apps take turns at work that many may get at one moment, so that a move at a table never waits behind it all."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

_STARTING_OR_ENDING_AT_ONCE = 1
# Textual lays out and paints a changed screen on its next frame, which comes within this time.
_SECONDS_A_FRAME = 1 / 60


class Turns:
    """Every app in the process must be given the same one."""

    def __init__(self) -> None:
        self.to_start_or_end = asyncio.Semaphore(_STARTING_OR_ENDING_AT_ONCE)
        self._to_redraw_the_lobby = asyncio.Lock()

    @asynccontextmanager
    async def to_redraw_the_lobby(self) -> AsyncIterator[None]:
        """One arrival changes the lobby for everybody in it, so their screens are redrawn one to a frame."""
        async with self._to_redraw_the_lobby:
            yield
            await asyncio.sleep(_SECONDS_A_FRAME)


class Turn:
    """One app's hold on a semaphore, where it is taken in one task and given back in another."""

    def __init__(self, shared: asyncio.Semaphore) -> None:
        self._taken = False
        self._shared = shared

    async def take(self) -> None:
        if not self._taken:
            self._taken = await self._shared.acquire()

    def give_back(self) -> None:
        if self._taken:
            self._taken = False
            self._shared.release()
