"""A list of settings, each with a line that explains its present value."""

from collections.abc import Sequence
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import OptionList, Static

from server.game.options import Option
from server.words.voice import Voice
from tui.dialogs import Dialog


class Form(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)", priority=True),
        Binding("down,tab", "move(1)", priority=True),
        Binding("left", "turn(-1)", priority=True),
        Binding("right", "turn(1)", priority=True),
        Binding("enter", "accept", priority=True),
    ]

    def __init__(self, heading: str, rows: Sequence[str], values: dict[str, Any], voice: Voice) -> None:
        super().__init__(heading)
        self.rows, self.values, self.voice = rows, values, voice
        self.list = OptionList(*map(self.prompt, rows))
        self._meaning = Static(id="meaning")

    def option(self, row: str) -> Option:
        raise NotImplementedError

    def changed(self, row: str) -> None:
        raise NotImplementedError

    def body(self) -> ComposeResult:
        yield self.list
        yield self._meaning

    @property
    def row(self) -> str:
        return self.rows[self.list.highlighted or 0]

    def prompt(self, row: str) -> Content:
        value = self.values[row]
        shown = ("yes" if value else "no") if isinstance(value, bool) else str(value or "none").replace("-", " ")
        return Content(f"{self.voice.say(self.option(row).label):17} ‹{shown}›")

    def meaning(self) -> str:
        return self.voice.say(self.option(self.row).meanings[self.values[self.row]])

    def redraw(self, *rows: str) -> None:
        for row in rows:
            self.list.replace_option_prompt_at_index(self.rows.index(row), self.prompt(row))
        self._meaning.update(Content(self.meaning()), layout=False)

    def complain(self, reason: str) -> None:
        self._meaning.update(Content.styled(reason, "bold reverse"), layout=False)

    def action_move(self, step: int) -> None:
        self.list.highlighted = ((self.list.highlighted or 0) + step) % len(self.rows)

    def action_turn(self, step: int) -> None:
        row = self.row
        values = list(self.option(row).meanings)
        self.values[row] = values[(values.index(self.values[row]) + step) % len(values)]
        self.changed(row)
        self.redraw(row)

    def action_accept(self) -> None:
        self.action_turn(1)

    def on_option_list_option_highlighted(self) -> None:
        self.redraw()

    def on_option_list_option_selected(self) -> None:
        self.action_turn(1)
