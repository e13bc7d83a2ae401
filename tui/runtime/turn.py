"""Apps take turns at work that many may get at one moment: starting, ending, and redrawing the lobby."""

import asyncio


class Turn:
    """One app's hold on a semaphore that all share. A move at a table never waits for it."""

    def __init__(self, shared: asyncio.Semaphore) -> None:
        self.taken = False
        self._shared = shared

    async def take(self) -> None:
        if not self.taken:
            self.taken = await self._shared.acquire()

    def give_back(self) -> None:
        if self.taken:
            self.taken = False
            self._shared.release()
