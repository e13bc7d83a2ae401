"""The lobby: ways to start, the tables, who is here, and talk. A display's has only the tables and an invitation."""

from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from rich.cells import cell_len

from server.game.events import Event
from server.game.refusal import Refused
from server.lobby import commands as ask
from server.lobby.text import NAME_CELLS
from server.lobby.views import Listing, LobbyView
from server.present.dialogs import Entry, Menu, Page, Response, TextBox, bulleted, confirm, pick
from server.present.doorstep import offer_of_a_seat
from server.present.invitation import Invitation, invite, to_table
from server.present.menus import standing
from server.present.menus.alone import bots_menu, daily_entry
from server.present.menus.company import face_entry
from server.present.menus.own import main_menu, own_entries
from server.present.menus.table_form import new_table
from server.present.viewer import Viewer
from server.table.courses import COURSES
from server.table.events import Notice, Reacted, Said, SatDown
from server.words import lobby as words
from server.words import rulebook
from server.words.narrator import Line, narrate
from server.words.voice import counted, listed

_NOTE_CELLS = 29
_LINES_KEPT = 30
_MOST_NAMES = 24


class TableCard(NamedTuple):
    code: str
    title: str
    facts: str
    doing: Line
    players: str
    house_rules: str


class Foyer:
    """What a viewer has while they are in the lobby."""

    def __init__(self, viewer: Viewer, view: LobbyView) -> None:
        self.viewer, self.view = viewer, view
        self.talk: deque[Line] = deque(maxlen=_LINES_KEPT)
        self.lines_written = 0
        self.is_talking = False
        # A seat that was empty already has been offered by the welcome.
        self._offered = view.empty_seat
        # Those who have spoken, the latest last, as a set that keeps its order.
        self._speakers: dict[str, None] = {}

    def follow(self, view: LobbyView, happened: Sequence[Event]) -> None:
        self.view = view
        if (name := view.empty_seat) and name != self._offered and not self.viewer.device.typing:
            self._offered = name
            self.viewer.do(offer_of_a_seat(self.viewer, name))
        for event in happened:
            if isinstance(event, Notice | Said | Reacted | SatDown) and (line := narrate(event)):
                self.talk.append(line)
                self.lines_written += 1
                if isinstance(event, SatDown):
                    self.viewer.tell(line.text, "good")
            if isinstance(event, Said | Reacted):
                self._speakers[event.player] = None

    # What is shown.

    @property
    def greeting(self) -> str:
        return f"Hello, {self.view.you}"

    @property
    def invitation(self) -> Invitation:
        return to_table(self.viewer)

    @property
    def ways_in(self) -> list[Entry]:
        viewer, ways = self.viewer, list[Entry]()
        for table in self.view.own_tables[:1]:
            company = _with(table.here) if table.here else words.NOBODY_THERE
            ways.append(Entry("1", standing.called(table), partial(self.enter, table.code), company))
            ways.append(Entry("g", "Its league", ask.ShowLeague(table.code)))
        ways.append(Entry("p", "Join the party", ask.JoinParty(), self._about_the_party()))
        if choices := last_choices(viewer):
            ways.append(Entry("a", "Another as before" if self.view.own_tables else "Same again", ask.Again(), choices))
        ways += [
            Entry("n", "New table", partial(new_table, viewer), "choose rules, seats and pace"),
            Entry("c", "Join by code", partial(_by_code, ask.Join), "four letters from a friend"),
            Entry("s", "Solo", self._solo_menu, "you against three bots"),
            daily_entry(viewer),
        ]
        if viewer.client.rules_played():
            ways.append(Entry("r", "Practice", ask.Practice(), "retry your own mistakes"))
        return [*ways, Entry("t", "Tutorial", ask.FIRST_TUTORIAL, "learn in three minutes")]

    @property
    def tables(self) -> tuple[TableCard, ...]:
        return tuple(self._card(table) for table in self.view.tables)

    @property
    def people(self) -> list[tuple[str, str]]:
        """Each place, and who is there."""
        places: defaultdict[str, list[str]] = defaultdict(list, Lobby=[f"{self.view.you} (you)"])
        for person in self.view.people:
            if person.name != self.view.you:
                place = "Lobby" if person.in_lobby else "Solo" if person.solo else person.table or "Private"
                places[place].append(person.name)
        return [(place, _some_of(names)) for place, names in places.items()]

    def _card(self, table: Listing) -> TableCard:
        seats = "full" if table.full else f"{len(table.people)} of {table.seats}"
        phase = table.phase if table.people else "empty"
        doing = words.DOING[phase].format(host=table.host or "a member", round=table.round)
        if table.president and phase not in ("waiting", "results"):
            doing = f"{doing} · ♛ {table.president}"
        return TableCard(
            table.code,
            f"{table.code} {table.name}".strip(),
            f"{table.rules} · {seats if table.people else 'yours'}",
            Line("Paused", "caution") if table.state == "paused" else Line(doing, "good"),
            ", ".join(players_at(table)),
            rulebook.house_rules(table.played_by, self.view.family),
        )

    def _about_the_party(self) -> str:
        """Who is there, or else why there is no seat."""
        if (party := self.view.party) is None:
            return words.ALL_FULL if any(each.full for each in self.view.tables) else words.NO_PARTY
        if party.full:
            return words.PARTY_FULL
        return _with(party.people)

    # What is done.

    def press(self, id: str) -> None:
        controls: dict[str, Response] = {
            "menu": self._menu,
            "rules": self._rules_menu,
            "scores": ask.ShowScores(),
            "watch": self._watch_menu,
            "watch_by_code": partial(_by_code, ask.Watch),
            "talk": self._start_talking,
            "quit": self._quit,
        }
        self.viewer.do(controls[id])

    def enter(self, code: str, *, to_watch: bool = False) -> None:
        # A member has a profile, and so has lost no seat.
        empty = next((table.empty for table in self.view.tables if table.code == code and not table.yours), ())
        if to_watch or self.view.read_only:
            self.viewer.do(ask.Watch(code))
        elif empty:
            claims = (Entry("", f"I am {name}: ask for my seat", ask.ClaimSeat(name, code)) for name in empty)
            self.viewer.do(Menu(f"Table {code}", [Entry("", "Join", partial(self._join, code)), *claims]))
        else:
            self.viewer.do(partial(self._join, code))

    def say(self, text: str) -> None:
        """With no text, they stop talking."""
        self.is_talking = bool(text.strip()) and not self.viewer.do(ask.Say(text))

    def _start_talking(self) -> None:
        self.is_talking = True

    def _join(self, code: str) -> None:
        """At a full table they watch, and are seated from there if its host makes room."""
        try:
            self.viewer.carry_out(ask.Join(code))
        except Refused as refusal:
            if refusal.code != "table_full":
                raise
            self.viewer.carry_out(ask.Watch(code))
            self.viewer.client.remind(Notice(refusal.reason))

    def _quit(self) -> Response:
        client = self.viewer.client
        if client.is_known_by_its_key or client.in_browser or client.read_only:
            return self.viewer.quit
        return confirm("Quit?", words.GUEST_FORGOTTEN, "No, stay", "Yes, quit", self.viewer.quit)

    def _solo_menu(self) -> Menu:
        last = self.viewer.client.player.usual.solo
        return self._choose_rules(partial(bots_menu, self.viewer), last.rules if last else "")

    def _choose_rules(self, then: Callable[[str], Response], first: str = "") -> Menu:
        known, voice = self.viewer.client.rule_sets(), self.viewer.voice
        entries = [Entry("", name, partial(then, name), rulebook.blurb(rules, voice)) for name, rules in known.items()]
        return Menu("Which rules?", entries, start_at=list(known).index(first) if first in known else None)

    def _rules_menu(self) -> Menu:
        def page(name: str) -> Page:
            rules, voice = self.viewer.client.rule_sets()[name], self.viewer.voice
            return Page(f"The rules: {name}", bulleted(rulebook.in_full(rules, voice), rulebook.pictures(rules, voice)))

        return self._choose_rules(page)

    def _watch_menu(self) -> Menu:
        tables = (Entry("", each.code, ask.Watch(each.code), ", ".join(each.people)) for each in self.view.tables)
        return Menu("Watch a table", [*tables, Entry("0", "By its code…", _by_code(ask.Watch))])

    def _menu(self) -> Menu:
        viewer, view = self.viewer, self.view
        reading = [Entry("l", "The leaderboards", ask.ShowScores()), Entry("?", "Read the rules", self._rules_menu)]
        if view.read_only:
            by_code = Entry("c", "Watch a table by its code", _by_code(ask.Watch))
            return main_menu(viewer, [by_code, *reading, *own_entries(viewer)], self._quit)
        rows: list[Entry | str] = [
            "The lobby",
            Entry("/", "Say something", self._start_talking),
            Entry("v", "Invite friends", invite(viewer)),
            Entry("w", "Watch a table", self._watch_menu),
            *reading,
            Entry("t", "Choose a tutorial…", pick("Which rules?", COURSES, ask.Tutorial)),
        ]
        if view.own_tables:
            rows.append(Entry("o", "Your standing tables…", partial(standing.own_tables_menu, viewer)))
        audible = {person.name for person in view.people} - {view.you, *view.muted}
        if speakers := [name for name in reversed(self._speakers) if name in audible]:
            rows.append(Entry("x", "Mute somebody…", pick("Mute", speakers, ask.Mute)))
        if view.muted:
            rows.append(Entry("u", "Unmute somebody…", pick("Unmute", view.muted, ask.Unmute)))
        limit = words.NAME_LIMIT.format(letters=NAME_CELLS)
        rows += ["You", Entry("n", "Change your name", TextBox("Your new name", limit, ask.Rename)), face_entry(viewer)]
        if not viewer.client.in_browser:
            box = TextBox("Your token", "From your last visit", ask.Rejoin)
            rows.append(Entry("b", "Get a seat back by token", box))
        return main_menu(viewer, [*rows, *own_entries(viewer)], self._quit)


