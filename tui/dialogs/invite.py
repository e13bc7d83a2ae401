"""Shows friends how to join."""

from textual.app import ComposeResult

from tui.dialogs.dialog import Dialog
from tui.drawing.picture import Picture
from tui.widgets.picture_view import PictureView


class Invite(Dialog):
    def __init__(self, invitation: Picture) -> None:
        super().__init__("Invite friends")
        self._invitation = invitation

    def compose_body(self) -> ComposeResult:
        yield PictureView(self._invitation)
