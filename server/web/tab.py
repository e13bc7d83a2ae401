"""One browser tab's connection: its stream of events out, and its POSTs in.

It outlives its stream for a while, so that a reload or a locked phone doesn't drop its player. Every stream gets a
new one, which takes the seat over.
"""

import asyncio
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from time import monotonic

from server.lobby.clock import later
from server.lobby.pacing import Throttle
from server.terminal.protocol import MAX_UNSENT, Visitor
from server.terminal.switchboard import Switchboard
from server.web.messages import Farewell, Input, Message, Opening, Ping, Update

_PROBES_UNANSWERED = 5
# A POST can wait out a gap in the Wi-Fi, and land on a table that has moved on.
SECONDS_TO_ARRIVE = 2.5


class Tab:
    def __init__(
        self,
        visitor: Visitor,
        command: str,
        opening: Opening,
        switchboard: Switchboard,
        on_end: Callable[["Tab"], None],
    ) -> None:
        self.id = secrets.token_urlsafe(16)
        # The command is what the page's address stands for, such as `join TUBA`.
        self.visitor, self.address, self.command, self.opening = visitor, visitor.address, command, opening
        # Its session sets these. The first is also told whether the input came too late to be acted on.
        self.on_input: Callable[[Input, bool], Awaitable[None]] | None = None
        self.on_close: Callable[[], None] | None = None
        self.closed = False
        self._limits, self._on_end = switchboard.limits, on_end
        self._throttle = Throttle(switchboard.pacer, visitor.address)
        self._opened_at = monotonic()
        self._one_post = asyncio.Lock()
        self._transport: asyncio.Transport | None = None
        self._queued = bytearray()
        self._has_output, self._stream_ended = asyncio.Event(), asyncio.Event()
        # Nothing more is queued once the page has been told that this is the end.
        self.said_all = False
        self._heartbeat = later(self._limits.seconds_between_heartbeats, self._beat)
        self._silence = later(self._limits.seconds_of_silence, self.abort)

    # What its session does.

    def send(self, message: Message) -> None:
        """Never waits. A page that lets too much pile up is cut off."""
        if not self.said_all:
            self._queued += message.as_event(monotonic() - self._opened_at)
            self._has_output.set()
            if len(self._queued) + (self._transport.get_write_buffer_size() if self._transport else 0) > MAX_UNSENT:
                self.abort()

    def probe(self) -> None:
        """Find out within a few seconds whether the page is still there."""
        self.send(Ping(answer=True))
        self._end_unless_heard()

    def end(self, farewell: Farewell) -> None:
        self._say_last(farewell)
        self._finish()

    # What the switchboard and the other tabs do.

    async def close(self) -> None:
        self.end(Farewell(""))
        await self._stream_ended.wait()

    def abort(self) -> None:
        self.said_all = True
        self._has_output.set()
        if self._transport:
            self._transport.abort()
        self._finish()

    def give_way(self, farewell: Farewell) -> None:
        """A newer tab is about to take the seat. Until it has, this one keeps it from being dropped."""
        self._say_last(farewell)
        self._on_end(self)
        self._end_unless_heard()

    # What the page's requests do.

    @property
    def has_a_stream(self) -> bool:
        return not self._stream_ended.is_set()

    async def stream(self, transport: asyncio.Transport | None) -> AsyncIterator[bytes]:
        """Ends after the last message. Call `stream_ended` however it ends."""
        self._transport = transport
        while self._queued or not self.said_all:
            await self._has_output.wait()
            self._has_output.clear()
            data = bytes(self._queued)
            self._queued.clear()
            yield data

    def stream_ended(self) -> None:
        self._transport, self.said_all = None, True
        self._queued.clear()
        self._stream_ended.set()

    async def take(self, sent: Input) -> None:
        self._silence.cancel()
        self._silence = later(self._limits.seconds_of_silence, self.abort)
        is_late = monotonic() - self._opened_at - sent.at > SECONDS_TO_ARRIVE
        async with self._one_post:
            if sent.do == "echo":
                # The page doubts its stream, and wants to hear something on it.
                self.send(Ping(answer=False))
            if sent.do not in ("", "echo") and self.on_input:
                # A tap and its answer show each side that the other is there.
                self._put_off_the_heartbeat()
                await self.on_input(sent, is_late)
            else:
                # A tap takes its turn in the session. A POST that brings it none takes its own.
                async with self._throttle.turn():
                    if sent.do not in ("", "echo"):
                        # It was for the screen of an earlier stream. The page would wait for its answer for ever.
                        self.send(Update(answers=sent.number))

    def _say_last(self, farewell: Farewell) -> None:
        self.send(farewell)
        self.said_all = True

    def _beat(self) -> None:
        """The page answers, since a phone that locks ends its stream without a word."""
        self.send(Ping(answer=True))
        self._put_off_the_heartbeat()

    def _put_off_the_heartbeat(self) -> None:
        self._heartbeat.cancel()
        if not self.said_all:
            self._heartbeat = later(self._limits.seconds_between_heartbeats, self._beat)

    def _end_unless_heard(self) -> None:
        seconds = _PROBES_UNANSWERED * self._limits.seconds_between_probes
        if not self.closed and asyncio.get_running_loop().time() + seconds < self._silence.when():
            self._silence.cancel()
            self._silence = later(seconds, self.abort)

    def _finish(self) -> None:
        self.closed = True
        self._heartbeat.cancel()
        self._silence.cancel()
        self._on_end(self)
        if self.on_close:
            self.on_close()
        self.on_input = self.on_close = None
