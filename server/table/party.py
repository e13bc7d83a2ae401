"""The rituals' part of a table's state. It is stored, so a new field needs a default, and none is renamed."""

from typing import Literal

from msgspec import Struct, field

from server.table.views import Charge


class Offer(Struct):
    id: str
    name: str
    round: int
    until: float
    # Ids of those yet to answer, and names of those who said yes.
    waiting: list[str]
    wanted: list[str]


class Party(Struct):
    """Where each ritual stands."""

    dealt_at: float = 0.0
    face_down: list[str] = field(default_factory=list)
    power: str | None = None
    power_since: float = 0.0
    # Set while the cooldown runs.
    ordered_at: float | None = None
    orders: int = 0
    clearer: str | None = None
    dead: int = 0
    dead_since: float = 0.0
    sweep_by: float | None = None
    offer: Offer | None = None
    finisher: str | None = None
    finish_by: float = 0.0
    charge: Charge | None = None
    judge_by: float = 0.0
    deal_called: bool = False
    # Everybody's sips since the deal, added up.
    sips: int = 0
    light_offer: Literal["not yet", "open", "over"] = "not yet"
    # Who called the break that comes before the next deal.
    break_by: str | None = None

    def end_round(self) -> None:
        self.power = self.ordered_at = self.clearer = self.sweep_by = None
        self.dead, self.deal_called = 0, False
