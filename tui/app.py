"""One player's app: it follows their client, picks the scene, and hands it the keys."""

import asyncio
from collections.abc import Sequence

from textual import events
from textual.app import ComposeResult
from textual.theme import Theme
from textual.widget import Widget

from server.lobby.client import Client
from server.lobby.preferences import Preferences
from server.lobby.views import LobbyView, Token
from server.ssh.address import Address
from server.ssh.terminal import Terminal
from server.table.events import Notice, Recap
from server.words.recap import recap_sections
from server.words.rulebook import Section
from server.words.tips import Tips
from server.words.voice import Voice
from tui.dialogs import Choice, Confirm, Dialog, Menu, Page
from tui.display import Display
from tui.drawing.board import Board
from tui.drawing.canvas import Canvas, Tap, wrapped
from tui.drawing.look import Colour, Look, detect, hex_of
from tui.driver import SshDriver
from tui.internals import SharedApp
from tui.lobby.held_seat import HeldSeatScene
from tui.lobby.scene import LobbyScene
from tui.lobby.welcome import WelcomeScene
from tui.preferences import PreferencesForm
from tui.scene import Scene
from tui.table.scene import TableScene

MIN_WIDTH, MIN_HEIGHT = 40, 20
_SECONDS_FOR_A_RECAP = 30
_MID_ROUND = "You are in the middle of a round."


