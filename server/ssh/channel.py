"""One SSH channel as a `Terminal`."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import cast

import asyncssh

from server.terminal.input_buffer import InputBuffer
from server.terminal.protocol import DEFAULT_SIZE, MAX_UNSENT, Terminal, Visitor, bounded_size


def transport_of(connection: asyncssh.SSHServerConnection) -> asyncio.Transport | None:
    """None once it is closed. asyncssh has no public name for it."""
    return connection._transport


class SshTerminal(asyncssh.SSHServerSession[bytes]):
    def __init__(
        self,
        visitor: Visitor,
        on_start: Callable[[Terminal], None],
        on_end: Callable[["SshTerminal"], None],
        probe: Callable[[], None],
    ) -> None:
        self.visitor = visitor
        self.command = ""
        self.term: str | None = None
        self.environment: Mapping[str, str] = {}
        self.size = DEFAULT_SIZE
        self.on_resize: Callable[[], None] | None = None
        self.closed = False
        self.started = False
        self._on_start, self._on_end, self.probe = on_start, on_end, probe

    @property
    def unsent(self) -> int:
        # With a large SSH window the bytes collect in the transport.
        transport = transport_of(self._connection)
        return self._channel.get_write_buffer_size() + (transport.get_write_buffer_size() if transport else 0)

    def write(self, text: str) -> None:
        if self.closed:
            return
        with suppress(BrokenPipeError):
            self._channel.write(text.encode(errors="replace"))
        if self.unsent > MAX_UNSENT:
            self.closed = True
            # Closing the channel would wait for the client to read.
            self._connection.abort()

    def prompt(self, text: str) -> None:
        if self.term is not None:
            self.write(text)
        elif not self.closed:
            with suppress(BrokenPipeError):
                self._channel.write_stderr(text.encode())

    def exit(self, status: int) -> None:
        if not self.closed:
            self.closed = True
            self._channel.exit(status)

    def _resume_reading(self) -> None:
        if not self.closed:
            self._channel.resume_reading()

    # asyncssh calls the rest.

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan
        self._connection = cast(asyncssh.SSHServerConnection, chan.get_connection())
        self.input = InputBuffer(chan.pause_reading, self._resume_reading)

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
        self.environment = dict(self._channel.get_environment())
        self._on_start(self)

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self.size = bounded_size(width, height)
        if self.on_resize:
            self.on_resize()

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        self.input.feed(data)

    def eof_received(self) -> bool:
        self.input.end()
        # Stay open for writing, so that `echo ... | ssh` gets its answer.
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        self.closed = True
        self.input.end(discard=True)
        self._on_end(self)