def players_at(table: Listing) -> list[str]:
    if not table.people:
        return [counted(table.members, "member")]
    people = [name if name in table.here or not table.yours else f"{name} (away)" for name in table.people]
    return [*people, counted(table.bots, "bot")] if table.bots else people


def last_choices(viewer: Viewer) -> str:
    """What `Again` would open, in a few words. It is empty if there is nothing to open."""
    last = viewer.client.player.usual.latest
    if last is None or last.rules not in viewer.client.rule_sets():
        return ""
    pace = [last.pace] if last.pace != "normal" else []
    if isinstance(last, ask.Solo):
        return ", ".join((f"solo {last.rules}", last.level, *pace))
    sips = [] if viewer.voice.polite else [words.DRINKING[last.sips]]
    return ", ".join((f"your {last.rules}" if last.options else last.rules, *pace, *sips))


def _with(names: Sequence[str]) -> str:
    """As many names as fit on one line."""
    shorter = ([*names[:count], f"{len(names) - count} more"] for count in range(len(names) - 1, 0, -1))
    notes = (words.WITH.format(names=listed(each)) for each in (names, *shorter))
    return next(note for note in notes if cell_len(note) <= _NOTE_CELLS)


def _by_code(does: Callable[[str], Response]) -> TextBox:
    return TextBox("Table code", "Four letters", does)


def _some_of(names: list[str]) -> str:
    first, more = ", ".join(names[:_MOST_NAMES]), len(names) - _MOST_NAMES
    return f"{first} and {more} more" if more > 0 else first
