"""A Textual driver for one SSH terminal."""

from __future__ import annotations

import asyncio
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, cast

from textual import events
from textual.driver import Driver
from textual.message import Message

from tui.drawing.look import to_ascii
from tui.keyboard import Keyboard

if TYPE_CHECKING:
    from tui.app import PresidentsApp

# Save the title; alternate screen; no cursor or wrapping; clicks; marked pastes; no reordering of right-to-left text.
_ENTER = "\x1b[22;0t\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1000h\x1b[?1006h\x1b[?2004h\x1b[8l"
LEAVE = "\x1b[8h\x1b[?2004l\x1b[?1006l\x1b[?1000l\x1b[?7h\x1b[0m\x1b[?1049l\x1b[?25h\x1b]2;\x1b\\\x1b[23;0t"

_SECONDS_BETWEEN_RESIZES = 0.1
# Input is worked off at these rates, so a flood slows only its sender.
_KEYS_A_SECOND = 200
_BYTES_A_SECOND = 1 << 20
_MAX_QUEUED = 512


class SshDriver(Driver):
    def __init__(self, app: Any, **options: Any) -> None:
        super().__init__(app, **options)
        self.app = cast("PresidentsApp", app)
        self._terminal = self.app.terminal
        self._reader: asyncio.Task[None] | None = None
        self._resizing: asyncio.TimerHandle | None = None

    def write(self, data: str) -> None:
        self._terminal.write(to_ascii(data) if self.app.look.ascii else data)

    def start_application_mode(self) -> None:
        self._terminal.write(_ENTER)
        self._terminal.on_resize = self._resize_soon
        self._reader = asyncio.create_task(self._read())
        if self._terminal.size != self.app.size:
            self._resize()

    def disable_input(self) -> None:
        self._terminal.on_resize = None
        for pending in (self._reader, self._resizing):
            if pending:
                pending.cancel()

    def stop_application_mode(self) -> None:
        self.disable_input()
        self._terminal.write(LEAVE)

    def open_url(self, url: str, new_tab: bool = True) -> None:
        """Inert: it would start the host's browser."""

    def deliver_binary(self, binary: Any, **options: Any) -> None:
        """Inert: it would write a file on the host."""

    def _resize_soon(self) -> None:
        if not self._resizing:
            self._resizing = asyncio.get_running_loop().call_later(_SECONDS_BETWEEN_RESIZES, self._resize)

    def _resize(self) -> None:
        self._resizing = None
        self.app.post_message(events.Resize.from_dimensions(self._terminal.size, None))

    async def _read(self) -> None:
        keyboard = Keyboard()
        while True:
            try:
                async with asyncio.timeout(keyboard.patience):
                    data = await self._terminal.input.read()
            except TimeoutError:
                # On a busy server, the rest may have arrived in the same instant as the deadline.
                if not self._terminal.input.unread:
                    self._post(keyboard.pause())
                continue
            if not data:
                # The seat is dropped at once. But when Wi-Fi fails, many apps end together, and each takes a while.
                self.app.client.close()
                await self.app.take_turns()
                self.app.exit()
                return
            keys = self._post(keyboard.feed(data))
            await asyncio.sleep(keys / _KEYS_A_SECOND + len(data) / _BYTES_A_SECOND)

    def _post(self, messages: Iterable[Message]) -> int:
        count = 0
        for message in messages:
            if self.app.message_queue_size < _MAX_QUEUED:
                count += self.app.post_message(message)
        return count
