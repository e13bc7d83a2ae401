"""The lobby: ways to start, the live list of tables, who is here, and talk."""

from functools import partial
from typing import ClassVar

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Grid
from textual.content import Content
from textual.widgets import Input

from server.game.events import Event
from server.game.refusal import Refused
from server.game.rules import PRESETS
from server.lobby import commands as ask
from server.lobby.client import Client
from server.lobby.views import Listing, LobbyView
from server.table.courses import COURSES
from server.table.events import Notice, Reacted, Said
from server.table.views import View
from server.terminal.address import Address
from server.words.narrator import Line, Narrator
from server.words.voice import listed
from tui.dialogs.menu import Confirm
from tui.dialogs.table_form import NewTable
from tui.screens.lobby_widgets import PeopleList, TalkPanel
from tui.screens.menus import open_bots_menu, open_main_menu, own_entries
from tui.screens.seat_offer import SeatOffer
from tui.screens.table_browser import TableBrowser
from tui.widgets.entries import Entry, EntryList, numbered

_NOTE_CELLS = 29


def _about_the_party(view: LobbyView) -> str:
    """Who is there, in as many names as fit on one line, or else why there is no seat."""
    if view.party is None:
        return (
            "all full: open another table" if any(each.full for each in view.tables) else "be the first: open a table"
        )
    if view.party.full:
        return "full: ask its host for a seat"
    names = view.party.people
    notes = [listed(names), *(listed([*names[:n], f"{len(names) - n} more"]) for n in range(len(names) - 1, 0, -1))]
    return next(f"with {note}" for note in notes if cell_len(f"with {note}") <= _NOTE_CELLS)


