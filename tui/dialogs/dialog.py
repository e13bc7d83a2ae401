"""What every dialog has: a box over the live screen, a way back, and a line that says when it is your turn."""

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Static

from server.present.dialogs import Dialog
from server.present.presenter import Presenter
from server.present.table.presenter import TablePresenter
from tui.runtime.terminal_app import TerminalApp
from tui.widgets.controls import button


class DialogScreen(ModalScreen[None]):
    app: TerminalApp
    BINDINGS = [Binding("escape", "close")]
    # With a keyboard to hand, only a page needs buttons to scroll by.
    ALWAYS_OFFERS_SCROLLING = False
    UP, DOWN = "↑ Up", "↓ Down"

    def __init__(self, presenter: Presenter, dialog: Dialog, scroller: Widget | None = None) -> None:
        """`scroller` is the part that may be too long to show at once."""
        super().__init__(classes=" ".join(self.app.size_classes))
        self.presenter, self.dialog = presenter, dialog
        self._scroller = scroller if self.ALWAYS_OFFERS_SCROLLING or self.app.look.thumbs else None
        self._alert = Static(id="alert")
        # A game stays bright behind a dialog, except on a phone, where its buttons would seem to work.
        over_a_table = isinstance(presenter.place, TablePresenter)
        self.set_class(over_a_table, "-over-a-table", update=False)
        dimming = self.app.look.thumbs or not over_a_table
        self.set_class(dimming and self.app.look.depth in ("256", "truecolor"), "-dimming", update=False)

    def compose(self) -> ComposeResult:
        yield self._alert
        with Vertical(id="box") as box:
            box.border_title = Content(self.dialog.heading)
            yield from self.compose_body()
            with HorizontalGroup(id="buttons"):
                if self._scroller:
                    yield button(self.UP, "page(-1)").add_class("scrolls")
                    yield button(self.DOWN, "page(1)").add_class("scrolls")
                yield from self.compose_buttons()

    def compose_body(self) -> ComposeResult:
        raise NotImplementedError

    def compose_buttons(self) -> ComposeResult:
        yield button("Close", "close", key="esc")

    def on_mount(self) -> None:
        if self._scroller:
            self.watch(self._scroller, "show_vertical_scrollbar", self._offer_scrolling)

    def _offer_scrolling(self, needed: bool) -> None:
        self.set_class(needed, "-long")

    def action_page(self, step: int) -> None:
        if self._scroller:
            (self._scroller.scroll_page_down if step > 0 else self._scroller.scroll_page_up)()

    def show(self) -> None:
        """The app calls this after each key, and with each new view."""

    def show_alert(self, text: str) -> None:
        if text != self._alert.content:
            self._alert.update(text, layout=False)
            self._alert.set_class(bool(text), "-called")

    def complain(self, text: str) -> None:
        self.query_one("#box").border_subtitle = Content.styled(text, "bold $foreground on $alert")

    def on_click(self, event: events.Click) -> None:
        if event.widget in (self, self._alert):
            self.action_close()

    def action_close(self) -> None:
        self.presenter.viewer.close(self.dialog)
