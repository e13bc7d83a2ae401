"""Everything that can be asked of a table.

A `Command` comes from a player. A `Chore` comes only from the lobby: arrivals, timeouts and shuffled cards.
"""

from functools import cache
from typing import Literal, dataclass_transform

from msgspec import Struct, field

from server.game.cards import Cards, Rank
from server.game.events import snake_case
from server.game.options import Value
from server.game.record import Record
from server.table.faces import Face
from server.table.settings import Settings

Level = Literal["easy", "normal", "hard", "greedy", "keeper"]
DEFAULT_LEVEL: Level = "normal"


# msgspec freezes every subclass, and the decorator tells mypy so.
@dataclass_transform(frozen_default=True)
class Command(Struct, frozen=True, tag_field="do", tag=snake_case):
    @classmethod
    @cache
    def verb(cls) -> str:
        return str(cls.__struct_config__.tag)


class AddBot(Command):
    level: Level = DEFAULT_LEVEL


class RemoveBot(Command):
    # The newest bot, unless named.
    player: str | None = None


class Start(Command):
    pass


class Ready(Command):
    pass


class DealNow(Command):
    """The next dealer is ready, and doesn't wait for the others."""


class SitOut(Command):
    pass


class SitIn(Command):
    pass


class Play(Command):
    cards: Cards
    version: int | None = None
    # Every card of the play, with each joker replaced.
    read_as: Cards = field(default=(), name="as")


class Pass(Command):
    version: int | None = None


class Hold(Command):
    """Don't pass for me: leave me the usual turn clock."""


class PassAhead(Command):
    """Pass for me, where the rules let me, until the pile clears."""

    yes: bool = True


class Ask(Command):
    rank: Rank


class Give(Command):
    cards: Cards


class End(Command):
    pass


class PlayOn(Command):
    """Take back the call for a last round."""


class StartAfresh(Command):
    """A standing table forgets its titles, its Presidents' rules and whom it has removed."""


class PickUp(Command):
    pass


class OrderDrink(Command):
    player: str


class Sweep(Command):
    pass


class Volunteer(Command):
    pass


class OfferDrinks(Command):
    pass


class AnswerOffer(Command):
    yes: bool


class FinishDrink(Command):
    yes: bool


class MakeRule(Command):
    text: str


class BanWord(Command):
    word: str


class DrinkOnRank(Command):
    rank: Rank


class ChangeOption(Command):
    option: str
    value: Value


class CallOut(Command):
    player: str
    # Counted from 1. The newest rule, unless given.
    rule: int | None = None


class Judge(Command):
    yes: bool


class Predict(Command):
    """Say who will be last."""

    player: str


class Back(Command):
    """I am here: the bot that covers for me can go."""


class StepAway(Command):
    """A bot is to play my cards until I say that I am back."""


class TakeBreak(Command):
    pass


class SeatOrder(Command):
    # Those who aren't named follow, in the order that they have.
    players: tuple[str, ...]


class MakeHost(Command):
    player: str


class GoLight(Command):
    """Answer the suggestion that the table should drink less."""

    yes: bool = True


class Pause(Command):
    pass


class Unpause(Command):
    pass


class Approve(Command):
    """Answer somebody who asks for an empty seat. The lobby handles it, since it moves a connection."""

    yes: bool


class ThatsMe(Command):
    """Say whether another device that has given my name is mine. The lobby handles this too."""

    yes: bool


class MakeRoom(Command):
    """Answer somebody who has found the table full. The lobby handles this too."""

    yes: bool = True


class Chore(Command):
    pass


class Arrive(Chore):
    id: str
    name: str
    brisk: bool = False
    face: Face | None = None


class Depart(Chore):
    id: str


class Reconfigure(Chore):
    """The lobby has looked up the rule set, cleaned the name, and checked that `id` is the host."""

    id: str
    settings: Settings


class ChangeName(Chore):
    id: str
    name: str


class ChangeFace(Chore):
    id: str
    face: Face


class Gather(Chore):
    """Settle who plays the next round."""


class Deal(Chore):
    shuffled: Cards
    # A random number, which picks the first dealer and decides the bots' whims.
    luck: int


class SettleExchange(Chore):
    pass


class BeginPlay(Chore):
    pass


class OutOfTime(Chore):
    id: str


class CoolDown(Chore):
    pass


class LateSweep(Chore):
    pass


class CloseOffer(Chore):
    pass


class DropCharge(Chore):
    pass


class SaidBannedWord(Chore):
    player: str
    rule: int


class Drop(Chore):
    id: str
    on_purpose: bool = False


class Cover(Chore):
    id: str


class Release(Chore):
    """A seat has waited long enough."""

    id: str


class ForgetLapsed(Chore):
    """This player has no more interest in a seat that was released, or claimed from them."""

    id: str


class Return(Chore):
    id: str
    brisk: bool = False


class HandOver(Chore):
    """Give the seat to the player `to`: a claimant, or somebody whom it was claimed from."""

    id: str
    to: str
    name: str
    face: Face | None = None


class HandBack(Chore):
    """A claimant gives the seat up, and it waits for `to`, who had it before."""

    id: str
    to: str
    name: str
    face: Face | None = None


class Idle(Chore):
    id: str
    is_idle: bool


class Recode(Chore):
    code: str


class SetFamily(Chore):
    family: bool


class Desert(Chore):
    # Unix time.
    at: float


class Bar(Chore):
    id: str


class Dismiss(Chore):
    """This player is no longer a member of the standing table."""

    id: str
    # If it is given, it is taken off whatever the table keeps.
    name: str = ""
    # Who takes over, if it is the host who goes.
    heir: str = ""


class RenameMember(Chore):
    """Their name has changed while they are away from the standing table."""

    id: str
    was: str
    name: str


class Adjourn(Chore):
    """Everybody has gone from a standing table."""

    # The members who have no profile, and so could never come back as themselves.
    guests: tuple[str, ...] = ()


class Rewind(Chore):
    """Play this record's moves, and go on from there. Bots take the hands that nobody has a seat for."""

    record: Record
    level: Level