class LobbyScreen(TableBrowser):
    AUTO_FOCUS = "#ways"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("p", "join_party", show=False),
        Binding("n", "new_table", show=False),
        Binding("c", "join_by_code", show=False),
        Binding("s", "solo", show=False),
        Binding("t", "tutorial", show=False),
        Binding("slash", "talk", show=False),
        Binding("w", "watch", "watch"),
    ]

    def __init__(self, client: Client, address: Address) -> None:
        super().__init__(client, address, if_no_tables="None yet.")
        self._ways = EntryList(self._ways_in(), id="ways")
        self._party_note = _about_the_party(self.view)
        self._greeted = ""
        # A seat that was empty already has been offered by the welcome.
        self._offered = client.lobby_view().empty_seat
        self._people = PeopleList()
        self._talk = TalkPanel()
        # Those who have spoken, the latest last, as a set that keeps its order.
        self._speakers: dict[str, None] = {}

    def compose(self) -> ComposeResult:
        yield self.banner
        yield Grid(self._ways, self.tables, self._people, self._talk, id="panels")
        yield self.notice
        yield from self.compose_footer(("Chat", "talk"))

    def on_resize(self) -> None:
        self._ways.show(self._ways_in())

    def follow(self, view: View | LobbyView, happened: list[Event]) -> None:
        super().follow(view, happened)
        if self._greeted != self.view.you:
            self._greeted = self.view.you
            self._ways.border_title = Content(f"Hello, {self.view.you}")
        if (name := self.view.empty_seat) and name != self._offered and not self._talk.line.has_focus:
            self._offered = name
            self.app.push_screen(SeatOffer(self, name))
        if self._party_note != (note := _about_the_party(self.view)):
            self._party_note = note
            self._ways.show(self._ways_in())
        self._people.show(self.view.people, self.view.you)
        lines = []
        for event in happened:
            if isinstance(event, Notice):
                lines.append(Line(event.text, "loud"))
            elif isinstance(event, Said | Reacted) and (line := Narrator(PRESETS["classic"]).line(event)):
                lines.append(line)
                self._speakers[event.player] = None
        self._talk.add(lines)

    def _ways_in(self) -> list[Entry]:
        ways = [
            Entry("p", "Join the party", self.action_join_party, _about_the_party(self.view)),
            Entry("n", "New table", self.action_new_table, "choose rules, seats and pace"),
            Entry("c", "Join by code", self.action_join_by_code, "four letters from a friend"),
            Entry("s", "Solo", self.action_solo, "you against three bots"),
            Entry("t", "Tutorial", self.action_tutorial, "learn in three minutes"),
        ]
        width, height = self.app.size
        roomy = self.app.look.thumbs or height >= (24 if width >= 64 else 32)
        # Who is at the party is worth its line, except in the lowest of windows.
        noted = len(ways) if roomy else int(height >= 20 and self.view.party is not None)
        return [*ways[:noted], *(way._replace(note="") for way in ways[noted:])]

    # Ways in.

    def enter(self, table: Listing) -> None:
        join = partial(self._join, table.code)
        if not table.empty:
            join()
            return
        claims = (
            Entry("", f"I am {name}: ask for my seat", self.sender(ask.ClaimSeat(name, table.code)))
            for name in table.empty
        )
        self.open_menu(f"Table {table.code}", numbered([Entry("", "Join", join), *claims]))

    def _join(self, code: str) -> None:
        """At a full table they watch, and are seated from there if its host makes room."""
        try:
            self.client.send(ask.Join(code))
        except Refused as refusal:
            if refusal.code == "table_full" and self.send(ask.Watch(code)):
                self.client.remind(Notice(refusal.reason))
            else:
                self.tell(refusal.reason)

    def on_entry_list_chosen(self, event: EntryList.Chosen) -> None:
        event.entry.run()

    def action_join_party(self) -> None:
        self.send(ask.JoinParty())

    def action_new_table(self) -> None:
        self.app.push_screen(NewTable(self.client))

    def action_join_by_code(self) -> None:
        self.ask_for_code(ask.Join)

    def action_tutorial(self) -> None:
        self.send(ask.FIRST_TUTORIAL)

    def action_solo(self) -> None:
        self.choose_rules(partial(open_bots_menu, self))

    def action_watch(self) -> None:
        if self.tables.has_focus and self.tables.current:
            self.send(ask.Watch(self.tables.current.code))
            return
        tables = (
            Entry("", each.code, self.sender(ask.Watch(each.code)), ", ".join(each.people)) for each in self.view.tables
        )
        by_code = Entry("0", "By its code…", partial(self.ask_for_code, ask.Watch))
        self.open_menu("Watch a table", numbered([*tables, by_code]))

    # Talk.

    def action_talk(self) -> None:
        self.add_class("-talking")
        self.set_focus(self._talk.line)

    def action_stop_talking(self) -> None:
        self._talk.line.clear()
        self.remove_class("-talking")
        self.set_focus(self._ways)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.action_say()

    def action_say(self) -> None:
        if not self._talk.line.value.strip() or self.send(ask.Say(self._talk.line.value)):
            self.action_stop_talking()

    def action_quit(self) -> None:
        if self.client.is_known_by_its_key or self.client.in_browser:
            super().action_quit()
        else:
            text = "You came without an SSH key, so your settings and your profile will be forgotten."
            self.app.push_screen(Confirm("Quit?", text, "No, stay", "Yes, quit", super().action_quit))

    def action_menu(self) -> None:
        rows: list[Entry | str] = [
            "The lobby",
            Entry("/", "Say something", self.action_talk),
            Entry("v", "Invite friends", self.invite),
            Entry("w", "Watch a table", self.action_watch),
            Entry("l", "The leaderboards", self.action_scores),
            Entry("?", "Read the rules", self.action_rules),
            Entry("t", "Choose a tutorial…", partial(self.pick, "Which rules?", COURSES, ask.Tutorial)),
        ]
        audible = {person.name for person in self.view.people} - {self.view.you, *self.view.muted}
        if speakers := [name for name in reversed(self._speakers) if name in audible]:
            rows.append(Entry("x", "Mute somebody…", partial(self.pick, "Mute", speakers, ask.Mute)))
        if self.view.muted:
            rows.append(Entry("u", "Unmute somebody…", partial(self.pick, "Unmute", self.view.muted, ask.Unmute)))
        rows += [
            "You",
            Entry("n", "Change your name", partial(self.ask, "Your new name", "Up to 12 letters", ask.Rename)),
            *own_entries(self),
        ]
        if not self.client.in_browser:
            by_token = partial(self.ask, "Your token", "From your last visit", ask.Rejoin)
            rows.insert(rows.index("You") + 2, Entry("b", "Get a seat back by token", by_token))
        open_main_menu(self, rows)
