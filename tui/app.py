"""One player's app. It follows their client, picks the screen for each view, and opens the pages that they ask for."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import ClassVar

from msgspec import structs
from textual.binding import Binding, BindingType
from textual.events import MouseUp
from textual.message import Message
from textual.timer import Timer
from textual.widgets import Input
from textual.worker import Worker

from server.game.events import Event
from server.game.refusal import Refused
from server.lobby.client import Client
from server.lobby.commands import Rejoin
from server.lobby.history.reports import Profile, Replay, Review, ReviewFailed, Reviewing, Rounds, Scores
from server.lobby.views import LobbyView, Roll, SeatLapsed, Token
from server.table.commands import Command
from server.table.events import Notice, Recap
from server.table.next_step import Step
from server.table.views import View
from server.terminal.address import Address
from server.terminal.protocol import Terminal
from server.words.attention import rings_the_bell
from server.words.voice import Voice
from tui import keys
from tui.dialogs import reports
from tui.dialogs.dialog import Dialog
from tui.dialogs.finale import FinalePage
from tui.dialogs.invite import TokenPage
from tui.dialogs.leaving import ConfirmQuit, asks_before_quitting
from tui.dialogs.review import ReviewPage
from tui.display.follower import SECONDS_FOR_A_RECAP, Follower
from tui.display.lobby import DisplayLobbyScreen
from tui.display.screen import DisplayScreen
from tui.drawing.invitation import Invitation
from tui.replay.page import ReplayPage
from tui.runtime.reader import Reader
from tui.runtime.terminal_app import TerminalApp
from tui.runtime.turns import Turn
from tui.screens import menus
from tui.screens.base import ClientScreen
from tui.screens.held_seat import HeldSeatScreen
from tui.screens.link import follow_link, offer_to_move
from tui.screens.lobby import LobbyScreen
from tui.screens.seat_offer import IsThisYou, TableOffer
from tui.screens.welcome import WelcomeScreen
from tui.table.moves import Moves
from tui.table.screen import TableScreen

_SECONDS_FOR_NEWS = 8


class PresidentsApp(TerminalApp):
    CSS_PATH: ClassVar = ["app.tcss", "screens/screens.tcss", "dialogs/dialogs.tcss", "table/table.tcss", "thumbs.tcss"]
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c,ctrl+q", "quit", show=False, priority=True),
        # In a line of text this deletes a letter.
        Binding("ctrl+d", "quit", show=False),
        Binding("ctrl+l", "redraw", show=False, priority=True),
    ]

    def __init__(self, terminal: Terminal, client: Client, address: Address, turn: Turn, link: Command | None) -> None:
        """The app starts with `turn` taken, and gives it back once its first screen is up.

        `link` is sent as soon as the player has a name.
        """
        super().__init__(terminal, client.turn)
        self.client = client
        self.address = address
        self.keep_seat = False
        # The screen under any dialogs.
        self.place: ClientScreen | None = None
        self._turn, self._link = turn, link
        self._lobby_changed = asyncio.Event()
        self._follower = Follower(client) if client.read_only else None
        self._follower_timer: Timer | None = None
        self._job: Worker[None] | None = None
        self._hung_up = self._asked_about_a_device = False
        # A key and a new view are never dealt with at the same time.
        self._busy = asyncio.Lock()

    async def on_mount(self) -> None:
        await self._catch_up()
        self.run_worker(self._follow_client(), description="client")
        self.run_worker(self._follow_lobby(), description="lobby")
        self.run_worker(self._follow_input(), description="input")

    async def _follow_input(self) -> None:
        reader = Reader(self.terminal, self.client.now, lambda event: keys.acts_once(event, self.focused))
        async for press in reader:
            if isinstance(self.focused, Moves) and self.focused.step is Step.WAIT:
                reader.ignored()
            if self._follower:
                self._follower.attended()
            self.pressed_at = press.at
            for event in keys.separated(press.event, self.focused):
                await self._take(event)
        # The seat is dropped at once. But when Wi-Fi fails, many apps end together, and each takes a while.
        self.client.close()
        self._hung_up = True
        self.client.wake()

    async def _take(self, event: Message) -> None:
        if isinstance(event, MouseUp) and isinstance(self.focused, Moves) and not self.mouse_captured:
            # The table acted as the finger came down, and the other viewers of that move would wait for this.
            return
        async with self.client.turn(), self._busy:
            await self.settle()
            await self.press(event)
            if keys.is_foreign(event, self.focused) and isinstance(self.screen, ClientScreen | Dialog):
                self.screen.tell(keys.USE_LATIN)
            await self._catch_up()

    async def _follow_client(self) -> None:
        await self.settle()
        self._turn.give_back()
        while not self.client.dismissed and not self._hung_up:
            if self.client.at_table:
                await self._show_news()
            elif self.client.has_news:
                self._lobby_changed.set()
            await self.client.changed()
        if self._hung_up:
            await self._turn.take()
        self.exit()

    async def _follow_lobby(self) -> None:
        while await self._lobby_changed.wait():
            async with self._turn.to_redraw_the_lobby():
                self._lobby_changed.clear()
                await self._show_news()

    async def _show_news(self) -> None:
        async with self._busy:
            if self.client.has_news and not self._hung_up:
                await self._catch_up()

    async def _catch_up(self) -> None:
        if self._follower:
            self._look_around(self._follower)
        self._apply_settings()
        if self._link and not self.client.at_table and self._may_follow_the_link():
            # The lobby is not shown on the way, unless the link is refused.
            with suppress(Refused):
                self.client.send(self._link)
                self._forget_link()
        view, happened = self.client.view(), [event for _, event in self.client.take_events()]
        place = self.place if self.place and self.place.shows(view) else await self._switch_to(self._screen_for(view))
        place.follow(view, happened)
        for event in happened:
            self._present(event, place, view)
        if isinstance(link := self._link, Rejoin):
            self._link = None
            offer_to_move(place, link, self._forget_link)
        elif link and self._may_follow_the_link():
            self._forget_link()
            follow_link(place, link)
        self._ask_about_another_device(place, view)
        place.alert_over_a_dialog()
        place.call_player()
        self._ring_for(happened, view)
        if self.client.has_a_job and (self._job is None or self._job.is_finished):
            self._job = self.run_worker(self.client.finish_job(), description="job")
        mouse = self.client.in_browser or self.client.player.preferences.mouse
        self.track_mouse(mouse and not isinstance(self.screen, TokenPage))
        self.report_field()

    def _may_follow_the_link(self) -> bool:
        """A name comes first, and so does any question about a seat of theirs."""
        client = self.client
        is_asked = not client.at_table and client.lobby_view().seat is not None
        return client.player.named and not is_asked and not isinstance(self._link, Rejoin)

    def _ask_about_another_device(self, place: ClientScreen, view: View | LobbyView) -> None:
        """A table asks this as it asks anything. Elsewhere it waits for a line to be typed, which might have a y."""
        if not view.moving_to:
            self._asked_about_a_device = False
        elif isinstance(view, LobbyView) and not (self._asked_about_a_device or isinstance(self.focused, Input)):
            self._asked_about_a_device = True
            self.push_screen(IsThisYou(place, view.moving_to))

    def _ring_for(self, happened: list[Event], view: View | LobbyView) -> None:
        player, table = self.client.player, view if isinstance(view, View) else None
        if player.preferences.bell and not self.client.read_only and rings_the_bell(happened, player.name, table):
            self.ring()

    def _forget_link(self) -> None:
        self._link = None
        if self.terminal.browser:
            self.terminal.browser.forget_link()

    def _screen_for(self, view: View | LobbyView) -> ClientScreen:
        if isinstance(view, View) and self._follower:
            return DisplayScreen(self.client, self.address, view, self._follower)
        if isinstance(view, View):
            return TableScreen(self.client, self.address, view)
        if view.seat:
            return HeldSeatScreen(self.client, self.address, view.seat)
        if not view.named:
            return WelcomeScreen(self.client, self.address)
        return (DisplayLobbyScreen if view.read_only else LobbyScreen)(self.client, self.address)

    async def _switch_to(self, place: ClientScreen) -> ClientScreen:
        with self.batch_update():
            while isinstance(self.screen, Dialog):
                await self.pop_screen()
            await (self.switch_screen(place) if self.place else self.push_screen(place))
        self.place = place
        self.set_class(isinstance(place, TableScreen), "-at-a-table", update=False)
        return place

    def _present(self, event: Event, place: ClientScreen, view: View | LobbyView) -> None:
        """These events are shown in the same way on every screen."""
        player = self.client.player
        match event:
            case Notice(text):
                place.tell(text, _SECONDS_FOR_NEWS)
            case SeatLapsed() if isinstance(view, LobbyView):
                self.push_screen(TableOffer(place, event))
            case Token(token):
                self.push_screen(TokenPage(Invitation(self.address, "", self.look, token)))
            case Profile():
                self.push_screen(reports.profile_page(event, self.client.in_browser))
            case Scores():
                self.push_screen(reports.scores_page(event, player.name))
            case Rounds():
                menus.open_rounds_menu(place, event)
            case Roll():
                menus.open_admin_menu(place, event)
            case Replay():
                self._open_replay(event, place, view)
            case Reviewing() | Review() | ReviewFailed():
                for review in (each for each in self.screen_stack if isinstance(each, ReviewPage)):
                    review.follow(event)
            case Recap() if not place.shows_a_recap(event):
                voice = Voice.at(event.settings, None, player.preferences.points)
                page = FinalePage(event, player.name, voice, goes_on=isinstance(view, View) and view.round > 0)
                self.push_screen(page)
                if self._follower:
                    self.set_timer(SECONDS_FOR_A_RECAP, page.action_close)

    def _open_replay(self, replay: Replay, place: ClientScreen, view: View | LobbyView) -> None:
        colours = {seat.name: seat.colour for seat in view.seats} if isinstance(view, View) else {}
        export = f"{self.address.command()} export {replay.number}" if self.client.player.has_an_ssh_key else ""
        if isinstance(self.screen, ReviewPage):
            self.push_screen(ReplayPage(replay, export, colours, self.screen.chosen, None))
        else:
            self.push_screen(ReplayPage(replay, export, colours, None, partial(place.action_review, replay.number)))

    def _look_around(self, follower: Follower) -> None:
        follower.look_around()
        if self._follower_timer:
            self._follower_timer.stop()
        if (wait := follower.next_look - self.client.now()) > 0:
            self._follower_timer = self.set_timer(wait, self.client.wake)

    def _apply_settings(self) -> None:
        wanted, detected = self.client.player.preferences, self.detected_look
        if self.client.in_browser:
            # The page draws only one depth, and every sign.
            wanted = structs.replace(wanted, colours="auto", signs="auto")
        depth = detected.depth if wanted.colours == "auto" else wanted.colours
        self.set_look(depth, detected.ascii if wanted.signs == "auto" else wanted.signs == "ascii", wanted.four_colour)

    async def action_quit(self) -> None:
        """Where it would cost anything this asks first, and a second Ctrl+C is a yes."""
        view = self.client.view()
        if isinstance(self.screen, ConfirmQuit):
            self._quit(self.screen.keeps_seat)
        elif isinstance(view, View) and asks_before_quitting(view):
            self.push_screen(ConfirmQuit(view, self._quit))
        else:
            self._quit(keep_seat=False)

    def _quit(self, keep_seat: bool) -> None:
        self.keep_seat = keep_seat
        self.exit()
