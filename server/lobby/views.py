"""What somebody who is not at a table is given."""

from msgspec import Struct

from server.table.views import Phase


class Listing(Struct, frozen=True, kw_only=True):
    code: str
    name: str
    rules: str
    phase: Phase
    round: int
    people: tuple[str, ...]
    bots: int
    seats: int

    @property
    def full(self) -> bool:
        return len(self.people) >= self.seats

    @property
    def state(self) -> str:
        return "waiting" if self.phase == "waiting" else f"round {self.round}"


class LobbyView(Struct, frozen=True, kw_only=True):
    you: str
    # False until they have confirmed the suggested name.
    named: bool
    read_only: bool
    family: bool
    tables: tuple[Listing, ...]
