"""What a client has sent and a front end has not yet read."""

import asyncio
from collections.abc import Callable

# Input beyond this waits in the client.
MAX_UNREAD = 1 << 15


class InputBuffer:
    def __init__(self, pause: Callable[[], None], resume: Callable[[], None]) -> None:
        """`pause` and `resume` tell the transport when to stop and start taking input."""
        self.ended = False
        self._pause, self._resume = pause, resume
        self._unread = bytearray()
        self._readable = asyncio.Event()
        # These are set while nothing is unread, and while the reader is waiting for more.
        self._empty, self._awaited = asyncio.Event(), asyncio.Event()
        self._empty.set()

    @property
    def unread(self) -> int:
        return len(self._unread)

    async def read(self) -> bytes:
        """Whatever has arrived, or nothing once the input has ended."""
        while not self._unread and not self.ended:
            self._readable.clear()
            self._awaited.set()
            await self._readable.wait()
        data = bytes(self._unread)
        self._unread.clear()
        self._empty.set()
        self._resume()
        return data

    async def taken(self) -> None:
        """Wait until all that was fed has been read."""
        await self._empty.wait()

    async def acted_on(self) -> None:
        """Wait until the reader has dealt with all that was fed, and has come back for more."""
        await self._awaited.wait()

    def put_back(self, data: bytes) -> None:
        self._unread[:0] = data
        self._grew()

    def feed(self, data: bytes) -> None:
        self._unread += data
        self._grew()

    def end(self, *, discard: bool = False) -> None:
        """With `discard`, what is still unread is never acted on, since its sender has gone."""
        if discard:
            self._unread.clear()
        self.ended = True
        for event in (self._readable, self._empty, self._awaited):
            event.set()

    def _grew(self) -> None:
        self._readable.set()
        if self._unread and not self.ended:
            self._empty.clear()
            self._awaited.clear()
        if len(self._unread) >= MAX_UNREAD:
            self._pause()
