"""What the lobby itself shows people."""

from msgspec import Struct

from server.game.events import Event
from server.table.views import Phase


class Listing(Struct, frozen=True, kw_only=True):
    code: str
    name: str
    rules: str
    phase: Phase
    round: int
    paused: bool
    people: tuple[str, ...]
    # Guests who have lost their connection, and might ask for their seat back.
    empty: tuple[str, ...]
    bots: int
    seats: int

    @property
    def full(self) -> bool:
        return len(self.people) >= self.seats

    @property
    def state(self) -> str:
        return "paused" if self.paused else "waiting" if self.phase == "waiting" else f"round {self.round}"


class HeldSeat(Struct, frozen=True):
    table: str
    in_use: bool


class LobbyView(Struct, frozen=True, kw_only=True):
    you: str
    # False until they have confirmed the suggested name.
    named: bool
    read_only: bool
    family: bool
    saved: bool
    # A seat of theirs that this connection is not in.
    seat: HeldSeat | None
    tables: tuple[Listing, ...]


class Token(Event, frozen=True):
    token: str


class Connected(Struct, frozen=True):
    name: str
    address: str
    key: str | None
    table: str | None
    seated: bool


class Roll(Event, frozen=True):
    """For admins."""

    connected: tuple[Connected, ...]
    tables: tuple[str, ...]
    banned: tuple[str, ...]
