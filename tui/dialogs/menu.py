"""A menu, and a question that is answered from one."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Static

from tui.dialogs.dialog import Dialog
from tui.widgets.entries import Entry, EntryList


class Menu(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("left,m", "close"), Binding("space", "choose")]

    def __init__(self, heading: str, rows: Sequence[Entry | str], text: str = "", start_at: int | None = None) -> None:
        self._entries = EntryList(rows)
        super().__init__(heading, self._entries)
        self._text = text
        if start_at is not None:
            self._entries.highlighted = start_at

    def compose_body(self) -> ComposeResult:
        if self._text:
            yield Static(Content(self._text), id="text")
        yield self._entries

    def on_key(self, event: events.Key) -> None:
        if entry := self._entries.entry_for(event.character):
            event.stop()
            self._run(entry)

    def on_entry_list_chosen(self, event: EntryList.Chosen) -> None:
        self._run(event.entry)

    def action_choose(self) -> None:
        self._entries.action_select()

    def _run(self, entry: Entry) -> None:
        if self.is_active:
            self.action_close()
            entry.run()


class Confirm(Menu):
    """No comes first, so that a stray Enter does no harm."""

    def __init__(self, question: str, text: str, no: str, yes: str, run: Callable[[], object], *others: Entry) -> None:
        super().__init__(question, [Entry("n", no, lambda: None), Entry("y", yes, run), *others], text)
