"""The lobby's panels: the tables, who is here, and the talk."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.geometry import Size
from textual.widgets import Static
from textual.widgets.option_list import Option

from server.present.dialogs import Bullets, Pairs
from server.present.lobby import TableCard
from server.words.narrator import Line
from server.words.voice import counted
from tui.drawing.canvas import wrapped_into
from tui.drawing.look import TONES, hex_of
from tui.widgets.columns import typeset
from tui.widgets.controls import LineInput
from tui.widgets.entries import LinkedList

_ROOM_FOR_HOUSE_RULES = Size(32, 3)


class TableList(LinkedList):
    def __init__(self) -> None:
        self._if_empty = Option(Content(" None yet."), disabled=True)
        super().__init__(self._if_empty, id="tables")
        self.tables: tuple[TableCard, ...] = ()
        self.border_title = "Tables"
        self.can_focus = False

    @property
    def current(self) -> str | None:
        return self.tables[self.highlighted].code if self.tables and self.highlighted is not None else None

    def show(self, tables: tuple[TableCard, ...]) -> None:
        """The cursor stays with its table when the list changes."""
        if tables == self.tables:
            return
        code, self.tables = self.current, tables
        self.set_options([Option(_entry(number, table)) for number, table in enumerate(tables, 1)] or [self._if_empty])
        self.border_title = counted(len(tables), "table") if tables else "Tables"
        if tables:
            self.highlighted = next((index for index, table in enumerate(tables) if table.code == code), 0)
        elif self.has_focus:
            self.screen.focus_next(LinkedList)
        self.can_focus = bool(tables)


def _entry(number: int, table: TableCard) -> Content:
    return Content.assemble(
        (f" {number if number <= 9 else ' '}  ", "bold $gold"),
        (table.title, "bold"),
        (f" · {table.facts}\n", "$muted"),
        (f"    {table.doing.text}\n", hex_of(TONES[table.doing.tone])),
        (f"    {table.players}", "$muted"),
        *((f"\n    {row}", "$gold") for row in wrapped_into(table.house_rules, _ROOM_FOR_HOUSE_RULES) if row),
    )


class PeopleList(VerticalScroll, can_focus=False):
    def __init__(self) -> None:
        self._names = Static()
        self._shown: object = None
        super().__init__(self._names, id="people")

    def show(self, heading: str, places: list[tuple[str, str]]) -> None:
        if (heading, places) != self._shown:
            self._shown, self.border_title = (heading, places), heading
            self._names.update(typeset(Pairs(places, "good")))


class TalkPanel(Vertical):
    BINDINGS = [Binding("escape", "screen.stop_talking", "stop typing")]

    def __init__(self) -> None:
        super().__init__(id="talk")
        self.line = LineInput(placeholder="/ Say something")
        self.border_title = "Talk"
        self._lines: tuple[Line, ...] = ()
        self._said = Static()

    def compose(self) -> ComposeResult:
        yield VerticalScroll(self._said, can_focus=False)
        yield self.line

    def on_mount(self) -> None:
        self.query_one(VerticalScroll).anchor()

    def show(self, lines: tuple[Line, ...]) -> None:
        if lines != self._lines:
            self._lines = lines
            self._said.update(typeset(Bullets(lines)))
