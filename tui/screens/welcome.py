"""The first screen, where a newcomer confirms their name."""

from textual.app import ComposeResult
from textual.containers import Center, VerticalGroup
from textual.content import Content
from textual.widgets import Static

from server.game.events import Event
from server.lobby.client import Client
from server.lobby.commands import Rename
from server.lobby.text import NAME_CELLS, likeness
from server.lobby.views import LobbyView
from server.table.views import View
from server.terminal.address import Address
from tui.screens.banner import Banner
from tui.screens.base import NoticeScreen
from tui.screens.seat_offer import SeatOffer
from tui.widgets.controls import LineInput, button
from tui.widgets.picture_view import PictureView


class WelcomeScreen(NoticeScreen):
    def __init__(self, client: Client, address: Address) -> None:
        super().__init__(client, address)
        # Somebody whose phone died comes back under the same user name, which their own empty seat is holding.
        self._offered = client.lobby_view().empty_seat
        # A browser brings no user name to suggest.
        suggested = "" if client.in_browser else self._offered or client.player.name
        self._line = LineInput(suggested, "Your name", limit=2 * NAME_CELLS)
        self._usual_aside = "or type another name" if suggested else f"Up to {NAME_CELLS} letters"
        self._aside = Static(self._usual_aside, classes="aside")

    def compose(self) -> ComposeResult:
        yield PictureView(Banner(self.app.look), id="banner")
        with Center(), VerticalGroup(id="card"):
            yield Static("What should the table call you?", id="question")
            yield self._line
            # Whatever is typed here is the name, even after a tap on the button.
            yield button("That's me", "submit", key="enter ", primary=True, takes_focus=False)
            yield self._aside
        yield self.notice

    def shows(self, view: View | LobbyView) -> bool:
        return isinstance(view, LobbyView) and not view.seat and not view.named

    def follow(self, view: View | LobbyView, happened: list[Event]) -> None:
        assert isinstance(view, LobbyView)
        aside = self._usual_aside
        if view.name_in_use and likeness(self._line.value) != likeness(view.name_in_use):
            aside = f"{view.name_in_use} is already here. If that is you, give that name"
        if aside != str(self._aside.content):
            self._aside.update(Content(aside))
        # Somebody who is typing another name is left alone, since their next letter would answer the question.
        untouched = likeness(self._line.value) in (likeness(view.you), likeness(view.empty_seat or ""))
        if view.empty_seat and view.empty_seat != self._offered and untouched:
            self.tell("")
            self.app.push_screen(SeatOffer(self, view.empty_seat))
        self._offered = view.empty_seat

    def on_input_submitted(self) -> None:
        self.action_submit()

    def action_submit(self) -> None:
        # If the name is an empty seat's, the next view offers it.
        self._offered = None
        self.send(Rename(self._line.value))
