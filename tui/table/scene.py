"""A table, for a player or a spectator."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from textual.geometry import Region

from server.game.cards import Cards
from server.game.events import Event
from server.lobby.commands import ClaimSeat, Join, Leave, Mute, Remove, SaveRules, ShowRecap, ShowToken, Unmute
from server.lobby.views import Hinted
from server.table.commands import AddBot, Ask, Back, End, Give, Pause, RemoveBot, SitIn, SitOut, Unpause
from server.table.views import View
from server.words.lesson import LEVELS
from server.words.narrator import Narrator
from server.words.voice import Voice
from tui.admin import admin_controls
from tui.drawing.canvas import Tap
from tui.drawing.tiles import Tile
from tui.history import history_controls
from tui.leaving import ask_to_leave, ask_to_quit
from tui.scene import Control, Scene
from tui.table.help import table_help
from tui.table.moments import Moments
from tui.table.moves import Moves
from tui.table.painting import table_tiles
from tui.table.passing import passing_tiles
from tui.table.rituals import ritual_controls

if TYPE_CHECKING:
    from tui.app import PresidentsApp

_BY_NAME: dict[type[Mute | Unmute | Remove], str] = {
    Mute: "Mute somebody",
    Unmute: "Unmute somebody",
    Remove: "Remove somebody",
}


class TableScene(Scene):
    def __init__(self, app: PresidentsApp, view: View) -> None:
        super().__init__(app)
        self.view = view
        self.moves = Moves(self, view)
        # Somebody who was dealt in at once hasn't seen them in the waiting room.
        self.showing_rules = bool(view.hand) and not view.lesson
        self.moments = Moments(self)
        # With the position and the choice that it was for.
        self.hint: tuple[int, Cards, str] = (-1, (), "")

    @property
    def voice(self) -> Voice:
        return Voice.at(self.view.settings, self.view.you, self.app.client.player.preferences.points)

    def update(self, view: View, events: list[Event]) -> None:
        self.view = view
        self.moves.follow(view)
        narrator = Narrator(view.rules, self.voice)
        self.moments.follow(events, narrator.voice)
        for event in events:
            if isinstance(event, Hinted) and view.has_a_choice:
                self.moves.selection.take(event)
                self.hint = (view.version, self.moves.selection.cards, event.advice)
            if line := narrator.line(event):
                self.log.add(line)
            if (
                self.app.client.player.preferences.tips
                and not view.lesson
                and (tip := self.app.tips.after(event, view.rules, narrator.voice))
            ):
                self.log.add(tip)

    @property
    def alert(self) -> str:
        view = self.view
        to_move = (
            view.your_turn
            and not view.paused
            and not view.action(Back)
            and (view.legal or view.settings.pace == "instant")
        )
        return "YOUR TURN! Press esc to go back" if to_move or view.action(Ask) or view.action(Give) else ""

    def tiles(self, area: Region) -> list[Tile]:
        tiles, self._places = table_tiles(area, self)
        return tiles

    def top_coat(self) -> list[Tile]:
        return list(passing_tiles(self, self._places))

    def press(self, key: str) -> None:
        self.showing_rules = False
        self.notify("")
        if self._came_back() and not self.typing:
            return
        if self.typing or not self.moves.press_rank(key.lower()):
            super().press(key)

    def tap(self, tap: Tap | None) -> None:
        self.showing_rules = False
        if not self._came_back():
            super().tap(tap)

    def _came_back(self) -> bool:
        """Any key takes the seat back from the bot, and does nothing else: the cards have moved on."""
        return bool(self.view.action(Back)) and self.send(Back())

    def what_keys_do(self) -> Hashable:
        """All that decides which of the controls are in the key bar. It is far cheaper than listing them."""
        view, voice = self.view, self.voice
        offered = [action.do for action in view.actions]
        seat = (bool(view.you), self.app.client.read_only, bool(view.lesson), voice.points, voice.polite)
        return view.phase, view.rules.four_in_a_row, seat, self.moves.what_keys_do(), *offered

    def controls(self) -> Iterator[Control]:
        view, app = self.view, self.app
        waiting = view.phase == "waiting"
        if view.you:
            yield from self.moves.controls()
        elif not app.client.read_only:
            yield Control(("s",), self.sender(Join(view.table)), "sit down", "Sit down at this table")
        if claims := view.action(ClaimSeat):
            yield Control(
                ("b",),
                self.picker("Which seat is yours?", claims.choices, ClaimSeat),
                "my seat back",
                "Ask for my seat back",
            )
        if view.action(AddBot):
            yield Control(("b",) * waiting, self.sender(AddBot()), "add bot" * waiting)
            levels = [(words, self.sender(AddBot(level))) for level, words in LEVELS.items()]
            yield Control((), partial(app.choose, "Which bot?", levels), menu="Add a bot: easy, normal or hard")
        if view.action(RemoveBot):
            yield Control(("v",) * waiting, self.sender(RemoveBot()), "remove bot" * waiting, "Remove a bot")
        yield from ritual_controls(self)
        if view.action(SitOut):
            yield Control((), self.sender(SitOut()), menu="Sit out from the next deal")
        if view.action(SitIn):
            yield Control((), self.sender(SitIn()), menu="Deal me in again")
        if view.action(ShowRecap):
            yield Control((), self.sender(ShowRecap()), menu="The recap so far")
        for command, label in _BY_NAME.items():
            if action := view.action(command):
                yield Control((), self.picker(label, action.choices, command), menu=label)
        if view.action(ShowToken):
            yield Control((), self.sender(ShowToken()), menu="Show my rejoin token")
        if view.action(Pause):
            yield Control(("z",), self.sender(Pause()), menu="Pause the table")
        if view.action(Unpause):
            yield Control(("z",), self.sender(Unpause()), menu="Carry on")
        if view.you:
            yield Control((), partial(self.ask, "Save these rules as:", SaveRules), menu="Save this table's rules")
        yield from history_controls(self)
        yield from admin_controls(self)
        if view.action(End):
            yield Control((), self.sender(End()), menu="End the game" + " after this round" * (view.phase != "results"))
        yield Control((), app.open_settings, menu="Settings")
        yield Control(
            ("?",), lambda: app.show_page("Help", table_help(view, self.voice)), "help", "Keys and this table's rules"
        )
        leave = partial(ask_to_leave, app, self.sender(Leave()))
        yield Control(("l",), leave, "leave" * (waiting or not view.you or bool(view.lesson)), "Leave the table")
        yield Control((), partial(ask_to_quit, app), menu="Quit")
        yield Control(("m", "escape"), self.open_menu, "menu")
