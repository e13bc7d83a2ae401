"""Asks for one line of text."""

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Input, Static

from server.present.dialogs import TextBox
from tui.dialogs.dialog import DialogScreen
from tui.widgets.controls import LineInput, button


class TextBoxScreen(DialogScreen):
    dialog: TextBox

    def compose_body(self) -> ComposeResult:
        yield LineInput(placeholder=self.dialog.example)
        yield Static(id="problem")

    def compose_buttons(self) -> ComposeResult:
        yield button("OK", "submit", key="enter", primary=True)
        yield from super().compose_buttons()

    def on_input_submitted(self) -> None:
        self.action_submit()

    def action_submit(self) -> None:
        self.presenter.submit(self.dialog, self.query_one(Input).value)
        self.query_one("#problem", Static).update(Content(self.dialog.problem))
