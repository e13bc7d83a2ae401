"""Something to read: a page in parts with headings, or an invitation."""

from rich.console import RenderableType
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from server.present.dialogs import Page, Trends
from server.present.invitation import InvitationPage
from server.present.presenter import Presenter
from server.table.events import Recap
from tui.dialogs.dialog import DialogScreen
from tui.drawing.chart import chart
from tui.drawing.invitation import invitation_card
from tui.drawing.trends import trends
from tui.widgets.columns import typeset
from tui.widgets.controls import button
from tui.widgets.picture_view import PictureView


class PageScreen(DialogScreen):
    dialog: Page
    BINDINGS = [Binding("enter,q,m,question_mark", "close"), Binding("space", "page(1)")]

    def __init__(self, presenter: Presenter, page: Page) -> None:
        self._sheet = VerticalScroll()
        super().__init__(presenter, page)
        self.set_class(page.slim, "-slim", update=False)

    def compose_body(self) -> ComposeResult:
        with self._sheet:
            for heading, body in self.dialog.parts:
                if isinstance(body, Recap):
                    yield _section(heading, "").add_class("-bare")
                    places = PictureView(chart(body, self.app.look), id="chart")
                    places.styles.height = len(body.standings) + 1
                    yield places
                elif isinstance(body, Trends):
                    yield _section(heading, "").add_class("-bare")
                    yield PictureView(trends(body, self.app.look)).add_class("trends")
                else:
                    yield _section(heading, typeset(body))

    def compose_buttons(self) -> ComposeResult:
        yield button("↑ Up", "page(-1)").add_class("scrolls")
        yield button("↓ Down", "page(1)").add_class("scrolls")
        yield from super().compose_buttons()

    def on_mount(self) -> None:
        self.watch(self._sheet, "show_vertical_scrollbar", self._offer_scrolling)

    def _offer_scrolling(self, needed: bool) -> None:
        self.set_class(needed, "-long")

    def action_page(self, step: int) -> None:
        (self._sheet.scroll_page_down if step > 0 else self._sheet.scroll_page_up)()


def _section(heading: str, body: RenderableType) -> Static:
    made = Static(body, classes="section")
    made.border_title = Content(heading)
    return made


class InvitationScreen(DialogScreen):
    dialog: InvitationPage
    BINDINGS = [Binding("enter", "close")]

    def compose_body(self) -> ComposeResult:
        yield PictureView(invitation_card(self.dialog.invitation, self.app.look))
        if self.dialog.warning and self.has_class("-narrow"):
            # The border would cut it short.
            yield Static(self.dialog.warning, id="warning")

    def on_mount(self) -> None:
        if not self.query("#warning"):
            self.query_one("#box").border_subtitle = self.dialog.warning
