"""Menus and pages of text, from stock widgets. All text is `Content`, so none of it is ever read as markup."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.events import Click
from textual.screen import ModalScreen
from textual.widgets import OptionList, Static

from server.words.rulebook import Section
from tui.drawing.canvas import Tap

Choice = tuple[str, Tap]
_SHORTCUTS = "123456789abcdefghijklopqrstuvwxz"


class Dialog(ModalScreen[None]):
    """Opaque, so that a move at the table behind it costs no repaint. Its top line says when it is your turn."""

    # Priority bindings run in the order typed, before the next key is looked at.
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close", priority=True)]
    FOOT = "esc back"

    def __init__(self, heading: str) -> None:
        super().__init__()
        self._heading = heading
        self._alert = Static(id="alert")
        self._alert_text = ""

    def compose(self) -> ComposeResult:
        yield self._alert
        with Vertical(id="box") as box:
            box.border_title = Content(self._heading)
            yield from self.body()
            yield Static(Content(self.FOOT), id="foot")

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def alert(self, text: str) -> None:
        if text != self._alert_text:
            self._alert_text = text
            self._alert.update(Content(text), layout=False)
            self._alert.set_class(bool(text), "on")

    def on_click(self, event: Click) -> None:
        if event.widget and (event.widget is self or event.widget.id in ("foot", "alert")):
            self.action_close()

    def action_close(self) -> None:
        if self.is_active:
            self.app.pop_screen()


class Menu(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)", priority=True),
        Binding("down,tab", "move(1)", priority=True),
        Binding("enter,space", "pick", priority=True),
        Binding("left,m", "close", priority=True),
        *(Binding(key, f"pick({index})", priority=True) for index, key in enumerate(_SHORTCUTS)),
    ]
    FOOT = "↑↓ choose · enter select · esc back"

    def __init__(self, heading: str, choices: Sequence[Choice], text: str = "") -> None:
        super().__init__(heading)
        self._choices = choices
        self._text = text
        keys = _SHORTCUTS.ljust(len(choices))
        self._list = OptionList(*(Content(f"{keys[index]}  {label}") for index, (label, _) in enumerate(choices)))

    def body(self) -> ComposeResult:
        if self._text:
            yield Static(Content(self._text), id="text")
        yield self._list

    def action_move(self, step: int) -> None:
        if self._choices:
            self._list.highlighted = ((self._list.highlighted or 0) + step) % len(self._choices)

    def action_pick(self, index: int | None = None) -> None:
        index = (self._list.highlighted or 0) if index is None else index
        if index < len(self._choices) and self.is_active:
            self.action_close()
            self._choices[index][1]()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.action_pick(event.option_index)


class Confirm(Menu):
    """The first choice is no and the second is yes."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n", "pick(0)", priority=True),
        Binding("y", "pick(1)", priority=True),
    ]
    FOOT = "y yes · n no"


class Page(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,q,g,m,question_mark", "close", priority=True)]
    FOOT = "↑↓ scroll · esc back"

    def __init__(self, heading: str, sections: Sequence[Section]) -> None:
        super().__init__(heading)
        self._sections = sections

    def body(self) -> ComposeResult:
        parts = [
            Content.assemble((title, "bold $accent"), "\n" if title else "", "\n".join(lines))
            for title, lines in self._sections
        ]
        with VerticalScroll():
            yield Static(Content("\n\n").join(parts))
