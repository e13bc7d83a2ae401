"""One player's app: it follows their client, picks the scene, and hands it the keys."""

import asyncio
from collections.abc import Sequence
from random import random

from textual import events
from textual.geometry import Region
from textual.theme import Theme
from textual.widget import Widget

from server.game.events import Event
from server.lobby.client import Client
from server.lobby.preferences import Preferences
from server.lobby.views import LobbyView, Roll, Token
from server.table.events import Notice, Recap
from server.terminal.address import Address
from server.terminal.protocol import Terminal
from server.words.recap import recap_sections
from server.words.rulebook import Section
from server.words.tips import Tips
from server.words.voice import Voice
from tui import history
from tui.admin import admin_menu
from tui.dialogs import Choice, Dialog, Menu, Page
from tui.display import Display
from tui.drawing.board import Board
from tui.drawing.canvas import Canvas, wrapped
from tui.drawing.look import Colour, Look, detect
from tui.drawing.tiles import Tile
from tui.driver import SshDriver
from tui.internals import BareScreen, SharedApp
from tui.lobby.held_seat import HeldSeatScene
from tui.lobby.scene import LobbyScene
from tui.lobby.welcome import WelcomeScene
from tui.preferences import PreferencesForm
from tui.presses import Presses
from tui.scene import Scene
from tui.table.scene import TableScene
from tui.theme import THEME, css_variables

MIN_WIDTH, MIN_HEIGHT = 40, 20
_SECONDS_FOR_A_RECAP = 30
_SECONDS_EACH = 0.002


class _BoardScreen(BareScreen):
    app: "PresidentsApp"

    def on_screen_suspend(self) -> None:
        self.app.board.forget()

    def on_screen_resume(self) -> None:
        if not self.app.board.frame:
            self.app.redraw()


