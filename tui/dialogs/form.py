"""A form: settings in groups that fold, with a line that explains the one under the cursor."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any, ClassVar, NamedTuple

from rich.cells import set_cell_size
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.geometry import Region
from textual.widgets import OptionList, Static

from server.game.options import Value
from server.game.refusal import Refused
from server.words.options import Described, value_word
from server.words.voice import ANYBODY, Words
from tui.dialogs.dialog import Dialog
from tui.dialogs.menu import Menu
from tui.drawing.look import TARGET, Colour, hex_of
from tui.widgets.controls import button
from tui.widgets.entries import Entry, as_a_target, numbered

# The column where values start, and how far each level of groups is indented.
_VALUES_AT, _INDENT = 22, 2


class Group(NamedTuple):
    label: str
    about: Words
    # Each is the name of a setting, or another group.
    rows: Sequence["str | Group"]


Row = str | Group


class _Rows(OptionList):
    """The arrows run off either end to the form's other controls."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("space", "select")]

    def action_cursor_down(self) -> None:
        if self.highlighted == self.option_count - 1:
            self.screen.focus_next()
        else:
            super().action_cursor_down()

    def action_cursor_up(self) -> None:
        if self.highlighted == 0:
            self.screen.focus_previous()
        else:
            super().action_cursor_up()


class Form(Dialog):
    AUTO_FOCUS = "OptionList"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "turn(-1)"),
        Binding("right", "turn(1)"),
        Binding("up", "app.focus_previous"),
        Binding("down", "app.focus_next"),
    ]

    def __init__(self, heading: str, rows: Sequence[Row], values: Mapping[str, Any]) -> None:
        self._list = _Rows()
        super().__init__(heading, self._list)
        self.values = dict(values)
        self._rows = rows
        # The labels of the groups that are unfolded, and each row that can be seen, with its depth.
        self._unfolded: set[str] = set()
        self._shown: list[tuple[Row, int]] = []
        self._meaning = Static(id="meaning")

    def option(self, name: str) -> Described:
        """A setting's label and its values, as they stand with the other settings."""
        raise NotImplementedError

    def change(self, name: str, value: Value) -> None:
        """Update `values`, or raise `Refused`."""
        raise NotImplementedError

    def summary(self, group: Group) -> str:
        """What is shown beside a group's name."""
        return ""

    def about(self, group: Group) -> str:
        return ANYBODY.say(group.about)

    def meaning(self, name: str) -> str:
        return self.option(name).meanings[self.values[name]]

    def word(self, name: str, value: Value) -> str:
        return value_word(value, ANYBODY)

    def complain(self, reason: str) -> None:
        self._meaning.update(Content.styled(reason, "bold on $alert"))

    def compose_body(self) -> ComposeResult:
        self._list_rows()
        yield self._list
        yield self._meaning

    def compose_scroll_buttons(self) -> ComposeResult:
        yield button("↑", "up").add_class("scrolls")
        yield button("↓", "down").add_class("scrolls")

    def on_mount(self) -> None:
        how = "Tap a row to change it" if self.app.look.touch else "Tap a row, or use the arrows"
        self.query_one("#box").border_subtitle = how

    def on_resize(self) -> None:
        self._list_rows()

    def on_option_list_option_highlighted(self) -> None:
        self._explain()

    def on_option_list_option_selected(self) -> None:
        """A setting with two values is switched. One with more opens a menu of them."""
        row = self._current
        if isinstance(row, Group):
            self._unfold(row, row.label not in self._unfolded)
            return
        option = self.option(row)
        if len(option.meanings) <= 2:
            self._turn(row, 1)
            return
        values = option.meanings.items()
        entries = [Entry("", self.word(row, value), partial(self._set, row, value), note) for value, note in values]
        start_at = list(option.meanings).index(self.values[row])
        self.app.push_screen(Menu(option.label, numbered(entries), start_at=start_at))

    def action_turn(self, step: int) -> None:
        if not self._list.has_focus:
            (self.focus_next if step > 0 else self.focus_previous)()
        elif isinstance(row := self._current, Group):
            self._unfold(row, step > 0)
        else:
            self._turn(row, step)

    @property
    def _current(self) -> Row:
        return self._shown[self._list.highlighted or 0][0]

    def _turn(self, name: str, step: int) -> None:
        values = list(self.option(name).meanings)
        self._set(name, values[(values.index(self.values[name]) + step) % len(values)])

    def _set(self, name: str, value: Value) -> None:
        try:
            self.change(name, value)
        except Refused as refusal:
            self.complain(refusal.reason)
            return
        self._list_rows()
        self._explain()

    def _unfold(self, group: Group, wanted: bool) -> None:
        (self._unfolded.add if wanted else self._unfolded.discard)(group.label)
        self._list_rows()
        if wanted:
            self.add_class("-unfolded")
            self.call_after_refresh(self._bring_into_view, self._list.highlighted or 0, 1 + len(group.rows))

    def _bring_into_view(self, first: int, count: int) -> None:
        """As many of these rows as fit, from the first."""
        each = TARGET.height if self.app.look.thumbs else 1
        height = min(count * each, self._list.scrollable_content_region.height)
        self._list.scroll_to_region(Region(0, first * each, 1, height), animate=False)

    def _list_rows(self) -> None:
        self._shown = list(self._visible(self._rows, depth=0))
        labels = [self._label(row, depth) for row, depth in self._shown]
        highlighted, scrolled = self._list.highlighted or 0, self._list.scroll_y
        self._list.set_options([as_a_target(each, lines=1) for each in labels] if self.app.look.thumbs else labels)
        self._list.scroll_y, self._list.highlighted = scrolled, highlighted
        # Emptying the list hides its scrollbar for a moment, and Textual doesn't move a hidden one.
        self._list.vertical_scrollbar.position = self._list.scroll_y

    def _visible(self, rows: Sequence[Row], depth: int) -> Iterator[tuple[Row, int]]:
        for row in rows:
            yield row, depth
            if isinstance(row, Group) and row.label in self._unfolded:
                yield from self._visible(row.rows, depth + 1)

    def _label(self, row: Row, depth: int) -> Text:
        indent = " " * (_INDENT * depth + self.app.look.thumbs)
        if isinstance(row, Group):
            name = f"{indent}{'▼' if row.label in self._unfolded else '▶'} {row.label}"
            return Text.assemble((set_cell_size(name, _VALUES_AT), "bold"), (self.summary(row), hex_of(Colour.MUTED)))
        name = set_cell_size(indent + self.option(row).label, _VALUES_AT)
        return Text.assemble(name, (self.word(row, self.values[row]), f"bold {hex_of(Colour.GOLD)}"))

    def _explain(self) -> None:
        row = self._current
        meaning = self.about(row) if isinstance(row, Group) else self.meaning(row)
        self._meaning.update(Content(meaning), layout=False)
