"""What the screens that show a view have in common."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from textual import events
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Static

from server.game.events import Event
from server.game.refusal import Refused
from server.lobby.client import Client
from server.lobby.commands import ShowReview, ShowScores
from server.lobby.views import LobbyView
from server.table.commands import Command
from server.table.events import Recap
from server.table.views import View
from server.terminal.address import Address
from tui.dialogs.invite import Invite
from tui.dialogs.menu import Menu
from tui.dialogs.review import ReviewPage
from tui.dialogs.settings import SettingsForm
from tui.dialogs.text_prompt import TextPrompt
from tui.drawing.invitation import Invitation
from tui.runtime.terminal_app import TerminalApp
from tui.widgets.entries import Entry, numbered

SECONDS_FOR_A_NOTICE = 4


class ClientScreen(Screen[None], inherit_bindings=False):
    app: TerminalApp

    def __init__(self, client: Client, address: Address) -> None:
        super().__init__(classes=" ".join(self.app.size_classes))
        self.client = client
        self.address = address

    def shows(self, view: View | LobbyView) -> bool:
        """Whether this is still the screen for that view."""
        raise NotImplementedError

    def follow(self, view: View | LobbyView, happened: list[Event]) -> None:
        """The app calls this with each new view that the screen `shows`, and after each key."""

    def tell(self, text: str, seconds: float = SECONDS_FOR_A_NOTICE) -> None:
        """Show a passing message, such as why a command was refused."""
        raise NotImplementedError

    def refuse(self, reason: str, seconds: float = SECONDS_FOR_A_NOTICE) -> None:
        self.tell(reason, seconds)

    @property
    def calls(self) -> tuple[str, ...]:
        """What the game wants of this player now, such as their turn."""
        return ()

    def call_player(self) -> None:
        self.app.call_player(self.calls, ring=self.client.player.preferences.bell)

    def shows_a_recap(self, recap: Recap) -> bool:
        """A screen may show a recap in its own way, and then says so. Otherwise it goes on a page."""
        return False

    def alert_over_a_dialog(self) -> None:
        """If a dialog is open, have it say what the player can't afford to miss behind it."""

    def send(self, command: Command) -> bool:
        try:
            self.client.send(command)
        except Refused as refusal:
            self.refuse(refusal.reason)
            return False
        return True

    def sender(self, command: Command) -> Callable[[], bool]:
        return partial(self.send, command)

    def open_menu(self, heading: str, rows: Sequence[Entry | str], text: str = "") -> None:
        self.app.push_screen(Menu(heading, rows, text))

    def pick(self, heading: str, choices: Iterable[str], command: Callable[[str], Command]) -> None:
        """Open a menu of these, and send the command for the one that is chosen."""
        entries = numbered(Entry("", choice, self.sender(command(choice))) for choice in choices)
        self.open_menu(heading, entries, "" if entries else "There is nothing to choose from.")

    def ask(self, heading: str, example: str, command: Callable[[str], Command]) -> None:
        """Have a line typed, and send the command for it."""
        self.app.push_screen(TextPrompt(heading, example, lambda text: self.client.send(command(text))))

    def invite(self, table: str = "") -> None:
        self.app.push_screen(Invite(Invitation(self.address, table, self.app.look)))

    def action_review(self, number: int | None = None) -> None:
        if self.send(ShowReview(number)):
            self.app.push_screen(ReviewPage(self.send))

    def action_scores(self) -> None:
        self.send(ShowScores())

    def action_settings(self) -> None:
        self.app.push_screen(SettingsForm(self.client))

    def action_quit(self) -> None:
        self.app.call_later(self.app.action_quit)


class NoticeScreen(ClientScreen):
    """Shows what it is told in a widget of its own, until the next key or tap."""

    def __init__(self, client: Client, address: Address) -> None:
        super().__init__(client, address)
        self.notice = Static(id="notice")

    def tell(self, text: str, seconds: float = SECONDS_FOR_A_NOTICE) -> None:
        if text or self.notice.has_class("-shown"):
            self.notice.update(Content(text))
            self.notice.set_class(bool(text), "-shown")

    def on_key(self, event: events.Key) -> None:
        self.tell("")

    def on_mouse_up(self) -> None:
        self.tell("")
