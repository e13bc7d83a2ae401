"""Everything that can be asked of a table.

A `Command` comes from a player. A `Chore` comes only from the lobby: arrivals, timeouts and shuffled cards.
"""

from functools import cache
from typing import Literal

from msgspec import Struct

from server.game.cards import Cards, Rank
from server.game.events import snake_case
from server.game.options import Value
from server.table.settings import Settings

Level = Literal["easy", "normal", "hard", "greedy", "keeper"]
DEFAULT_LEVEL: Level = "normal"


class Command(Struct, frozen=True, tag_field="do", tag=snake_case):
    @classmethod
    @cache
    def verb(cls) -> str:
        return str(cls.__struct_config__.tag)


class AddBot(Command, frozen=True):
    level: Level = DEFAULT_LEVEL


class RemoveBot(Command, frozen=True):
    # The newest bot, unless named.
    player: str | None = None


class Start(Command, frozen=True):
    pass


class Ready(Command, frozen=True):
    pass


class DealNow(Command, frozen=True):
    """The next dealer is ready, and doesn't wait for the others."""


class SitOut(Command, frozen=True):
    pass


class SitIn(Command, frozen=True):
    pass


class Play(Command, frozen=True):
    cards: Cards
    version: int | None = None


class Pass(Command, frozen=True):
    version: int | None = None


class Hold(Command, frozen=True):
    """Don't pass for me: leave me the usual turn clock."""


class Ask(Command, frozen=True):
    rank: Rank


class Give(Command, frozen=True):
    cards: Cards


class End(Command, frozen=True):
    pass


class PlayOn(Command, frozen=True):
    """Take back the call for a last round."""


class PickUp(Command, frozen=True):
    pass


class OrderDrink(Command, frozen=True):
    player: str


class Sweep(Command, frozen=True):
    pass


class Volunteer(Command, frozen=True):
    pass


class OfferDrinks(Command, frozen=True):
    pass


class AnswerOffer(Command, frozen=True):
    yes: bool


class FinishDrink(Command, frozen=True):
    yes: bool


class MakeRule(Command, frozen=True):
    text: str


class BanWord(Command, frozen=True):
    word: str


class DrinkOnRank(Command, frozen=True):
    rank: Rank


class ChangeOption(Command, frozen=True):
    option: str
    value: Value


class CallOut(Command, frozen=True):
    player: str
    # Counted from 1. The newest rule, unless given.
    rule: int | None = None


class Judge(Command, frozen=True):
    yes: bool


class Back(Command, frozen=True):
    """I am here: the bot that covers for me can go."""


class StepAway(Command, frozen=True):
    """A bot is to play my cards until I say that I am back."""


class TakeBreak(Command, frozen=True):
    pass


class SeatOrder(Command, frozen=True):
    # Those who aren't named follow, in the order that they have.
    players: tuple[str, ...]


class MakeHost(Command, frozen=True):
    player: str


class GoLight(Command, frozen=True):
    """Answer the suggestion that the table should drink less."""

    yes: bool = True


class Pause(Command, frozen=True):
    pass


class Unpause(Command, frozen=True):
    pass


class Approve(Command, frozen=True):
    """Answer somebody who asks for an empty seat. The lobby handles it, since it moves a connection."""

    yes: bool


class ThatsMe(Command, frozen=True):
    """Say whether another device that has given my name is mine. The lobby handles this too."""

    yes: bool


class MakeRoom(Command, frozen=True):
    """Answer somebody who has found the table full. The lobby handles this too."""

    yes: bool = True


class Chore(Command, frozen=True):
    pass


class Arrive(Chore, frozen=True):
    id: str
    name: str
    brisk: bool = False


class Depart(Chore, frozen=True):
    id: str


class Reconfigure(Chore, frozen=True):
    """The lobby has looked up the rule set, cleaned the name, and checked that `id` is the host."""

    id: str
    settings: Settings


class ChangeName(Chore, frozen=True):
    id: str
    name: str


class Gather(Chore, frozen=True):
    """Settle who plays the next round."""


class Deal(Chore, frozen=True):
    shuffled: Cards
    # A random number, which picks the first dealer and decides the bots' whims.
    luck: int


class SettleExchange(Chore, frozen=True):
    pass


class BeginPlay(Chore, frozen=True):
    pass


class OutOfTime(Chore, frozen=True):
    id: str


class CoolDown(Chore, frozen=True):
    pass


class LateSweep(Chore, frozen=True):
    pass


class CloseOffer(Chore, frozen=True):
    pass


class DropCharge(Chore, frozen=True):
    pass


class SaidBannedWord(Chore, frozen=True):
    player: str
    rule: int


class Drop(Chore, frozen=True):
    id: str
    on_purpose: bool = False


class Cover(Chore, frozen=True):
    id: str


class Release(Chore, frozen=True):
    """A seat has waited long enough."""

    id: str


class ForgetLapsed(Chore, frozen=True):
    """This player has no more interest in a seat that was released, or claimed from them."""

    id: str


class Return(Chore, frozen=True):
    id: str
    brisk: bool = False


class HandOver(Chore, frozen=True):
    """Give the seat to the player `to`: a claimant, or somebody whom it was claimed from."""

    id: str
    to: str
    name: str


class HandBack(Chore, frozen=True):
    """A claimant gives the seat up, and it waits for `to`, who had it before."""

    id: str
    to: str
    name: str


class Idle(Chore, frozen=True):
    id: str
    is_idle: bool


class Recode(Chore, frozen=True):
    code: str


class SetFamily(Chore, frozen=True):
    family: bool


class Desert(Chore, frozen=True):
    # Unix time.
    at: float


class Bar(Chore, frozen=True):
    id: str
