"""Which tables exist, which are listed, and which connections are at each."""

import secrets
from collections.abc import Callable, Container
from itertools import count
from math import inf
from random import Random
from typing import NamedTuple

from msgspec import structs

from server.game.refusal import Refused
from server.lobby import limits, text
from server.lobby.limits import Allowance
from server.lobby.rooms.persistence import StoredTable, readable_tables
from server.lobby.rooms.room import Room, Services
from server.lobby.rooms.room_view import listing_of
from server.lobby.rooms.tickets import Ticket
from server.lobby.sessions import Session
from server.lobby.views import Listing
from server.table import journal
from server.table.commands import ChangeName, ForgetLapsed, Recode, SetFamily
from server.table.events import Notice
from server.table.scoring.recap import recap
from server.table.seat import Holder, Seat
from server.table.settings import MINUTES_A_SEAT_WAITS, Settings
from server.table.state import Table

# Words carry across a loud room.
_WORDS = """
ACES ARCH BAND BARN BEAM BELL BIRD BOLT BOOK BOOT CAKE CAMP CAVE CHIP CLAM CLUB COIN CORK CRAB CROW CUBE DART DAWN
DECK DESK DICE DISH DOCK DOME DOVE DRUM DUCK DUNE ECHO FARM FERN FILM FIRE FISH FLAG FOAM FORK FROG GIFT GLOW GOAT
GOLD GULL HARP HAWK HILL HIVE HOOK HORN IRON JADE JAZZ JUMP KELP KING KITE LAKE LAMP LAVA LEAF LIME LION LOFT MARS
MASK MILK MINT MOON MOSS MOTH NEST NOVA OATS OPAL OVEN PALM PARK PINE PLUM POND PUMA QUIZ RAFT REEF RICE ROCK ROOF
ROPE RUBY SAGE SALT SAND SHIP SILK SNOW SOAP SOFA SONG STAR SURF SWAN TACO TENT TUBA TUNA VASE VINE WASP WOLF YARN
""".split()  # noqa: SIM905
_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"


class Found(NamedTuple):
    room: Room
    seat: Seat
    # Whoever has the seat, or somebody whom it was claimed from.
    holder: Holder


