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
from tui.widgets.controls import button

PageSection = tuple[str, RenderableType]


def bulleted(sections: Iterable[Section]) -> list[PageSection]:
    return [(heading, bullets(lines)) for heading, lines in sections if lines]


def verbatim(sections: Iterable[Section]) -> list[PageSection]:
    return [(heading, Text("\n".join(lines))) for heading, lines in sections if lines]


class Page(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,q,g,m,question_mark", "close"), Binding("space", "down")]

    def __init__(self, heading: str, sections: Sequence[PageSection]) -> None:
        super().__init__(heading)
        self._sections = sections
        self._scroller = VerticalScroll()

    def compose_body(self) -> ComposeResult:
        with self._scroller:
            for heading, body in self._sections:
                section = Static(body, classes="section")
                section.border_title = Content(heading)
                yield section

    def compose_buttons(self) -> ComposeResult:
        yield button("↑ Up", "up").add_class("scrolls")
        yield button("↓ Down", "down").add_class("scrolls")
        yield from super().compose_buttons()

    def on_mount(self) -> None:
        self.watch(self._scroller, "show_vertical_scrollbar", self._offer_scrolling)

    def _offer_scrolling(self, needed: bool) -> None:
        self.set_class(needed, "-long")

    def action_up(self) -> None:
        self._scroller.scroll_page_up()

    def action_down(self) -> None:
        self._scroller.scroll_page_down()