def _theme() -> Theme:
    return Theme(
        name="presidents",
        primary=hex_of(Colour.GOLD),
        accent=hex_of(Colour.GOLD),
        secondary=hex_of(Colour.MOSS),
        foreground=hex_of(Colour.TEXT),
        background=hex_of(Colour.NIGHT),
        surface=hex_of(Colour.NIGHT),
    )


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
        self.keep_seat = False
        self.tips = Tips()
        self.set_depth(self.look.depth)
        self.register_theme(_theme())
        self.theme = "presidents"
        self.animation_level = "none"
        self.board = Board(self._paint, self.look.depth)
        self.scene: Scene = WelcomeScene(self)
        self._next_change: float | None = None
        self._alarm: asyncio.TimerHandle | None = None
        self._catch_up()

    def compose(self) -> ComposeResult:
        yield self.board

    def on_mount(self) -> None:
        self.write("\x1b]2;Presidents\x1b\\")
        self.run_worker(self._follow(), description="follow")

    def on_unmount(self) -> None:
        if self._alarm:
            self._alarm.cancel()

    async def on_event(self, event: events.Event) -> None:
        """The scene takes input here, in the order that it was typed, rather than as it bubbles."""
        if not isinstance(event, events.InputEvent | events.Paste) or event.is_forwarded:
            await super().on_event(event)
            return
        top = self.screen
        if self._display_mode:
            self._display_mode.attended()
        if isinstance(event, events.Key) and event.key in ("ctrl+c", "ctrl+d", "ctrl+q"):
            self._interrupt()
        elif isinstance(top, Dialog):
            await super().on_event(event)
        else:
            self._take(event)
        self._update()
        if self.screen is not top:
            # The next key must find the dialog ready.
            await self.mounted(self.screen)

    def _take(self, event: events.Event) -> None:
        scene = self.scene
        match event:
            case events.Key(key="ctrl+l"):
                self.screen.refresh()
            case events.Key(character=str(character)) if (
                event.is_printable and character != " " and "+" not in event.key
            ):
                scene.press(character)
            case events.Key():
                scene.press("enter" if event.key == "ctrl+j" else event.key)
            case events.MouseDown(button=1):
                scene.tap(self.board.canvas.tap_at(event.x, event.y))
            case events.MouseScrollUp():
                scene.press("wheelup")
            case events.MouseScrollDown():
                scene.press("wheeldown")
            case events.Paste() if scene.typing:
                scene.typing.paste(event.text)

    # For scenes.

    def lasts(self, until: float) -> bool:
        """Whether that time is still to come. If so, the board is painted again when it does."""
        if until <= self.client.now():
            return False
        self._next_change = min(until, self._next_change or until)
        return True

    @property
    def has_time_for_effects(self) -> bool:
        return self._preferences.effects and not self.client.busy() and not self.terminal.unsent

    def open_settings(self) -> None:
        self.push_screen(PreferencesForm(self.client, self.client.lobby.family))

    def recap(self, recap: Recap) -> list[Section]:
        voice = Voice.at(recap.settings, None, self._preferences.points)
        return recap_sections(recap, voice, rounds=min(60, max(1, self.terminal.size[0] - 20)), plain=self.look.ascii)

    def choose(self, heading: str, choices: Sequence[Choice], text: str = "") -> None:
        self.push_screen(Menu(heading, choices, text))

    def show_page(self, heading: str, sections: Sequence[Section]) -> None:
        self.push_screen(Page(heading, sections))

    @property
    def _holds_cards(self) -> bool:
        if not isinstance(self.scene, TableScene):
            return False
        view = self.scene.view
        seat = view.your_seat
        return bool(seat and seat.status in ("playing", "out") and not view.settings.tutorial)

    def ask_to_leave(self, leave: Tap) -> None:
        if self._holds_cards:
            choices: list[Choice] = [("No, stay", lambda: None), ("Yes, give up my seat", leave)]
            self.push_screen(Confirm("Leave the table?", choices, f"{_MID_ROUND} A bot will play your cards."))
        else:
            leave()

    def ask_to_quit(self) -> None:
        if not self._holds_cards or not isinstance(self.scene, TableScene):
            self.exit()
            return
        choices: list[Choice] = [("No, stay", lambda: None), ("Yes, quit", self.exit)]
        outcome = "A bot will play your cards, and your seat is kept for two deals."
        if sum(not seat.bot for seat in self.scene.view.seats) == 1:
            outcome = "The table will close."
            choices.append(("Quit, but keep this game for later", self._quit_for_now))
        self.push_screen(Confirm("Quit?", choices, f"{_MID_ROUND} {outcome}"))

    def _quit_for_now(self) -> None:
        self.keep_seat = True
        self.exit()

    def _interrupt(self) -> None:
        if isinstance(self.screen, Confirm):
            self.exit()
        else:
            self.ask_to_quit()

    # Following the client.

    async def _follow(self) -> None:
        while not self.client.dismissed:
            self._update()
            await self.client.changed()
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
            if isinstance(event, Notice):
                scene.notify(event.text, seconds=8)
            elif isinstance(event, Token):
                way_back = self.address.command(then=f"rejoin {event.token}")
                self.show_page(
                    "Your way back",
                    [
                        (
                            "",
                            [
                                "If you lose your connection, this gets your seat back, once:",
                                "",
                                way_back,
                                "",
                                "Whoever has it can see your cards.",
                            ],
                        )
                    ],
                )
        if recap := next((event for event in happened if isinstance(event, Recap)), None):
            page = Page(
                "The evening so far" if isinstance(scene, TableScene) and scene.view.round else "The recap",
                self.recap(recap),
            )
            self.push_screen(page)
            if self._display_mode:
                self.set_timer(_SECONDS_FOR_A_RECAP, page.action_close)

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

    def _call_player(self) -> None:
        """The bell and the window's title, for somebody who is looking elsewhere."""
        called = bool(self.scene.alert)
        if called != self._called:
            self._called = called
            self.write(f"\x1b]2;{'YOUR TURN - ' * called}Presidents\x1b\\" + "\a" * (called and self._preferences.bell))

    def _update(self) -> None:
        if not self.screen_stack:
            return
        self._follow_preferences()
        self._catch_up()
        self._call_player()
        if isinstance(self.screen, Dialog):
            self.screen.alert(self.scene.alert)
            self.board.forget()
        elif self.can_write_cells:
            if changes := self.board.changes():
                self.write(changes)
        else:
            self.board.forget()
            self.board.refresh()

    def _paint(self, canvas: Canvas) -> None:
        self._next_change = None
        if self._display_mode:
            self.lasts(self._display_mode.next_look)
        if canvas.width >= MIN_WIDTH and canvas.height >= MIN_HEIGHT:
            self.scene.paint(canvas)
        else:
            text = f"Too small: {canvas.width}×{canvas.height}. Presidents needs {MIN_WIDTH}×{MIN_HEIGHT}."
            text += " Make the window bigger or the font smaller."
            for y, line in enumerate(wrapped(text, canvas.width)):
                canvas.centre(canvas.area, y, line, Colour.GOLD)
        if self._alarm:
            self._alarm.cancel()
        if self._next_change is not None:
            self._alarm = asyncio.get_running_loop().call_later(self._next_change - self.client.now(), self.client.wake)
