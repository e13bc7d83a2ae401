"""A table's state. Only this package and the lobby touch it; everybody else gets a view."""

from collections.abc import Iterable
from typing import Literal, NamedTuple
from zlib import crc32

from msgspec import Struct, field, structs

from server.game.cards import Cards
from server.game.events import Event, Passed, Played, Skipped
from server.game.exchange import Exchange
from server.game.refusal import Refused
from server.game.round import Round
from server.game.rules import Rules
from server.table.commands import Command
from server.table.events import Comeback, Feat, Recap, Reign
from server.table.faces import BotFace, Face
from server.table.mentions import folded
from server.table.party import Party
from server.table.seat import Holder, Seat
from server.table.settings import PACES, Pace, Settings
from server.table.views import COLOURS, Clock, Ending, HouseRule, Phase, View


class Result(Struct, frozen=True):
    """A finished round, best place first."""

    ids: tuple[str, ...]
    names: tuple[str, ...]

    def renamed(self, renamed: str, now: str) -> "Result":
        names = (now if id == renamed else name for id, name in zip(self.ids, self.names, strict=True))
        return Result(self.ids, tuple(names))


class Honours(Struct):
    rounds: int = 0
    # How many rounds running the latest winner has won.
    wins_running: int = 0
    reign: Reign | None = None
    comeback: Comeback | None = None


class Due(NamedTuple):
    """Something that happens by itself at a time. The lobby supplies a bot's move and a shuffle."""

    at: float
    command: Command | Literal["think", "shuffle"]
    seat: Seat | None = None


class Checkpoint(Struct, eq=False):
    """All of a table that outlasts a round. This is stored, so a new field needs a default, and none is renamed."""

    code: str
    settings: Settings
    seats: list[Seat] = field(default_factory=list)
    host: str | None = None
    phase: Phase = "waiting"
    round_number: int = 0
    # Only the latest are kept, so what a recap says of the whole game is counted as it goes.
    results: list[Result] = field(default_factory=list)
    honours: Honours = field(default_factory=Honours)
    version: int = 0
    # The table's own time, which stands still in a pause: it is `lost` seconds behind the lobby's.
    now: float = 0.0
    lost: float = 0.0
    paused: bool = False
    arrivals: int = 0
    # Set when latecomers find a game deserted. It stands still until a seat with an `arrival` up to this is back.
    awaits_one_of: int | None = None
    # Unix time, since it must outlast a restart.
    deserted_at: float | None = None
    # Ids of those whom the table's host removed.
    barred: list[str] = field(default_factory=list)
    # Those whose seats were released while they were away, until they have been told.
    lapsed: list[Holder] = field(default_factory=list)
    # The last time that the table was on a break, or had nobody present. An absent seat's wait counts from then.
    rested_at: float = 0.0
    # When the present wait began.
    since: float = 0.0
    # The seconds that large moments have added to that wait, and when the latest of them ends.
    held: float = 0.0
    held_until: float = 0.0
    # The version at which the player in turn asked not to be passed for.
    turn_held_at: int | None = None
    # The last time that no clock was running.
    untimed_at: float = 0.0
    # The next round's players are settled, and the cards are wanted.
    gathered: bool = False
    last_round: bool = False
    # By id, so that they outlast a seat.
    drinks: dict[str, int] = field(default_factory=dict)
    wins: dict[str, int] = field(default_factory=dict)
    feats: dict[str, dict[Feat, int]] = field(default_factory=dict)
    faces: dict[str, Face | BotFace] = field(default_factory=dict)
    # For each player whose seat changed hands, the id of whoever now has their match points.
    successors: dict[str, str] = field(default_factory=dict)
    ending: Ending | None = None
    # The last game's recap, until the next game starts.
    finale: Recap | None = None
    house_rules: tuple[HouseRule, ...] = ()
    # These two wait for the next deal. The seats are by id.
    next_rules: Rules | None = None
    next_seats: tuple[str, ...] = ()
    # The rounds that were played before the match began.
    match_after: int = 0
    party: Party = field(default_factory=Party)

    dealer: str | None = None
    luck: int = 0
    # The last ranking among those dealt in. Empty in a first round.
    order: tuple[str, ...] = ()
    # What its stored rounds are filed under. A code won't do, since codes change and are used again.
    league: str = ""
    # These count only while it stands. `host` then stays the same, whether or not they have a seat.
    members: list[str] = field(default_factory=list)
    # The ranking that a standing table's next game opens with.
    last_time: Result | None = None
    # It stands empty, and has been tidied away.
    adjourned: bool = False


