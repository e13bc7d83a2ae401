"""What the screens for the presenter's places have in common."""

from textual.content import Content
from textual.screen import Screen
from textual.widgets import Static

from server.present.presenter import Presenter
from tui.runtime.terminal_app import TerminalApp


class PlaceScreen(Screen[None], inherit_bindings=False):
    app: TerminalApp

    def __init__(self, presenter: Presenter) -> None:
        super().__init__(classes=" ".join(self.app.size_classes))
        self.presenter, self.place = presenter, presenter.place

    def show(self) -> None:
        """The app calls this after each key, and with each new view."""
        raise NotImplementedError

    def complain(self, text: str) -> None:
        self.presenter.viewer.refuse(text)


class NoticeLine(Static):
    """Away from a table, this has whatever the viewer has just been told."""

    def __init__(self) -> None:
        super().__init__(id="notice")

    def show(self, text: str) -> None:
        if text != str(self.content):
            self.update(Content(text))
            self.set_class(bool(text), "-shown")
