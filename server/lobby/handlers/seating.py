"""Opening a table, and sitting down at, watching or leaving one."""

from contextlib import suppress
from dataclasses import dataclass

from server.game.refusal import Refused
from server.game.rules import PRESETS, preset
from server.lobby import commands as ask
from server.lobby import text
from server.lobby.handlers.claims import Claims
from server.lobby.handlers.full_tables import FullTables
from server.lobby.handlers.returning import Returning
from server.lobby.personal import SeatMemory
from server.lobby.players.names import clash
from server.lobby.players.profiles import Profiles
from server.lobby.players.rule_sets import RuleSets
from server.lobby.rooms.directory import Directory
from server.lobby.rooms.room import Room
from server.lobby.sessions import Session, find_by_name
from server.table.commands import AddBot, Arrive, Bar, Drop, MakeRoom, Start
from server.table.courses import COURSES
from server.table.events import Notice, Removed
from server.table.people.hosting import cannot_remove
from server.table.seating import has_room
from server.table.settings import DEFAULT_SEATS, SOLO_SEATS, Settings
from server.words.voice import listed


@dataclass
class Seating:
    rooms: Directory
    returning: Returning
    claims: Claims
    full_tables: FullTables
    rule_sets: RuleSets
    profiles: Profiles
    family: bool

    # Arriving.

    def create(self, session: Session, command: ask.Create) -> None:
        self._open(session, command)

    def solo(self, session: Session, command: ask.Solo, tutorial: bool = False) -> None:
        wanted = ask.Create(command.rules, seats=SOLO_SEATS, listed=False, sips=command.sips)
        room = self._open(session, wanted, tutorial)
        for _ in range(SOLO_SEATS - 1):
            room.submit(session.player.id, AddBot(command.level))
        room.submit(session.player.id, Start())

    def tutorial(self, session: Session, command: ask.Tutorial) -> None:
        if (name := command.rules.strip().lower()) not in COURSES:
            raise Refused(f"There are tutorials for {listed(list(COURSES))}", "unknown_rules")
        # It teaches the game as a party plays it.
        self.solo(session, ask.Solo(name, sips="full"), tutorial=True)

    def quick_play(self, session: Session, command: ask.QuickPlay) -> None:
        waiting = (each for each in self.rooms.parties(session) if each.phase == "waiting" and not each.full)
        if party := next(waiting, None):
            self._sit(session, self.rooms[party.code])
        else:
            self._open(session, ask.Create())

    def join_party(self, session: Session, command: ask.JoinParty) -> None:
        """A person watches a full table while its host is asked for room. The API always gives a seat."""
        with_a_seat = (each for each in self.rooms.parties(session) if not each.full)
        party = next(with_a_seat, None) if session.by_api else self.rooms.party_for(session)
        if party is None:
            self._open(session, ask.Create(seats=PRESETS["classic"].max_players))
        elif party.full:
            self._check_unseated(session)
            self.watch(session, ask.Watch(party.code))
            session.inbox.deliver(Notice(self.full_tables.knock(session, self.rooms[party.code]).reason))
        else:
            self._sit(session, self.rooms[party.code])

    def make_room(self, session: Session, command: MakeRoom) -> None:
        self.full_tables.make_room(session, command, self._sit)

    def join(self, session: Session, command: ask.Join) -> None:
        room, id = self.rooms.find(session, command.table), session.player.id
        if self.rooms.seat_of(id) is room and not room.session_in_seat(id):
            self.returning.resume_if_free(session)
        else:
            self._sit(session, room)

    def watch(self, session: Session, command: ask.Watch) -> None:
        room = self.rooms.find(session, command.table)
        if session.seated:
            self._check_unseated(session)
        room.check_welcome(session)
        session.player.named = True
        self.rooms.attach(session, room, seated=False)
        if session.read_only and room.table.finale:
            session.inbox.deliver(room.table.finale)

    def _open(self, session: Session, wanted: ask.Create, tutorial: bool = False) -> Room:
        self._check_unseated(session)
        rules = preset(wanted.rules, self.rule_sets.open_to(session.player)).with_options(wanted.options or {})
        settings = Settings(
            rules=rules,
            name=text.label(wanted.name, text.TABLE_NAME_CELLS),
            seats=min(DEFAULT_SEATS, rules.max_players) if wanted.seats is None else wanted.seats,
            pace=wanted.pace,
            turn_clock=wanted.turn_clock,
            listed=wanted.listed,
            sips="points" if self.family else wanted.sips,
            family=self.family,
            hints=wanted.hints,
            tutorial=tutorial,
        )
        settings.check()
        room = self.rooms.open(settings)
        self._sit(session, room)
        return room

    def _sit(self, session: Session, room: Room) -> None:
        """A seat elsewhere is checked last, so that nobody is told to leave it for a table that won't have them."""
        player, own = session.player, self.rooms.seat_of(session.player.id)
        if own is not room:
            self._check_admits(session, room, knock=own is None)
        self._check_unseated(session)
        self.rooms.forget_lost_seat(player.id)
        room.check_in(session)
        room.submit(None, Arrive(player.id, player.name, brisk=session.by_api))
        player.memory.seat = SeatMemory()
        self.profiles.remember(player)
        self.rooms.attach(session, room, seated=True)

    def _check_admits(self, session: Session, room: Room, knock: bool) -> None:
        player, table = session.player, room.table
        room.check_welcome(session)
        if table.people and table.settings.tutorial:
            raise Refused("That table is somebody's tutorial. You can watch it", "table_full")
        if not has_room(table):
            full = Refused(f"Table {table.code} is full", "table_full")
            raise self.full_tables.knock(session, room) if knock else full
        if twin := next((seat for seat in table.seats if seat.id != player.id and clash(seat.name, player.name)), None):
            raise Refused(f"Somebody called {twin.name} is at that table", "name_taken")

    def _check_unseated(self, session: Session) -> None:
        if room := self.rooms.seat_of(session.player.id):
            raise Refused(f"You have a seat at table {room.table.code}. Leave it first", "already_seated")

    # Going.

    def leave(self, session: Session, command: ask.Leave) -> None:
        """From the lobby, this lets go of a seat that somebody has claimed."""
        if session.table is None:
            self.rooms.forget_lost_seat(session.player.id)
        self._leave_table(session)

    def _leave_table(self, session: Session) -> None:
        room = self.rooms.at(session)
        seat = room.seat_of(session) if room else None
        self.rooms.send_recap(session)
        self.rooms.detach(session)
        if room and seat:
            self.returning.give_up_seat(room, seat)
            self.claims.grant_if_nobody_can(room)

    def prepare_to_quit(self, session: Session, *, keep_seat: bool = False) -> None:
        room = self.rooms.at(session)
        if room and session.seated and room.table.phase != "waiting" and (keep_seat or len(room.table.people) > 1):
            self.rooms.send_recap(session)
        else:
            self._leave_table(session)

    def drop(self, session: Session, *, on_purpose: bool = False) -> None:
        """The connection has ended, and its seat is kept."""
        room, seated = self.rooms.at(session), session.seated
        if room and room.table.settings.tutorial and not session.in_browser:
            # A kept seat would stop its player joining their friends. A browser's link offers to leave it.
            self._leave_table(session)
            return
        self.rooms.detach(session, keep_place=session.in_browser)
        if room and seated:
            # Nobody is left to hear an apology, and a shutdown must still reach the other tables.
            with suppress(Refused):
                room.submit(None, Drop(session.player.id, on_purpose))
                self.claims.grant_if_nobody_can(room)

    def show_recap(self, session: Session, command: ask.ShowRecap) -> None:
        if (room := self.rooms.at(session)) and room.table.finale:
            session.inbox.deliver(room.table.finale)
        elif not self.rooms.send_recap(session):
            raise Refused("No round has finished yet")

    def remove(self, host: Session, command: ask.Remove) -> None:
        room = self.rooms.seated_at(host)
        room.check_host(host)
        seat = room.person_called(command.player)
        removed = seat.holder if seat else find_by_name(command.player, room.sessions).player
        if removed.id == host.player.id:
            raise Refused("To go yourself, leave the table")
        if seat and (reason := cannot_remove(room.table, room.table.with_id(host.player.id), seat)):
            raise Refused(reason, "not_allowed")
        for session in [each for each in room.sessions if each.player.id == removed.id]:
            self.rooms.detach(session)
            session.inbox.deliver(Notice(f"{host.player.name} removed you from table {room.table.code}"))
        if seat:
            self.returning.give_up_seat(room, seat)
        room.submit(None, Bar(removed.id))
        room.publish([Removed(removed.name, by=host.player.name)])
