"""The choice for somebody whose seat is held by another connection. No card is shown until it is made."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Center, VerticalGroup
from textual.content import Content
from textual.widgets import Footer, Static

from server.lobby.client import Client
from server.lobby.commands import BeGuest, Resume, Watch
from server.lobby.views import HeldSeat, LobbyView
from server.table.views import View
from server.terminal.address import Address
from tui.screens.banner import Banner
from tui.screens.base import NoticeScreen
from tui.widgets.entries import Entry, EntryList
from tui.widgets.picture_view import PictureView


class HeldSeatScreen(NoticeScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("1", "resume", show=False),
        Binding("2", "be_guest", show=False),
        Binding("3", "watch", show=False),
        Binding("q", "quit", "quit"),
    ]

    def __init__(self, client: Client, address: Address, seat: HeldSeat) -> None:
        super().__init__(client, address)
        self._seat = seat

    def compose(self) -> ComposeResult:
        name, where = self.client.player.name, ", open on another terminal" if self._seat.in_use else ""
        yield PictureView(Banner(self.app.look), id="banner")
        with Center(), VerticalGroup(id="card"):
            yield Static(Content(f"{name} has a seat at table {self._seat.table}{where}."), id="question")
            yield EntryList(
                [
                    Entry("1", f"Continue as {name}", self.action_resume, "take the seat here"),
                    Entry("2", "Play as somebody else", self.action_be_guest, "for a friend on this device"),
                    Entry("3", "Just watch", self.action_watch, "with no cards shown"),
                ]
            )
        yield self.notice
        yield Footer()

    def shows(self, view: View | LobbyView) -> bool:
        return isinstance(view, LobbyView) and view.seat == self._seat

    def on_entry_list_chosen(self, event: EntryList.Chosen) -> None:
        event.entry.run()

    def action_resume(self) -> None:
        self.send(Resume())

    def action_be_guest(self) -> None:
        self.send(BeGuest())

    def action_watch(self) -> None:
        self.send(Watch(self._seat.table))
