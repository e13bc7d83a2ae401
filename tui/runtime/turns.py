"""Apps take turns at work that many may get at one moment, so that a move at a table never waits behind it all."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from textual.screen import UPDATE_PERIOD


class Turns:
    """Every app in the process must be given the same one."""

    def __init__(self) -> None:
        self.starting_or_ending = asyncio.Lock()
        self.redrawing_the_lobby = asyncio.Lock()


class Turn:
    """One app's hold on the turns."""

    def __init__(self, turns: Turns) -> None:
        self._turns = turns
        self._taken = False

    async def take(self) -> None:
        """Wait to start or to end. Each of those begins in one task and finishes in another."""
        if not self._taken:
            self._taken = await self._turns.starting_or_ending.acquire()

    def give_back(self) -> None:
        if self._taken:
            self._taken = False
            self._turns.starting_or_ending.release()

    @asynccontextmanager
    async def to_redraw_the_lobby(self) -> AsyncIterator[None]:
        """One arrival changes the lobby for everybody in it, so their screens are redrawn one to a frame."""
        async with self._turns.redrawing_the_lobby:
            yield
            # Textual lays out and paints a changed screen on its next frame, which comes within this time.
            await asyncio.sleep(UPDATE_PERIOD)
