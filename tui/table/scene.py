"""A table, for a player or a spectator."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from server.game.events import Event
from server.lobby.commands import Join, Leave, Say
from server.table.commands import AddBot, Ask, Give, RemoveBot, SitIn, SitOut
from server.table.views import View
from server.words.narrator import Narrator
from tui.drawing.canvas import Canvas, Tap
from tui.scene import Control, Scene
from tui.table.help import table_help
from tui.table.moves import Moves
from tui.table.painting import paint_table

if TYPE_CHECKING:
    from tui.app import PresidentsApp


class TableScene(Scene):
    def __init__(self, app: PresidentsApp, view: View) -> None:
        super().__init__(app)
        self.view = view
        self.moves = Moves(self, view)
        # Somebody who was dealt in at once hasn't seen them in the waiting room.
        self.showing_rules = bool(view.hand)
        self._narrator = Narrator(view.rules, view.you)

    def update(self, view: View, events: list[Event]) -> None:
        self.view = view
        self._narrator.rules = view.rules
        self.moves.follow(view)
        for event in events:
            if line := self._narrator.line(event):
                self.log.add(line)

    @property
    def alert(self) -> str:
        view = self.view
        return (
            "YOUR TURN! Press esc to return to the table"
            if view.your_turn or view.action(Ask) or view.action(Give)
            else ""
        )

    def paint(self, canvas: Canvas) -> None:
        paint_table(canvas, self)

    def press(self, key: str) -> None:
        self.showing_rules = False
        self.notify("")
        if self.typing or not self.moves.press_rank(key.lower()):
            super().press(key)

    def tap(self, tap: Tap | None) -> None:
        self.showing_rules = False
        super().tap(tap)

    def controls(self) -> Iterator[Control]:
        view, app = self.view, self.app
        waiting = view.phase == "waiting"
        if view.you:
            yield from self.moves.controls()
        elif not app.client.read_only:
            yield Control(("s",), self.sender(Join(view.table)), "sit down", "Sit down at this table")
        if view.action(AddBot):
            yield Control(("b",) * waiting, self.sender(AddBot()), "add bot" * waiting, "Add a bot")
        if view.action(RemoveBot):
            yield Control(("v",) * waiting, self.sender(RemoveBot()), "remove bot" * waiting, "Remove a bot")
        if view.you:
            yield Control(("/",), partial(self.ask, "Say:", Say), "talk", "Say something")
        if view.action(SitOut):
            yield Control((), self.sender(SitOut()), menu="Sit out from the next deal")
        if view.action(SitIn):
            yield Control((), self.sender(SitIn()), menu="Deal me in again")
        yield Control(("?",), lambda: app.show_page("Help", table_help(view)), "help", "Keys and this table's rules")
        leave = partial(app.leave_by, "Leave the table", self.sender(Leave()))
        yield Control(("l",), leave, "leave" * (waiting or not view.you), "Leave the table")
        yield Control((), app.ask_to_quit, menu="Quit")
        yield Control(("m", "escape"), self.open_menu, "menu")
