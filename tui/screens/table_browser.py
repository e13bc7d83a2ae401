"""What the players' lobby and the big display's have in common: the list of tables, the rules and the leaderboards."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.widgets import Footer

from server.game.events import Event
from server.lobby.client import Client
from server.lobby.views import Listing, LobbyView
from server.table.commands import Command
from server.table.views import View
from server.terminal.address import Address
from server.words import rulebook
from server.words.voice import Voice
from tui.dialogs.page import Page, bulleted
from tui.screens.banner import Banner
from tui.screens.base import NoticeScreen
from tui.screens.lobby_widgets import TableList
from tui.widgets.controls import button
from tui.widgets.entries import Entry, numbered
from tui.widgets.picture_view import PictureView


class TableBrowser(NoticeScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(str(number), f"enter_table({number})", show=False) for number in range(1, 10)),
        Binding("tab", "app.focus_next", show=False),
        Binding("shift+tab", "app.focus_previous", show=False),
        Binding("m,escape", "menu", "menu"),
        Binding("question_mark", "rules", "rules"),
        Binding("l", "scores", "leaders"),
        Binding("q", "quit", "quit"),
    ]

    def __init__(self, client: Client, address: Address, if_no_tables: str) -> None:
        super().__init__(client, address)
        self.view = client.lobby_view()
        self.banner = PictureView(id="banner")
        self.tables = TableList(if_no_tables)

    def enter(self, table: Listing) -> None:
        raise NotImplementedError

    def compose_footer(self, *buttons: tuple[str, str]) -> ComposeResult:
        """A phone has buttons in the footer's place. Each is a label and an action."""
        yield Footer()
        with HorizontalGroup(id="thumb-bar", classes="thumbs-only"):
            for label, action in (("Rules", "rules"), *buttons, ("Menu", "menu")):
                yield button(label, action, takes_focus=False)

    def shows(self, view: View | LobbyView) -> bool:
        return isinstance(view, LobbyView) and view.named and not view.seat

    def on_mount(self) -> None:
        self.follow(self.view, [])

    def follow(self, view: View | LobbyView, happened: list[Event]) -> None:
        assert isinstance(view, LobbyView)
        if view.saved != self.view.saved or not view.saved:
            self.tell("" if view.saved else "NOT SAVED: the server can't write to its disk")
        self.view = view
        self.banner.show(Banner(self.app.look))
        self.tables.show(view.tables)

    def on_table_list_chosen(self, event: TableList.Chosen) -> None:
        self.enter(event.table)

    def action_enter_table(self, number: int) -> None:
        if number <= len(self.view.tables):
            self.enter(self.view.tables[number - 1])

    def action_rules(self) -> None:
        def show_page(name: str) -> None:
            sections = rulebook.in_full(self.client.rule_sets()[name], self._voice)
            self.app.push_screen(Page(f"The rules: {name}", bulleted(sections)))

        self.choose_rules(show_page)

    def choose_rules(self, then: Callable[[str], None]) -> None:
        names = self.client.rule_sets()
        entries = (Entry("", name, partial(then, name), rulebook.blurb(name, self._voice)) for name in names)
        self.open_menu("Which rules?", numbered(entries))

    def ask_for_code(self, command: Callable[[str], Command]) -> None:
        self.ask("Table code", "Four letters", command)

    @property
    def _voice(self) -> Voice:
        return Voice.in_lobby(self.view.family, self.client.player.preferences.points)
