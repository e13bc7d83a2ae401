"""Shows friends how to join, and a player how to move to another device."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from tui.dialogs.dialog import Dialog
from tui.drawing.picture import Picture
from tui.widgets.picture_view import PictureView


class Invite(Dialog):
    def __init__(self, invitation: Picture, heading: str = "Invite friends") -> None:
        super().__init__(heading)
        self._invitation = invitation

    def compose_body(self) -> ComposeResult:
        yield PictureView(self._invitation)


class TokenPage(Invite):
    """The mouse is left to the terminal here, so that a line can be copied."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "close")]

    def __init__(self, invitation: Picture) -> None:
        super().__init__(invitation, "Scan this on your other device")

    def on_mount(self) -> None:
        self.query_one("#box").border_subtitle = "Works once. It shows your cards"
