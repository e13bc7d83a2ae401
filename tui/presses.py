"""Takes a player's keys, taps and pastes to the scene or the dialog, in the order that they were typed."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from time import monotonic
from typing import TYPE_CHECKING

from textual import events

from tui.dialogs import Confirm, Dialog
from tui.leaving import ask_to_quit

if TYPE_CHECKING:
    from tui.app import PresidentsApp

# On a busy server, after a press that painted a whole screen. Holding one down would otherwise take most of a core.
SECONDS_OF_REST = 0.15


class Presses:
    def __init__(self, app: PresidentsApp, to_dialog: Callable[[events.Event], Awaitable[None]]) -> None:
        self._app = app
        self._to_dialog = to_dialog
        self.rested_at = 0.0

    async def take(self, event: events.Event) -> None:
        if self._app.terminal.closed or self._app.client.dismissed:
            return
        if (rest := self.rested_at - monotonic()) > 0:
            await asyncio.sleep(rest)
        app, key = self._app, event.key if isinstance(event, events.Key) else ""
        top = app.screen
        if key in ("ctrl+c", "ctrl+d", "ctrl+q"):
            self._interrupt()
        elif isinstance(top, Dialog):
            await self._to_dialog(event)
        else:
            self._to_scene(event)
        app.update()
        if app.screen is not top:
            # The next key must find the dialog ready.
            await app.mounted(app.screen)
        if (app.screen is not top or key == "ctrl+l" or isinstance(event, events.MouseDown)) and app.client.busy():
            self.rested_at = monotonic() + SECONDS_OF_REST
        # Textual would work through a queue of keys with no turn for anybody else.
        await asyncio.sleep(0)

    def _interrupt(self) -> None:
        if isinstance(self._app.screen, Confirm):
            self._app.exit()
        else:
            ask_to_quit(self._app)

    def _to_scene(self, event: events.Event) -> None:
        scene, board = self._app.scene, self._app.board
        match event:
            case events.Key(key="ctrl+l"):
                # Held down on a slow link, it would pile up output until the connection was cut off.
                if not self._app.terminal.unsent:
                    board.forget()
            case events.Key(character=str(character)) if (
                event.is_printable and character != " " and "+" not in event.key
            ):
                scene.press(character)
            case events.Key():
                scene.press("enter" if event.key == "ctrl+j" else event.key)
            case events.MouseDown(button=1):
                scene.tap(board.tap_at(event.x, event.y))
            case events.MouseScrollUp():
                scene.press("wheelup")
            case events.MouseScrollDown():
                scene.press("wheeldown")
            case events.Paste() if scene.typing:
                scene.typing.paste(event.text)
