"""The screens before the lobby: the welcome, and the choice for somebody whose seat another connection has."""

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Center, VerticalGroup
from textual.content import Content
from textual.widgets import Footer, Input, Static

from server.lobby.text import NAME_CELLS
from server.present.doorstep import SeatChoice, Welcome
from tui.screens.base import NoticeLine, PlaceScreen, masthead
from tui.widgets.controls import LineInput, button
from tui.widgets.entries import EntryList
from tui.widgets.picture_view import PictureView


class WelcomeScreen(PlaceScreen):
    place: Welcome

    def compose(self) -> ComposeResult:
        yield PictureView(masthead(self.app.look), id="banner")
        with Center(), VerticalGroup(id="card"):
            yield Static(self.place.question, id="question")
            yield LineInput(self.place.typed, "Your name", limit=2 * NAME_CELLS)
            # Whatever is typed here is the name, even after a tap on the button.
            yield button("That's me", "submit", key="enter ", primary=True, takes_focus=False)
            yield Static(Content(self.place.aside), id="aside")
        yield NoticeLine()

    def show(self) -> None:
        super().show()
        if str((aside := self.query_one("#aside", Static)).content) != self.place.aside:
            aside.update(Content(self.place.aside))

    def on_input_changed(self, event: Input.Changed) -> None:
        self.place.typed = event.value

    @on(Input.Submitted)
    def action_submit(self) -> None:
        self.place.submit(self.query_one(Input).value)


class SeatChoiceScreen(PlaceScreen):
    place: SeatChoice
    BINDINGS = [
        *(Binding(str(number), f"choose({number})", show=False) for number in (1, 2, 3)),
        Binding("q", "app.quit", "quit"),
    ]

    def compose(self) -> ComposeResult:
        yield PictureView(masthead(self.app.look), id="banner")
        with Center(), VerticalGroup(id="card"):
            yield Static(Content(self.place.question), id="question")
            yield EntryList(self.place.entries)
        yield NoticeLine()
        yield Footer()

    def on_entry_list_chosen(self, event: EntryList.Chosen) -> None:
        self.presenter.choose(event.entry)

    def action_choose(self, number: int) -> None:
        self.presenter.choose(self.place.entries[number - 1])
