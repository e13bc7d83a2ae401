"""A menu, and a review, which is a menu once its progress bar is full."""

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import ProgressBar, Static

from server.present.dialogs import Menu
from server.present.menus.looking_back import ReviewMenu
from server.present.presenter import Presenter
from tui.dialogs.dialog import DialogScreen
from tui.widgets.entries import EntryList


class _Choices(DialogScreen):
    dialog: Menu

    def __init__(self, presenter: Presenter, menu: Menu) -> None:
        self._entries, self._text = EntryList(menu.rows), Static(Content(menu.text), id="text")
        super().__init__(presenter, menu)

    def on_key(self, event: events.Key) -> None:
        if entry := self._entries.entry_for(event.character):
            event.stop()
            self.presenter.choose(entry, self.dialog)

    def on_entry_list_chosen(self, event: EntryList.Chosen) -> None:
        self.presenter.choose(event.entry, self.dialog)


class MenuScreen(_Choices):
    BINDINGS = [Binding("left,m", "close"), Binding("space", "choose")]

    def compose_body(self) -> ComposeResult:
        if self.dialog.text:
            yield self._text
        if self.dialog.start_at is not None:
            self._entries.highlighted = self.dialog.start_at
        yield self._entries

    def action_choose(self) -> None:
        self._entries.action_select()


class ReviewScreen(_Choices):
    dialog: ReviewMenu

    def compose_body(self) -> ComposeResult:
        self._entries.display = False
        # A bar with no total would be animated.
        yield from (self._text, ProgressBar(total=1, show_eta=False), self._entries)

    def show(self) -> None:
        review, bar = self.dialog, self.query_one(ProgressBar)
        if not bar.display:
            return
        self._text.update(Content(review.text))
        bar.update(progress=review.progress[0], total=review.progress[1])
        if review.rows:
            self._entries.show(review.rows)
            bar.display, self._entries.display, self._entries.highlighted = False, True, 0
            self._entries.focus()
