"""What the lobby itself shows people."""

from msgspec import Struct, field

from server.game.cards import Cards, Rank
from server.game.events import Event
from server.game.rules import Rules
from server.table.settings import MINUTES_A_SEAT_WAITS
from server.table.views import Phase


class Listing(Struct, frozen=True, kw_only=True):
    code: str
    name: str
    rules: str
    played_by: Rules
    phase: Phase
    round: int
    paused: bool
    # Nobody with a seat is connected.
    deserted: bool
    people: tuple[str, ...]
    # Those of them who are connected.
    here: tuple[str, ...]
    # Guests who have lost their connection, and might ask for their seat back.
    empty: tuple[str, ...]
    bots: int
    seats: int
    # Its rules allow more people than it has.
    can_grow: bool
    listed: bool
    host: str | None
    president: str | None
    # How many it has, if it is a standing table.
    members: int
    # These two are for one viewer: they are a member, and they are its own host.
    yours: bool = False
    yours_to_run: bool = False

    @property
    def full(self) -> bool:
        return len(self.people) >= self.seats

    @property
    def state(self) -> str:
        if not self.people:
            return "empty"
        return "paused" if self.paused else "waiting" if self.phase == "waiting" else f"round {self.round}"


class HeldSeat(Struct, frozen=True):
    table: str
    in_use: bool
    # Who has it now, if it was claimed while they were away.
    taken_by: str | None = None


class Person(Struct, frozen=True):
    name: str
    in_lobby: bool
    # The table where they sit or watch, unless it is unlisted.
    table: str | None
    solo: bool


class LobbyView(Struct, frozen=True, kw_only=True):
    you: str
    # False until they have confirmed the suggested name.
    named: bool
    read_only: bool
    family: bool
    saved: bool
    # A seat of theirs that this connection is not in.
    seat: HeldSeat | None
    # The name on an empty seat that may be theirs, since they asked for that name.
    empty_seat: str | None
    # The name that a newcomer asked for, while somebody who is connected has it.
    name_in_use: str | None
    # Another device that has given their name, and is waiting to hear whether it is theirs.
    moving_to: str | None
    # Their own standing tables come first.
    tables: tuple[Listing, ...]
    # The table that a latecomer most likely wants. It may be full, if its host could make room.
    party: Listing | None
    people: tuple[Person, ...]
    muted: tuple[str, ...]

    @property
    def own_tables(self) -> tuple[Listing, ...]:
        return tuple(table for table in self.tables if table.yours)

    @property
    def playing_solo(self) -> tuple[str, ...]:
        return tuple(person.name for person in self.people if person.solo)


class SeatLapsed(Event):
    """This player was away for too long, and their seat at this table has been released."""

    table: str

    @property
    def explanation(self) -> str:
        return f"Your seat at table {self.table} waited {MINUTES_A_SEAT_WAITS} minutes for you, and was then given up"


class Token(Event):
    token: str


class Hinted(Event):
    do: str
    cards: Cards
    rank: Rank | None
    why: str
    read_as: Cards = field(default=(), name="as")


class Connected(Struct, frozen=True):
    name: str
    address: str
    key: str | None
    table: str | None
    seated: bool

    @property
    def description(self) -> str:
        place = f"{'playing at' if self.seated else 'watching'} {self.table}" if self.table else "in the lobby"
        return f"{self.name}: {place}, from {self.address}, {self.key[:19] if self.key else 'no key'}"


class Roll(Event):
    """For admins."""

    connected: tuple[Connected, ...]
    tables: tuple[str, ...]
    banned: tuple[str, ...]
