"""The lobby's panels: the tables, who is here, and the talk."""

from collections import defaultdict, deque
from typing import ClassVar

from rich.console import Group
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, Vertical, VerticalScroll
from textual.content import Content
from textual.message import Message
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from server.lobby.views import Listing, Person
from server.words.narrator import Line
from server.words.voice import counted
from tui.drawing.look import Colour
from tui.widgets.columns import bullets, pairs
from tui.widgets.controls import LineInput, button
from tui.widgets.entries import LinkedList

_LINES_KEPT = 30
_MOST_NAMES = 24


class TableList(LinkedList):
    class Chosen(Message):
        def __init__(self, table: Listing) -> None:
            super().__init__()
            self.table = table

    def __init__(self, if_empty: str) -> None:
        super().__init__(Option(Content(f" {if_empty}"), disabled=True), id="tables")
        self.tables: tuple[Listing, ...] = ()
        self.border_title = "Tables"
        self.can_focus = False
        self._if_empty = self.options[0]

    @property
    def current(self) -> Listing | None:
        return self.tables[self.highlighted] if self.tables and self.highlighted is not None else None

    def show(self, tables: tuple[Listing, ...]) -> None:
        """The cursor stays with its table when the list changes."""
        if tables == self.tables:
            return
        code, self.tables = self.current.code if self.current else None, tables
        self.set_options([Option(_entry(number, table)) for number, table in enumerate(tables, 1)] or [self._if_empty])
        self.border_title = counted(len(tables), "table") if tables else "Tables"
        if tables:
            self.highlighted = next((index for index, table in enumerate(tables) if table.code == code), 0)
        elif self.has_focus:
            self.screen.focus_next(LinkedList)
        self.can_focus = bool(tables)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        if self.current:
            self.post_message(self.Chosen(self.current))


def _entry(number: int, table: Listing) -> Content:
    seats = "full" if table.full else f"{len(table.people)} of {table.seats}"
    players = [*table.people, counted(table.bots, "bot")] if table.bots else table.people
    return Content.assemble(
        (f" {number if number <= 9 else ' '}  ", "bold $gold"),
        (f"{table.code} {table.name}".strip(), "bold"),
        (f" · {table.rules} · {seats}\n", "$muted"),
        (f"    {table.doing}\n", "$amber" if table.paused else "$moss"),
        (f"    {', '.join(players)}", "$muted"),
    )


class PeopleList(VerticalScroll, can_focus=False):
    def __init__(self) -> None:
        self._names = Static()
        self._shown: object = None
        super().__init__(self._names, id="people")

    def show(self, people: tuple[Person, ...], you: str) -> None:
        if (people, you) == self._shown:
            return
        self._shown = (people, you)
        places: defaultdict[str, list[str]] = defaultdict(list, Lobby=[f"{you} (you)"])
        for person in people:
            if person.name != you:
                places[_place_of(person)].append(person.name)
        self.border_title = f"{len(people)} here"
        self._names.update(pairs(((place, _some_of(names)) for place, names in places.items()), Colour.MOSS))


def _place_of(person: Person) -> str:
    if person.in_lobby:
        return "Lobby"
    return "Solo" if person.solo else person.table or "Private"


def _some_of(names: list[str]) -> str:
    more = len(names) - _MOST_NAMES
    return ", ".join(names[:_MOST_NAMES]) + (f" and {more} more" if more > 0 else "")


class TalkPanel(Vertical):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "screen.stop_talking", "stop typing")]

    def __init__(self) -> None:
        super().__init__(id="talk")
        self.line = LineInput(placeholder="/ Say something", label="Say something")
        self.border_title = "Talk"
        self._lines: deque[Line] = deque(maxlen=_LINES_KEPT)
        self._said = Static()

    def compose(self) -> ComposeResult:
        yield VerticalScroll(self._said, can_focus=False)
        yield self.line
        with HorizontalGroup(id="talk-buttons", classes="thumbs-only"):
            yield button("Send", "say", primary=True, takes_focus=False)
            yield button("Close", "stop_talking", takes_focus=False)

    def on_mount(self) -> None:
        self.query_one(VerticalScroll).anchor()

    def add(self, lines: list[Line]) -> None:
        if lines:
            self._lines += lines
            rows = (bullets([line.text], Colour.SKY if line.tone == "chat" else Colour.GOLD) for line in self._lines)
            self._said.update(Group(*rows))
