"""One SSH channel, as front ends see it: bytes in, text out, a size and a terminal type."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import asyncssh

DEFAULT_SIZE = (80, 24)
MAX_SIZE = (320, 100)
# Output waiting for a client that has stopped reading. Several full repaints of the largest screen.
MAX_UNSENT = 1 << 20
# Input beyond this waits in the client, whose SSH window closes.
MAX_UNREAD = 1 << 15


class Visitor(NamedTuple):
    user: str
    address: str
    # The fingerprint of a key whose private half they proved they hold.
    key: str | None


class Terminal(asyncssh.SSHServerSession[bytes]):
    def __init__(
        self, visitor: Visitor, on_start: Callable[["Terminal"], None], on_end: Callable[["Terminal"], None]
    ) -> None:
        self.visitor = visitor
        self.command = ""
        # None without a PTY.
        self.term: str | None = None
        self.size = DEFAULT_SIZE
        self.on_resize: Callable[[], None] | None = None
        self.closed = False
        self.started = False
        self._on_start, self._on_end = on_start, on_end
        self._unread = bytearray()
        self.at_end = False
        self._readable = asyncio.Event()

    @property
    def environment(self) -> dict[str, str]:
        return dict(self._channel.get_environment())

    async def read(self) -> bytes:
        """Whatever has arrived, or nothing once the input has ended."""
        while not self._unread and not self.at_end:
            self._readable.clear()
            await self._readable.wait()
        data = bytes(self._unread)
        self._unread.clear()
        if not self.closed:
            self._channel.resume_reading()
        return data

    @property
    def unread(self) -> int:
        return len(self._unread)

    def put_back(self, data: bytes) -> None:
        self._unread[:0] = data
        if len(self._unread) >= MAX_UNREAD and not self.closed:
            self._channel.pause_reading()

    def prompt(self, text: str) -> None:
        """On standard error when there is no PTY, so that it stays out of piped output."""
        if self.term is not None:
            self.write(text)
        elif not self.closed:
            with suppress(BrokenPipeError):
                self._channel.write_stderr(text.encode())

    def write(self, text: str) -> None:
        """Never waits. A client that lets too much pile up is cut off."""
        if self.closed:
            return
        with suppress(BrokenPipeError):
            self._channel.write(text.encode(errors="replace"))
        if self.unsent > MAX_UNSENT:
            self.closed = True
            # Closing the channel would wait for the client to read.
            self._connection.abort()

    def print(self, text: str) -> None:
        """Write lines. A PTY needs the carriage returns, and a pipe doesn't want them."""
        self.write((text + "\n").replace("\n", "\n" if self.term is None else "\r\n"))

    @property
    def unsent(self) -> int:
        # With a large SSH window the bytes collect in the transport, not in the channel.
        transport = self._connection._transport
        return self._channel.get_write_buffer_size() + (transport.get_write_buffer_size() if transport else 0)

    def exit(self, status: int) -> None:
        if not self.closed:
            self.closed = True
            self._channel.exit(status)

    # asyncssh calls the rest.

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan
        self._connection = chan.get_connection()

    def pty_requested(self, term_type: str, term_size: tuple[int, int, int, int], term_modes: object) -> bool:
        self.term = term_type
        self.terminal_size_changed(*term_size)
        return True

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        self.command = command
        return True

    def session_started(self) -> None:
        self.started = True
        self._on_start(self)

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        # Sizes arrive unchecked, and 0 means that the client doesn't know.
        self.size = (min(width or DEFAULT_SIZE[0], MAX_SIZE[0]), min(height or DEFAULT_SIZE[1], MAX_SIZE[1]))
        if self.on_resize:
            self.on_resize()

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        self._unread += data
        self._readable.set()
        if len(self._unread) >= MAX_UNREAD:
            self._channel.pause_reading()

    def eof_received(self) -> bool:
        self.at_end = True
        self._readable.set()
        # Stay open for writing, so that `echo ... | ssh` gets its answer.
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        self.closed = True
        self._unread.clear()
        self.eof_received()
        self._on_end(self)