class Table(Checkpoint, eq=False):
    exchange: Exchange | None = None
    trading_since: float = 0.0
    round: Round | None = None
    # What each player last did to the present pile.
    acts: dict[str, Played | Passed | Skipped] = field(default_factory=dict)
    # The numbers of this round's moves that a bot made for a person.
    covered_moves: list[int] = field(default_factory=list)

    # Each is built once after each command, by its seat's id. A spectator's, which the others add to, is under None.
    views: dict[str | None, View] = field(default_factory=dict)
    outbox: list[Event] = field(default_factory=list)

    @property
    def rules(self) -> Rules:
        return self.settings.rules

    @property
    def upcoming(self) -> Settings:
        """The settings that the next deal will have. The number of seats already goes by its rules."""
        return structs.replace(self.settings, rules=self.next_rules) if self.next_rules else self.settings

    @property
    def pace(self) -> Pace:
        return PACES[self.settings.pace]

    @property
    def instant(self) -> bool:
        return self.settings.pace == "instant"

    @property
    def is_a_show(self) -> bool:
        """Programs and learners are spared the commentary, and the bots' asides."""
        return not (self.instant or self.settings.tutorial)

    @property
    def hands(self) -> dict[str, Cards]:
        """By name, in seat order, for everybody who was dealt in."""
        source = self.round or self.exchange
        return source.hands if source else {}

    @property
    def in_round(self) -> bool:
        return self.phase not in ("waiting", "results")

    @property
    def people(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.is_person]

    @property
    def holders(self) -> list[Holder]:
        """Everybody who has a seat, or can take one back."""
        return [holder for seat in self.people for holder in (seat.holder, *seat.former)]

    @property
    def players(self) -> list[Seat]:
        """The seats that were dealt in."""
        hands = self.hands
        return [seat for seat in self.seats if seat.name in hands]

    @property
    def alone(self) -> bool:
        """With nobody to keep waiting, there are no time limits."""
        return sum(seat.present for seat in self.seats) == 1

    @property
    def deserted(self) -> bool:
        return not any(seat.connected for seat in self.seats)

    @property
    def awaits_its_players(self) -> bool:
        return self.awaits_one_of is not None

    @property
    def stopped(self) -> bool:
        return self.paused or self.deserted or self.awaits_its_players

    @property
    def deputies(self) -> list[Seat]:
        """Those who are here and could act as the host. At a standing table, only members can."""
        here = (seat for seat in self.seats if seat.connected)
        return [seat for seat in here if not self.settings.standing or seat.id in self.members]

    @property
    def unattended(self) -> bool:
        """It has stopped, and nobody who is here can set it going."""
        return self.stopped and not self.deputies

    @property
    def on_a_break(self) -> bool:
        return self.phase == "results" and self.party.break_by is not None

    @property
    def acting_host(self) -> str | None:
        """The host or, for as long as they are away or idle, whoever is here and has been seated longest."""
        host = self.seat(self.host)
        if host and (host.attentive or (self.awaits_its_players and host.is_person and not host.idle)):
            return self.host
        found = min(
            self.deputies, key=lambda seat: (seat.covered, seat.idle, seat is not host, seat.arrival), default=host
        )
        return found.id if found else None

    def has_member(self, id: str) -> bool:
        return self.settings.standing and id in self.members

    def may_host(self, seat: Seat) -> bool:
        """An idle host keeps their powers, since using one is how they come back."""
        return seat.id == self.acting_host or (seat.id == self.host and seat.connected and not seat.covered)

    def as_checkpoint(self) -> Checkpoint:
        return Checkpoint(**{name: getattr(self, name) for name in Checkpoint.__struct_fields__})

    def seat(self, id: str | None) -> Seat | None:
        for seat in self.seats:
            if seat.id == id:
                return seat
        return None

    def with_id(self, id: str) -> Seat:
        if seat := self.seat(id):
            return seat
        raise Refused("That seat has gone", "not_seated")

    def named(self, name: str) -> Seat:
        exact = next((seat for seat in self.seats if seat.name == name), None)
        if seat := exact or next((seat for seat in self.seats if folded(seat.name) == folded(name)), None):
            return seat
        raise Refused(f"Nobody called {name[:20]!r} is at this table", "unknown_player")

    def free_colour(self) -> int:
        """Until the next deal a newcomer may be a seventeenth, and then shares the colour of a bot or a leaver."""
        taken = [seat.colour for seat in self.seats]
        staying = [seat.colour for seat in self.people]
        return min(range(COLOURS), key=lambda colour: (colour in staying, colour in taken))

    @property
    def counts_from(self) -> float:
        """Pauses and clocks count from the start of the present wait, put off by any moments that held it."""
        return self.since + self.held

    def countdown(self, since: float, seconds: float) -> Clock:
        """Time spent with the clock off, such as playing alone, is not held against anybody."""
        return Clock(max(since, self.untimed_at) + seconds, seconds)

    def whim(self, about: str, choices: int) -> int:
        """A bot's arbitrary choice, below `choices`. It follows from the deal's luck, and not from any card."""
        return crc32(f"{self.luck} {about}".encode()) // 256 % choices

    def tell(self, events: Event | Iterable[Event]) -> None:
        self.outbox.extend([events] if isinstance(events, Event) else events)

    def moved(self) -> None:
        """The cards or the turn changed."""
        self.version += 1
        self.since, self.held = self.now, max(0, self.held_until - self.now)

    def collect_cards(self) -> None:
        self.round = self.exchange = None
        for seat in self.seats:
            seat.name, seat.next_name = seat.next_name or seat.name, ""

    def enter(self, phase: Phase) -> None:
        self.phase = phase
        for seat in self.seats:
            seat.ready = False
        self.moved()
