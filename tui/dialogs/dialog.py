"""What every dialog has: a box over the live screen, a way back, and a line that says when it is your turn."""

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Static

from server.present.dialogs import Dialog
from server.present.presenter import Presenter
from server.present.table.presenter import TablePresenter
from tui.runtime.terminal_app import TerminalApp
from tui.widgets.controls import button


class DialogScreen(ModalScreen[None]):
    app: TerminalApp
    BINDINGS = [Binding("escape", "close")]

    def __init__(self, presenter: Presenter, dialog: Dialog) -> None:
        super().__init__(classes=" ".join(self.app.size_classes))
        self.presenter, self.dialog = presenter, dialog
        self._alert = Static(id="alert")
        # A game stays bright behind a dialog.
        over_a_table = isinstance(presenter.place, TablePresenter)
        self.set_class(over_a_table, "-over-a-table", update=False)
        self.set_class(not over_a_table and self.app.look.depth in ("256", "truecolor"), "-dimming", update=False)

    def compose(self) -> ComposeResult:
        yield self._alert
        with Vertical(id="box") as box:
            box.border_title = Content(self.dialog.heading)
            yield from self.compose_body()
            with HorizontalGroup(id="buttons"):
                yield from self.compose_buttons()

    def compose_body(self) -> ComposeResult:
        raise NotImplementedError

    def compose_buttons(self) -> ComposeResult:
        yield button("Close", "close", key="esc")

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