class Directory(dict[str, Room]):
    """The rooms, by their tables' codes."""

    def __init__(
        self,
        services: Services,
        allowance: Allowance,
        wake_lobby: Callable[[], None],
        on_change: Callable[[Room], None],
    ) -> None:
        # The listed tables where somebody has a seat.
        self.listings: tuple[Listing, ...] = ()
        # The standing tables, listed or not, with the liveliest first.
        self.standing: list[Room] = []
        # The unlisted tables where one person is playing bots.
        self.solo: set[Room] = set()
        self._services = services
        self._allowance = allowance
        self._wake_lobby, self._on_change = wake_lobby, on_change
        self._listed: dict[Room, Listing] = {}
        self._opened = count(1)

    # Finding a room.

    def find(self, session: Session, code: str) -> Room:
        """By a code that somebody typed. Wrong guesses are limited, since a code is all that guards a table."""
        self._allowance.check(limits.CODES, session.address)
        if room := self.get(code := text.last_word(code).upper()):
            return room
        self._allowance.spend(limits.CODES, session.address)
        raise Refused(f"There is no table {text.shortened(code, 8)}. Check the code", "unknown_table")

    def at(self, session: Session) -> Room | None:
        """Where this connection sits or watches."""
        return self[session.table] if session.table else None

    def seated_at(self, session: Session) -> Room:
        room = self.at(session)
        if room is None:
            raise Refused("You are not at a table", "not_seated")
        if not session.seated:
            raise Refused("Spectators can only watch", "read_only")
        return room

    def seat_of(self, id: str) -> Room | None:
        """The table where this player has a seat, whether or not they are connected to it."""
        return next((room for room in self.values() if (seat := room.table.seat(id)) and seat.is_person), None)

    def find_holder(self, is_wanted: Callable[[Ticket], bool]) -> Found | None:
        seats = ((room, seat) for room in self.values() for seat in room.table.people)
        found = (Found(room, seat, each) for room, seat in seats for each in (seat.holder, *seat.former))
        return next((each for each in found if is_wanted(each.room.ticket(each.holder.id))), None)

    def claimed_from(self, id: str) -> Found | None:
        seats = ((room, seat) for room in self.values() for seat in room.table.seats)
        return next((Found(room, seat, each) for room, seat in seats for each in seat.former if each.id == id), None)

    def forget_lost_seat(self, id: str) -> None:
        """This player no longer wants back any seat that was claimed from them."""
        if found := self.claimed_from(id):
            found.room.submit(None, ForgetLapsed(id))

    def empty_seat(self, session: Session, name: str) -> tuple[Room, Seat] | None:
        """A dropped guest's seat, found by name."""
        for room in self.values() if name else ():
            seat = room.person_called(name)
            if seat and seat in room.empty_seats:
                return (room, seat) if room.may_be_found_by(session, seat.id) else None
        return None

    def tables_for(self, id: str) -> tuple[Listing, ...]:
        """A member sees their standing tables first, even those that are empty or unlisted."""
        own = {
            room.table.code: structs.replace(self._listed[room], yours=True, yours_to_run=room.table.host == id)
            for room in self.standing
            if id in room.table.members
        }
        return (*own.values(), *(each for each in self.listings if each.code not in own)) if own else self.listings

    def parties(self, session: Session) -> list[Listing]:
        """The listed tables that would let this player in if they had room, with the most people first."""
        live = (each for each in self.listings if not self.is_abandoned(self[each.code].table))
        welcoming = (each for each in live if _welcomes(self[each.code].table, session.player.id))
        return sorted(welcoming, key=lambda each: -len(each.people))

    def is_abandoned(self, table: Table) -> bool:
        """Phones lock all the time, so a deserted table is still offered for as long as a seat would wait."""
        clock = self._services.clock
        return clock.unix(clock.now()) - (table.deserted_at or inf) > 60 * MINUTES_A_SEAT_WAITS

    def party_for(self, session: Session) -> Listing | None:
        """The fullest party that has a free seat, or whose host could add one."""
        return next((each for each in self.parties(session) if each.can_grow), None)

    def rename_seat(self, id: str, name: str) -> None:
        """Raises `Refused` in the middle of a round."""
        for code, room in self.items():
            # They could sit down in that seat again, and private events find a seat's holder by name.
            if (seat := room.table.seat(id)) and seat.leaving and seat.name != name:
                raise Refused(f"You can change your name after the next deal at table {code}, which you have left")
        if (own := self.seat_of(id)) and (seat := own.table.seat(id)) and seat.holder.name != name:
            own.submit(None, ChangeName(id, name))

    def seat_names(self) -> list[tuple[str, str]]:
        """The id and the name of every seat's holder, including those who left a hand for a bot to finish."""
        # A bot in a second try has a person's name, and must not keep it from them.
        seats = [seat for room in self.values() for seat in room.table.seats if not seat.bot]
        waiting = [(seat.credited, seat.name) for seat in seats if seat.next_name]
        return [(seat.id, seat.next_name or seat.name) for seat in seats] + waiting

    def token_for_a_guest(self, session: Session) -> str | None:
        """The token of a connection that has no other way back."""
        if session.seated and not (session.in_browser or session.is_known_by_its_key):
            return self.seated_at(session).token_for(session)
        return session.parting_token

    # Opening and closing.

    def restore(self, family: bool) -> None:
        for room in [self._add(stored) for stored in readable_tables(self._services.saver)]:
            room.restart()
        for room in list(self.values()):
            if room.table.settings.family != family:
                room.submit(None, SetFamily(family))
            if not room.table.settings.listed and room.table.code in _WORDS:
                self.change_code(room)

    def change_code(self, room: Room) -> None:
        """A table that becomes unlisted gets a new code, since everybody could see the old one."""
        code = _new_code(self, listed=False, rng=self._services.rng)
        self[code] = self.pop(room.table.code)
        for session in room.sessions:
            session.table, session.player.watching = code, session.player.watching and code
        room.submit(None, Recode(code))

    def open(self, settings: Settings) -> Room:
        if len(self) >= limits.MAX_TABLES:
            self._close_a_spare_room()
        table = Table(_new_code(self, settings.listed, self._services.rng), settings, league=secrets.token_hex(8))
        return self._add(StoredTable(self._services.saver, table.code, journal.checkpoint(table), [], {}))

    def close(self, room: Room, why: str = "has closed") -> None:
        room.close()
        self._send_everybody_out(room, why)
        del self[room.table.code]
        self.solo.discard(room)
        self._list(room, None)

    def _end(self, room: Room, why: str) -> None:
        """It has been deserted for too long, or keeps failing. Only its host or an admin closes a standing table."""
        if room.table.settings.standing:
            self._send_everybody_out(room, "has stopped for now. Its members can start it again")
            room.adjourn()
        else:
            self.close(room, why)

    def _send_everybody_out(self, room: Room, why: str) -> None:
        for session in list(room.sessions):
            self.send_recap(session)
            self.detach(session)
            session.inbox.deliver(Notice(f"Table {room.table.code} {why}"))

    def _add(self, stored: StoredTable) -> Room:
        room = Room(stored, self._services, next(self._opened), on_change=self._changed, on_end=self._end)
        self[room.table.code] = room
        return room

    def _close_a_spare_room(self) -> None:
        """The table that has been deserted for longest gives way."""
        deserted = (room for room in self.values() if room.table.deserted and not room.table.settings.standing)
        spare = min(deserted, key=lambda room: room.table.deserted_at or 0, default=None)
        if spare is None:
            raise Refused("This server has all the tables it can hold. Join one instead", "too_many_tables")
        self.close(spare)

    def _changed(self, room: Room) -> None:
        table, stands = room.table, room.table.settings.standing
        if not (table.members if stands else table.people):
            self.close(room)
            return
        is_shown = table.settings.listed or stands
        is_solo = not is_shown and len(table.people) == 1 and table.phase != "waiting"
        if is_solo != (room in self.solo):
            self.solo ^= {room}
            self._wake_lobby()
        self._list(room, listing_of(room) if is_shown else None)
        self._on_change(room)

    def _list(self, room: Room, listing: Listing | None) -> None:
        if listing == self._listed.get(room):
            return
        if listing:
            self._listed[room] = listing
        else:
            del self._listed[room]
        public = (each for each in self._listed.values() if each.listed and each.people)
        self.listings = tuple(sorted(public, key=lambda each: each.paused))
        standing = (shown for shown, each in self._listed.items() if each.members)
        self.standing = sorted(standing, key=lambda shown: (-len(self._listed[shown].here), shown.table.code))
        self._wake_lobby()

    # Moving a connection. Its seat, if it has one, is not touched.

    def attach(self, session: Session, room: Room, *, seated: bool) -> None:
        self.detach(session)
        session.table, session.seated, session.visit = room.table.code, seated, session.visit + 1
        if seated:
            session.wanted_name = ""
        elif session.player.named:
            session.player.watching = room.table.code
        room.sessions.append(session)
        room.publish()
        self._wake_lobby()

    def detach(self, session: Session, *, keep_place: bool = False) -> None:
        """With `keep_place`, a browser that comes back goes on watching, or asking for a seat."""
        room = self.at(session)
        session.table, session.seated, session.token = None, False, None
        if not keep_place:
            session.player.watching = ""
        session.inbox.wake()
        if room:
            room.sessions.remove(session)
            room.claims = [claim for claim in room.claims if claim.session is not session or keep_place]
            room.publish()
            self._wake_lobby()

    def send_recap(self, session: Session) -> bool:
        """False if its table has finished no round."""
        room = self.at(session)
        if room and room.table.results and not room.table.settings.is_one_round:
            session.inbox.deliver(recap(room.table))
            return True
        return False


def _welcomes(table: Table, id: str) -> bool:
    """A stranger could only wait at a standing table that has no member to start it."""
    return id not in table.barred and (not table.settings.standing or table.has_member(id) or bool(table.deputies))


def _new_code(taken: Container[str], listed: bool, rng: Random) -> str:
    """An unlisted table gets random letters, since a word from a short list is easily guessed."""
    if listed and (free := [word for word in _WORDS if word not in taken]):
        return rng.choice(free)
    while (code := "".join(rng.choices(_LETTERS, k=4))) in taken:
        pass
    return code
