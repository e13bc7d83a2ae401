"""The lobby of a connection that can only watch: the tables, and how the room can join in."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Grid

from server.game.events import Event
from server.lobby.client import Client
from server.lobby.commands import Watch
from server.lobby.views import Listing, LobbyView
from server.table.views import View
from server.terminal.address import Address
from tui.drawing.invitation import Invitation
from tui.screens.menus import open_main_menu, own_entries
from tui.screens.table_browser import TableBrowser
from tui.widgets.entries import Entry
from tui.widgets.picture_view import PictureView


class DisplayLobbyScreen(TableBrowser):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("c", "watch_by_code", "code")]

    def __init__(self, client: Client, address: Address) -> None:
        super().__init__(client, address, if_no_tables="None yet.")
        self._invitation = PictureView(id="invitation")
        self.tables.border_subtitle = "Pick a table to watch"

    def compose(self) -> ComposeResult:
        yield self.banner
        yield Grid(self.tables, self._invitation, id="panels")
        yield self.notice
        yield from self.compose_footer()

    def follow(self, view: View | LobbyView, happened: list[Event]) -> None:
        super().follow(view, happened)
        self._invitation.show(Invitation(self.address, "", self.app.look))
        if self.view.tables:
            self.set_focus(self.tables)

    def enter(self, table: Listing) -> None:
        self.send(Watch(table.code))

    def action_watch_by_code(self) -> None:
        self.ask_for_code(Watch)

    def action_menu(self) -> None:
        entries = [
            Entry("c", "Watch a table by its code", self.action_watch_by_code),
            Entry("l", "The leaderboards", self.action_scores),
            Entry("?", "Read the rules", self.action_rules),
        ]
        open_main_menu(self, [*entries, *own_entries(self)])