class PresidentsApp(SharedApp, inherit_bindings=False):
    CSS_PATH = "app.tcss"
    ALLOW_SELECT = False

    def __init__(self, terminal: Terminal, client: Client, address: Address) -> None:
        super().__init__(driver_class=SshDriver)
        self.terminal = terminal
        self.client = client
        self.address = address
        self.look = self._detected = detect(terminal.term or "", terminal.environment)
        self._preferences = Preferences()
        self._display_mode = Display(client) if client.read_only else None
        self._called = False
        self.presses = Presses(self, to_dialog=super().on_event)
        self.keep_seat = False
        self.tips = Tips()
        self.set_depth(self.look.depth)
        self.animation_level = "none"
        self.board = Board(self._tiles, self._top_coat, client.now, self._tick)
        self.board.depth, self.lasts = self.look.depth, self.board.lasts
        self.scene: Scene = WelcomeScene(self)
        self._catch_up()

    def get_theme(self, theme_name: str) -> Theme:
        return THEME

    def get_css_variables(self) -> dict[str, str]:
        self.theme_variables = dict(css_variables())
        return self.theme_variables

    def get_default_screen(self) -> BareScreen:
        return _BoardScreen()

    def on_resize(self, event: events.Resize) -> None:
        self.board.area = event.size.region
        self.redraw()

    def on_unmount(self) -> None:
        self.board.forget()

    def redraw(self) -> None:
        self.board.forget()
        self._show("", moved=True)

    def on_mount(self) -> None:
        self.write("\x1b]2;Presidents\x1b\\")
        self.run_worker(self._follow(), description="follow")

    async def on_event(self, event: events.Event) -> None:
        """Input is taken here rather than as it bubbles, which would let one key overtake another."""
        if not isinstance(event, events.InputEvent | events.Paste) or event.is_forwarded:
            await super().on_event(event)
            return
        if self._display_mode:
            self._display_mode.attended()
        await self.presses.take(event)

    # For scenes.

    @property
    def has_time_for_effects(self) -> bool:
        return self._preferences.effects and not self.client.busy() and not self.terminal.unsent

    def open_settings(self) -> None:
        self.push_screen(PreferencesForm(self.client, self.client.lobby_view().family))

    def recap(self, recap: Recap) -> list[Section]:
        voice = Voice.at(recap.settings, None, self._preferences.points)
        return recap_sections(recap, voice, rounds=min(60, max(1, self.terminal.size[0] - 20)), plain=self.look.ascii)

    def choose(self, heading: str, choices: Sequence[Choice], text: str = "") -> None:
        self.push_screen(Menu(heading, choices, text))

    def show_page(self, heading: str, sections: Sequence[Section]) -> None:
        self.push_screen(Page(heading, sections))

    async def take_turns(self) -> None:
        """Spread out work that many apps get at one moment, so that it doesn't all come before somebody's move."""
        await asyncio.sleep(random() * len(self.client.lobby_view().people) * _SECONDS_EACH)

    # Following the client.

    async def _follow(self) -> None:
        while not self.client.dismissed:
            # A key that moved has already been drawn, by the time that its news comes round.
            if self.client.has_news:
                self.update()
            await self.client.changed()
            if not self.client.at_table:
                # One change wakes the whole lobby.
                await self.take_turns()
        self.exit()

    def _catch_up(self) -> None:
        if self._display_mode:
            self._display_mode.look_around(self.client.view())
        view, scene = self.client.view(), self.scene
        happened = [event for _, event in self.client.take_events()]
        if not isinstance(view, LobbyView):
            if not isinstance(scene, TableScene) or (scene.view.table, scene.view.you) != (view.table, view.you):
                scene = TableScene(self, view)
            scene.update(view, happened)
        elif view.seat:
            if not isinstance(scene, HeldSeatScene) or scene.seat != view.seat:
                scene = HeldSeatScene(self, view.you, view.seat)
        elif not view.named:
            if not isinstance(scene, WelcomeScene):
                scene = WelcomeScene(self)
        else:
            if not isinstance(scene, LobbyScene):
                scene = LobbyScene(self, view)
            scene.update(view, happened)
        self.scene = scene
        for event in happened:
            self._present(event)

    def _present(self, event: Event) -> None:
        """What is shown the same way in every scene."""
        match event:
            case Notice(text):
                self.scene.notify(text, seconds=8)
            case Roll():
                admin_menu(self.scene, event)
            case Token(token):
                way_back = self.address.command(then=f"rejoin {token}")
                lines = ["If you lose your connection, this gets your seat back, once:", "", way_back]
                self.show_page("Your way back", [("", [*lines, "", "Whoever has it can see your cards."])])
            case Recap():
                goes_on = isinstance(self.scene, TableScene) and self.scene.view.round
                self.push_screen(page := Page("The evening so far" if goes_on else "The recap", self.recap(event)))
                if self._display_mode:
                    self.set_timer(_SECONDS_FOR_A_RECAP, page.action_close)
            case _:
                history.present(self, event)

    def _follow_preferences(self) -> None:
        wanted, detected = self.client.player.preferences, self._detected
        if wanted is self._preferences:
            return
        self._preferences = wanted
        look = Look(
            depth=detected.depth if wanted.colours == "auto" else wanted.colours,
            ascii=detected.ascii if wanted.signs == "auto" else wanted.signs == "ascii",
            four_colour=wanted.four_colour,
        )
        if look != self.look:
            self.look, self.board.depth = look, look.depth
            self.set_depth(look.depth)
            self.board.forget()
            for widget in self.screen.walk_children(Widget, with_self=True):
                widget.refresh()

    def _call_player(self) -> str:
        """The bell and the window's title, for somebody who is looking elsewhere."""
        was_called, self._called = self._called, bool(self.scene.alert)
        if self._called == was_called:
            return ""
        return f"\x1b]2;{'YOUR TURN - ' * self._called}Presidents\x1b\\" + "\a" * (
            self._called and self._preferences.bell
        )

    def update(self) -> None:
        if self.screen_stack:
            self._follow_preferences()
            self._catch_up()
            self._show(self._call_player(), moved=True)

    def _tick(self) -> None:
        if self._display_mode and not self.lasts(self._display_mode.next_look):
            self.client.wake()
        with self.contained():
            self._show("", moved=False)

    def _show(self, output: str, *, moved: bool) -> None:
        if self.screen_stack and isinstance(self.screen, Dialog):
            self.board.forget()
            self.screen.alert(self.scene.alert)
        else:
            output += self.board.changes(moved=moved)
        # One write, because a packet costs more than what is in it.
        if output:
            self.write(output)

    def _tiles(self, area: Region) -> Sequence[Tile]:
        return self.scene.tiles(area) if _fits(area) else [Tile(area, None, _paint_too_small)]

    def _top_coat(self, area: Region) -> Sequence[Tile]:
        if self._display_mode:
            self.lasts(self._display_mode.next_look)
        return self.scene.top_coat() if _fits(area) else ()


def _fits(area: Region) -> bool:
    return area.width >= MIN_WIDTH and area.height >= MIN_HEIGHT


def _paint_too_small(canvas: Canvas) -> None:
    text = f"Too small: {canvas.width}×{canvas.height}. Presidents needs {MIN_WIDTH}×{MIN_HEIGHT}."
    for y, line in enumerate(wrapped(f"{text} Make the window bigger or the font smaller.", canvas.width)):
        canvas.centre(canvas.area, y, line, Colour.GOLD)
