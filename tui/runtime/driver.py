"""Textual's output and size, on one Terminal."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from typing import Any, Protocol, cast

from textual import events
from textual.driver import Driver

from server.terminal.protocol import Terminal
from tui.drawing.look import Look, to_ascii
from tui.runtime.widths import fenced, has_doubtful_width

# Save the title; alternate screen; no cursor; marked pastes; no reordering of right-to-left text.
_ENTER = "\x1b[22;0t\x1b[?1049h\x1b[?25l\x1b[?2004h\x1b[8l"
MOUSE_ON, MOUSE_OFF = "\x1b[?1000h\x1b[?1006h", "\x1b[?1006l\x1b[?1000l"
# The screen is cleared first, or a terminal with no alternate screen would keep the hand on show.
LEAVE = f"\x1b[8h\x1b[?2004l{MOUSE_OFF}\x1b[0m\x1b[H\x1b[2J\x1b[?1049l\x1b[?25h\x1b]2;\x1b\\\x1b[23;0t"

_SECONDS_BETWEEN_RESIZES = 0.1


class _OnATerminal(Protocol):
    terminal: Terminal
    look: Look
    client_turn: Callable[..., AbstractAsyncContextManager[None]]

    def paint_whole_rows(self) -> None: ...


class TerminalDriver(Driver):
    def __init__(self, app: Any, **options: Any) -> None:
        super().__init__(app, **options)
        self._player = cast(_OnATerminal, app)
        self._terminal = self._player.terminal
        self._unflushed: list[str] = []
        self._resizing: asyncio.Task[None] | None = None

    def write(self, data: str) -> None:
        """What is written in one turn of the loop goes as one packet, since a packet costs more than its contents."""
        if not self._unflushed:
            asyncio.get_running_loop().call_soon(self.flush)
        self._unflushed.append(data)

    def flush(self) -> None:
        text, self._unflushed = "".join(self._unflushed), []
        if self._player.look.ascii:
            text = to_ascii(text)
        elif has_doubtful_width(text):
            text = fenced(text)
            self._player.paint_whole_rows()
        if text:
            self._terminal.write(text)

    def start_application_mode(self) -> None:
        self.write(_ENTER)
        self._terminal.on_resize = self._resize_soon
        if self._terminal.size != self._app.size:
            self._resize()

    def disable_input(self) -> None:
        self._terminal.on_resize = None
        if self._resizing:
            self._resizing.cancel()

    def stop_application_mode(self) -> None:
        self.disable_input()
        self.write(LEAVE)
        self.flush()

    def open_url(self, url: str, new_tab: bool = True) -> None:
        """Does nothing, since it would start the host's browser."""

    def deliver_binary(self, binary: Any, **options: Any) -> None:
        """Does nothing, since it would write a file on the host."""

    def _resize_soon(self) -> None:
        if not self._resizing:
            self._resizing = asyncio.create_task(self._resize_after_a_pause())

    async def _resize_after_a_pause(self) -> None:
        await asyncio.sleep(_SECONDS_BETWEEN_RESIZES)
        async with self._player.client_turn(whole_screen=True):
            self._resizing = None
            self._resize()

    def _resize(self) -> None:
        self._app.post_message(events.Resize.from_dimensions(self._terminal.size, None))
