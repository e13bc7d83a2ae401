"""Asks for one line of text."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from server.game.refusal import Refused
from tui.dialogs.dialog import Dialog
from tui.widgets.controls import LineInput, button


class TextPrompt(Dialog):
    def __init__(self, heading: str, example: str, submit: Callable[[str], None]) -> None:
        """If `submit` raises `Refused`, the reason is shown and the text stays to be corrected."""
        super().__init__(heading)
        self._submit = submit
        self._line = LineInput(placeholder=example)
        self._problem = Static(id="problem")

    def compose_body(self) -> ComposeResult:
        yield self._line
        yield self._problem

    def compose_buttons(self) -> ComposeResult:
        yield button("OK", "submit", key="enter", primary=True)
        yield from super().compose_buttons()

    def on_input_submitted(self) -> None:
        self.action_submit()

    def action_submit(self) -> None:
        try:
            if self._line.value.strip():
                self._submit(self._line.value)
        except Refused as refusal:
            self._problem.update(Content(refusal.reason))
        else:
            self.action_close()
