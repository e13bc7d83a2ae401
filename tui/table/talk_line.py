"""The line that a player types their talk into."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Label

from server.lobby.text import LINE_LENGTH
from tui.widgets.controls import LineInput, button


class TalkLine(Horizontal):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "screen.stop_talking")]

    def __init__(self) -> None:
        super().__init__(id="say")
        self.is_open = False
        # It opened because of what was being typed, so its first Enter doesn't send it.
        self.unasked = False
        self._line = LineInput(label="Say something")
        self._line.select_on_focus = False

    @property
    def text(self) -> str:
        return self._line.value

    def compose(self) -> ComposeResult:
        yield Label("Say:")
        yield self._line
        # Whatever is typed belongs in the line, even after a tap on a button.
        yield button("Send", "say", primary=True, takes_focus=False)
        yield button("×", "stop_talking", takes_focus=False)

    def open(self, typed: str = "", *, unasked: bool = False) -> None:
        self.is_open = self.display = True
        self.unasked = unasked
        self._line.insert_text_at_cursor(typed[:LINE_LENGTH])
        self.screen.set_focus(self._line, scroll_visible=False)

    def keep_unsent(self) -> None:
        """The space keeps the next remark apart from this one, for somebody who isn't looking."""
        self.unasked = False
        self._line.insert_text_at_cursor(" ")

    def close(self) -> None:
        self.is_open = self.display = False
        self._line.clear()
