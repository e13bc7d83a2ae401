"""The line that a player types their talk into."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.widgets import Label

from server.lobby.text import LINE_LENGTH
from tui.widgets.controls import LineInput, button


class TalkLine(Horizontal):
    BINDINGS = [Binding("escape", "screen.stop_talking")]

    def __init__(self) -> None:
        super().__init__(id="say")
        self._draft: str | None = None
        self._line = LineInput(label="Say something")
        self._line.select_on_focus = self.display = False

    def compose(self) -> ComposeResult:
        yield Label("Say:")
        yield self._line
        # Whatever is typed belongs in the line, even after a tap on a button.
        yield button("Send", "say", primary=True, takes_focus=False)
        yield button("×", "stop_talking", takes_focus=False)

    def show(self, draft: str | None) -> bool:
        """It is closed with None. What has been typed stays until the draft changes, and then this returns True."""
        if draft == self._draft:
            return False
        self._draft, self.display = draft, draft is not None
        self._line.clear()
        if draft is not None:
            self._line.insert_text_at_cursor(draft[:LINE_LENGTH])
            self.screen.set_focus(self._line, scroll_visible=False)
        return True
