"""The lobby: ways to start, the live list of tables, who is here, and talk. A display has an invitation instead."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Grid
from textual.content import Content
from textual.widgets import Footer

from server.present.dialogs import Entry
from server.present.lobby import Foyer
from server.present.presenter import Presenter
from tui.drawing.invitation import invitation_card
from tui.screens.base import NoticeLine, PlaceScreen, masthead
from tui.screens.lobby_widgets import PeopleList, TableList, TalkPanel
from tui.widgets.entries import EntryList
from tui.widgets.picture_view import PictureView

_FOOTER_WIDTH = 40
# The rows that the lobby needs for all but its ways in. The notes of those get what is left, by their keys' order here.
_ROWS_BESIDES, _ROWS_BESIDES_IF_NARROW = 14, 24
_WORTH_A_NOTE = "1apdtrsnc"


class LobbyScreen(PlaceScreen):
    place: Foyer
    AUTO_FOCUS = "#ways"
    BINDINGS = [
        *(Binding(str(number), f"enter_table({number})", show=False) for number in range(1, 10)),
        Binding("slash", "press('talk')", show=False),
        Binding("tab", "app.focus_next", show=False),
        Binding("shift+tab", "app.focus_previous", show=False),
        Binding("m,escape", "press('menu')", "menu"),
        Binding("question_mark", "press('rules')", "rules"),
        Binding("l", "press('scores')", "leaders"),
        Binding("q", "press('quit')", "quit"),
        Binding("w", "watch", "watch"),
        Binding("c", "press('watch_by_code')", "code"),
        *(Binding(key, f"way_in('{key}')", show=False) for key in "gpancsdrt"),
    ]

    def __init__(self, presenter: Presenter) -> None:
        super().__init__(presenter)
        self._is_a_display = self.place.view.read_only
        self.add_class("-display" if self._is_a_display else "-player", update=False)
        self._banner, self._tables = PictureView(id="banner"), TableList()
        self._ways, self._people, self._talk = EntryList(self._ways_in(), id="ways"), PeopleList(), TalkPanel()
        self._invitation = PictureView(id="invitation")

    def compose(self) -> ComposeResult:
        yield self._banner
        if self._is_a_display:
            self._tables.border_subtitle = "Pick a table to watch"
            yield Grid(self._tables, self._invitation, id="panels")
        else:
            yield Grid(self._ways, self._tables, self._people, self._talk, id="panels")
        yield NoticeLine()
        yield Footer()

    def show(self) -> None:
        super().show()
        foyer = self.place
        self.set_class(self.app.size.width < _FOOTER_WIDTH, "-tight")
        self._banner.show(masthead(self.app.look))
        self._tables.show(foyer.tables)
        if self._is_a_display:
            self._invitation.show(invitation_card(foyer.invitation, self.app.look))
            if foyer.view.tables:
                self.set_focus(self._tables)
            return
        if self._ways.border_title != (greeting := Content(foyer.greeting)).markup:
            self._ways.border_title = greeting
        self._ways.show(self._ways_in())
        self._people.show(f"{len(foyer.view.people)} here", foyer.people)
        self._talk.show(tuple(foyer.talk))
        self.set_class(foyer.is_talking, "-talking")
        if foyer.is_talking != (self.focused is self._talk.line):
            self._talk.line.clear()
            self.set_focus(self._talk.line if foyer.is_talking else self._ways)

    def _ways_in(self) -> list[Entry]:
        ways, (width, height) = self.place.ways_in, self.app.size
        spare = height - len(ways) - (_ROWS_BESIDES if width >= 64 else _ROWS_BESIDES_IF_NARROW)
        # Who is at a table, and what would be the same again, are worth their lines except in the lowest of windows.
        needed = sum(way.key in "1a" for way in ways) or int(self.place.view.party is not None)
        noted = sorted((way for way in ways if way.note), key=lambda way: _WORTH_A_NOTE.index(way.key))
        return [way if way in noted[: max(spare, needed * (height >= 20))] else way._replace(note="") for way in ways]

    def on_resize(self) -> None:
        self.show()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        wanted = parameters[0] if action == "press" else action
        return wanted not in (("way_in", "talk", "watch") if self._is_a_display else ("watch_by_code",))

    def action_press(self, control: str) -> None:
        self.place.press(control)

    def action_way_in(self, key: str) -> None:
        if way := self._ways.entry_for(key):
            self.presenter.choose(way)

    def on_entry_list_chosen(self, event: EntryList.Chosen) -> None:
        self.presenter.choose(event.entry)

    def on_option_list_option_selected(self) -> None:
        if self._tables.current:
            self.place.enter(self._tables.current)

    def action_enter_table(self, number: int) -> None:
        for table in self._tables.tables[number - 1 : number]:
            self.place.enter(table.code)

    def action_watch(self) -> None:
        if self._tables.has_focus and self._tables.current:
            self.place.enter(self._tables.current, to_watch=True)
        else:
            self.place.press("watch")

    def on_descendant_focus(self) -> None:
        self.place.is_talking = self.focused is self._talk.line

    def on_input_submitted(self) -> None:
        self.place.say(self._talk.line.value)

    def action_stop_talking(self) -> None:
        self.place.say("")
