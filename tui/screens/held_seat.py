"""The choice for somebody whose seat another connection has, or has claimed. No card is shown until it is made."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Center, VerticalGroup
from textual.content import Content
from textual.widgets import Footer, Static

from server.lobby.client import Client
from server.lobby.commands import BeGuest, Leave, Resume, Watch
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
        Binding("2", "decline", show=False),
        Binding("3", "watch", show=False),
        Binding("q", "quit", "quit"),
    ]

    def __init__(self, client: Client, address: Address, seat: HeldSeat) -> None:
        super().__init__(client, address)
        self._seat = seat

    def compose(self) -> ComposeResult:
        name = self.client.player.name
        resume = Entry("1", f"Continue as {name}", self.action_resume, "take the seat here")
        decline = Entry("2", "Play as somebody else", self.action_decline, "for a friend on this device")
        if self._seat.taken_by:
            resume = Entry("1", "Take my seat back", self.action_resume, "and play on this device")
            decline = Entry("2", "Let them keep it", self.action_decline, "if that was you, or you have finished")
        yield PictureView(Banner(self.app.look), id="banner")
        with Center(), VerticalGroup(id="card"):
            yield Static(Content(self._seat.explanation(name)), id="question")
            yield EntryList([resume, decline, Entry("3", "Just watch", self.action_watch, "with no cards shown")])
        yield self.notice
        yield Footer()

    def shows(self, view: View | LobbyView) -> bool:
        return isinstance(view, LobbyView) and view.seat == self._seat

    def on_entry_list_chosen(self, event: EntryList.Chosen) -> None:
        event.entry.run()

    def action_resume(self) -> None:
        self.send(Resume())

    def action_decline(self) -> None:
        self.send(Leave() if self._seat.taken_by else BeGuest())

    def action_watch(self) -> None:
        self.send(Watch(self._seat.table))
