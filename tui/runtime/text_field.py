"""Tells a browser which line is being typed, so that it can lay a real input over it."""

from textual.widget import Widget
from textual.widgets import Input

from server.lobby.text import LINE_LENGTH
from server.terminal.protocol import Browser, TextField


class FieldReporter:
    def __init__(self, browser: Browser) -> None:
        self._browser = browser
        self._line: Input | None = None
        self._number, self._first_value = 0, ""

    def report(self, focused: Widget | None) -> None:
        line = focused if isinstance(focused, Input) else None
        if line is not self._line:
            self._line, self._number, self._first_value = line, self._number + 1, line.value if line else ""
        if line is None:
            self._browser.show_field(None)
            return
        x, y, width, height = line.region
        field = TextField(
            number=self._number,
            label=line.name or line.placeholder,
            value=self._first_value,
            selected=line.select_on_focus,
            limit=line.max_length or LINE_LENGTH,
            place=(x, y, width, height),
        )
        self._browser.show_field(field)
