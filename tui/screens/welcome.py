"""The first screen, where a newcomer confirms their name."""

from textual.app import ComposeResult
from textual.containers import Center, VerticalGroup
from textual.widgets import Static

from server.lobby.client import Client
from server.lobby.commands import ClaimSeat, Rename
from server.lobby.text import NAME_CELLS, likeness
from server.lobby.views import LobbyView
from server.table.views import View
from server.terminal.address import Address
from tui.dialogs.menu import Confirm
from tui.screens.banner import Banner
from tui.screens.base import NoticeScreen
from tui.widgets.controls import LineInput, button
from tui.widgets.picture_view import PictureView


class WelcomeScreen(NoticeScreen):
    def __init__(self, client: Client, address: Address) -> None:
        super().__init__(client, address)
        # Somebody whose phone died comes back under the same user name, which their own empty seat is holding.
        seat = self._empty_seat(client.user)
        self._line = LineInput(seat.player if seat else client.player.name, "Your name", limit=2 * NAME_CELLS)

    def compose(self) -> ComposeResult:
        yield PictureView(Banner(self.app.look), id="banner")
        with Center(), VerticalGroup(id="card"):
            yield Static("What should the table call you?", id="question")
            yield self._line
            enter = button("enter  That's me", "submit", primary=True)
            # Whatever is typed here is the name, even after a tap on the button.
            enter.can_focus = False
            yield enter
            yield Static("or type another name", classes="aside")
        yield self.notice

    def shows(self, view: View | LobbyView) -> bool:
        return isinstance(view, LobbyView) and not view.seat and not view.named

    def on_input_submitted(self) -> None:
        self.action_submit()

    def action_submit(self) -> None:
        if seat := self._empty_seat(self._line.value):
            text = f"{seat.player} lost their connection at table {seat.table}. Is that you?"
            answers = ("No, I'm somebody else", "Yes, ask for my seat back")
            self.app.push_screen(Confirm("Welcome back?", text, *answers, self.sender(seat)))
        else:
            self.send(Rename(self._line.value))

    def _empty_seat(self, name: str) -> ClaimSeat | None:
        seats = (ClaimSeat(each, table.code) for table in self.client.lobby_view().tables for each in table.empty)
        return next((seat for seat in seats if likeness(seat.player) == likeness(name)), None)
