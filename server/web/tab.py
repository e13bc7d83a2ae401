"""One browser tab as a `Terminal`.

It outlives its stream for a while, so that a reload or a locked phone doesn't drop its player. Every stream gets a
new one, which takes the seat over.
"""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import suppress

from server.lobby.clock import later
from server.lobby.pacing import Throttle
from server.terminal.input_buffer import InputBuffer
from server.terminal.protocol import MAX_UNSENT, Browser, TextField, Visitor, bounded_size
from server.terminal.switchboard import Switchboard
from server.web.messages import Farewell, Followed, Hello, Input, Message, Opening, Output, Ping, Sound, Typing

_PROBES_UNANSWERED = 5
_SECONDS_TO_ACT = 2


class Tab:
    """It is the switchboard's connection, that connection's one terminal, and the terminal's browser."""

    def __init__(
        self,
        visitor: Visitor,
        command: str,
        opening: Opening,
        switchboard: Switchboard,
        on_end: Callable[["Tab"], None],
    ) -> None:
        self.id = secrets.token_urlsafe(16)
        self.visitor, self.address, self.command = visitor, visitor.address, command
        self.term: str | None = "xterm-direct"
        self.environment: Mapping[str, str] = {}
        self.browser: Browser | None = self
        self.touch, self.loaded_at = opening.touch, opening.tab
        self.size = bounded_size(opening.columns, opening.rows)
        self.on_resize: Callable[[], None] | None = None
        # A POST is answered only once its keys have been read, so there is nothing else to pause.
        self.input = InputBuffer(pause=lambda: None, resume=lambda: None)
        self.closed = False
        self.typing = Typing(0, None)
        self._switchboard, self._limits, self._on_end = switchboard, switchboard.limits, on_end
        self._throttle = Throttle(switchboard.pacer, visitor.address)
        self._one_post = asyncio.Lock()
        self._transport: asyncio.Transport | None = None
        self._queued = bytearray()
        self._has_output, self._stream_ended = asyncio.Event(), asyncio.Event()
        # Nothing more is queued once the page has been told that this is the end.
        self._said_all = False
        self._heartbeat = later(self._limits.seconds_between_heartbeats, self._beat)
        self._silence = later(self._limits.seconds_of_silence, self.abort)
        self._send(Hello(self.id))

    # The terminal.

    @property
    def unsent(self) -> int:
        return len(self._queued) + (self._transport.get_write_buffer_size() if self._transport else 0)

    def write(self, text: str) -> None:
        self._send(Output(text.encode(errors="replace").decode()))

    def prompt(self, text: str) -> None:
        self.write(text)

    def probe(self) -> None:
        self._send(Ping(answer=True))
        self._end_unless_heard(_PROBES_UNANSWERED * self._limits.seconds_between_probes)

    def exit(self, status: int) -> None:
        self._say_last(Farewell(again=self._switchboard.closing, button="Try again" if status else "Play again"))
        self._finish()

    # The browser.

    def show_field(self, field: TextField | None) -> None:
        if field != self.typing.field:
            self.typing = Typing(self.typing.serial + 1, field)
            self._send(self.typing)

    def forget_link(self) -> None:
        self._send(Followed())

    def play(self, notes: tuple[int, ...]) -> None:
        self._send(Sound(notes))

    # The connection.

    async def close(self) -> None:
        self.exit(0)
        await self._stream_ended.wait()

    def abort(self) -> None:
        self._said_all = True
        self._has_output.set()
        if self._transport:
            self._transport.abort()
        self._finish()

    def give_way(self, end: Farewell) -> None:
        """A newer tab is about to take the seat. Until it has, this one keeps it from being dropped."""
        self._say_last(end)
        self._on_end(self)
        self._end_unless_heard(_PROBES_UNANSWERED * self._limits.seconds_between_probes)

    # What the page's requests do.

    @property
    def has_a_stream(self) -> bool:
        return not self._stream_ended.is_set()

    async def stream(self, transport: asyncio.Transport | None) -> AsyncIterator[bytes]:
        """Ends after the last message. Call `stream_ended` however it ends."""
        self._transport = transport
        while self._queued or not self._said_all:
            await self._has_output.wait()
            self._has_output.clear()
            data = bytes(self._queued)
            self._queued.clear()
            yield data

    def stream_ended(self) -> None:
        self._transport, self._said_all = None, True
        self._queued.clear()
        self._stream_ended.set()

    async def take(self, sent: Input) -> None:
        """Returns once the keys have been acted on, so that the page knows where the next ones belong."""
        self._silence.cancel()
        self._silence = later(self._limits.seconds_of_silence, self.abort)
        async with self._one_post:
            if sent.echo:
                self._send(Ping(answer=False))
            if sent.size and (size := bounded_size(*sent.size)) != self.size:
                self.size = size
                if self.on_resize:
                    self.on_resize()
            if sent.keys:
                await self.input.taken()
            open_field = self.typing.field and self.typing.field.number
            if sent.keys and sent.field in (None, open_field):
                self.input.feed(sent.keys.encode())
                with suppress(TimeoutError):
                    await asyncio.wait_for(self.input.acted_on(), _SECONDS_TO_ACT)
            else:
                # Keys take their turns in the front end. A POST that brings it none takes its own.
                async with self._throttle.turn():
                    pass

    def _send(self, message: Message) -> None:
        if not self._said_all:
            self._queued += message.as_event()
            self._has_output.set()
            if self.unsent > MAX_UNSENT:
                self.abort()

    def _say_last(self, end: Farewell) -> None:
        self._send(end)
        self._said_all = True

    def _beat(self) -> None:
        """The page answers, since a phone that locks ends its stream without a word."""
        self._send(Ping(answer=True))
        if not self._said_all:
            self._heartbeat = later(self._limits.seconds_between_heartbeats, self._beat)

    def _end_unless_heard(self, seconds: float) -> None:
        if not self.closed and asyncio.get_running_loop().time() + seconds < self._silence.when():
            self._silence.cancel()
            self._silence = later(seconds, self.abort)

    def _finish(self) -> None:
        self.closed = True
        self.input.end(discard=True)
        self._heartbeat.cancel()
        self._silence.cancel()
        self._on_end(self)
