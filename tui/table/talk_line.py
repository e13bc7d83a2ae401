"""The line that a player types their talk into."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Label

from tui.widgets.controls import LineInput, button


class TalkLine(Horizontal):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "screen.stop_talking")]

    def __init__(self) -> None:
        super().__init__(id="say")
        self.is_open = False
        self._line = LineInput(label="Say something")

    @property
    def text(self) -> str:
        return self._line.value

    def compose(self) -> ComposeResult:
        yield Label("Say:")
        yield self._line
        # Whatever is typed belongs in the line, even after a tap on a button.
        yield button("Send", "say", primary=True, takes_focus=False)
        yield button("×", "stop_talking", takes_focus=False)

    def open(self) -> None:
        self.is_open = self.display = True
        self.screen.set_focus(self._line, scroll_visible=False)

    def close(self) -> None:
        self.is_open = self.display = False
        self._line.clear()
