"""Something to read, in sections with headings."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from rich.console import RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from server.words.rulebook import Section
from tui.dialogs.dialog import Dialog
from tui.widgets.columns import bullets

PageSection = tuple[str, RenderableType]


def bulleted(sections: Iterable[Section]) -> list[PageSection]:
    return [(heading, bullets(lines)) for heading, lines in sections if lines]


def verbatim(sections: Iterable[Section]) -> list[PageSection]:
    return [(heading, Text("\n".join(lines))) for heading, lines in sections if lines]


def section(heading: str, body: RenderableType) -> Static:
    made = Static(body, classes="section")
    made.border_title = Content(heading)
    return made


class Page(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,q,m,question_mark", "close"), Binding("space", "down")]
    ALWAYS_OFFERS_SCROLLING = True

    def __init__(self, heading: str, sections: Sequence[PageSection], *, from_the_end: bool = False) -> None:
        self._sheet = VerticalScroll()
        super().__init__(heading, self._sheet)
        self._sections, self._from_the_end = sections, from_the_end

    def compose_body(self) -> ComposeResult:
        with self._sheet:
            yield from self.compose_sections()

    def compose_sections(self) -> ComposeResult:
        yield from (section(heading, body) for heading, body in self._sections)

    def on_mount(self) -> None:
        if self._from_the_end:
            self._sheet.scroll_end(animate=False)
