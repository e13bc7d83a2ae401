"""What can happen at a table, besides what happens to the cards."""

from typing import Literal

from msgspec import Struct

from server.game.events import Event
from server.game.options import Value
from server.table.faces import BotFace, Face
from server.table.settings import Settings
from server.table.views import Charge, HouseRule, Prediction

Reaction = Literal["wow", "laugh", "boo", "nice", "hurry", "cheers", "tomato", "love", "cry"]
Remark = Literal[
    "skipped_again", "skip_chain", "last_card", "passes", "cheap_pile", "monologue", "overkill", "hoarder", "duel",
    "fall", "rise", "reign", "rut", "at_last", "no_change", "defied", "unspent",
]  # fmt: skip
Feat = Literal[
    "skipped", "skipper", "thief", "squares", "sweeper", "touching", "revolutionary", "bad_finish", "big_set",
    "passes", "prophet",
]  # fmt: skip
# Only one player can have each of these.
Honour = Feat | Literal["reign", "comeback"]


class Joined(Event):
    player: str
    # True when a round is on, so they wait for the next deal.
    late: bool


class SatDown(Event):
    """For the members of a standing table who are somewhere else."""

    player: str
    table: str
    name: str


class Left(Event):
    player: str
    bot_finishes: bool


class NewHost(Event):
    player: str


class StandingIn(Event):
    player: str
    host: str


class HostBack(Event):
    player: str


class NewCode(Event):
    table: str


class Configured(Event):
    by: str
    # The new value of each setting and each option that changed. `rules` is among the settings, by its name.
    changed: dict[str, Value]
    options: dict[str, Value]
    # True when the rules and the options wait for the next deal.
    later: bool


class NewRules(Event):
    """What the table's host or a President changed holds from this deal."""

    rules: str


class Reseated(Event):
    by: str
    players: tuple[str, ...]


class Renamed(Event):
    was: str
    player: str


class FoundFull(Event):
    player: str


class HeavyRound(Event):
    """The table's host is being offered `light` cues."""

    # The mean for each player, rounded up.
    sips: int


class SittingOut(Event):
    player: str
    out: bool


class Dealt(Event):
    round: int
    dealer: str


class PlayBegan(Event):
    # None when a card opens, which is then named as `first_lead` names it.
    leader: str | None
    opened_by: str | None = None


class TimedOut(Event):
    player: str


class Said(Event):
    player: str
    text: str


class Notice(Event):
    """A word from the server itself."""

    text: str


class Reacted(Event):
    player: str
    reaction: Reaction
    # The seated player at whom it is thrown.
    at: str | None = None
    # A claimed seat keeps its last holder's name until the next deal. Then this is that name.
    seat: str | None = None


class Remarked(Event):
    """A line of commentary."""

    player: str
    kind: Remark
    other: str | None = None
    count: int = 0
    # Chooses among the ways of saying it.
    wording: int = 0


class Predicted(Event):
    """The round is over, and this is who was said to be last."""

    predictions: tuple[Prediction, ...]


class Removed(Event):
    player: str
    by: str


class PickedUp(Event):
    player: str
    early: bool


class PowerPassed(Event):
    player: str


class Swept(Event):
    player: str
    count: int
    late: bool


class Volunteered(Event):
    player: str


class Offered(Event):
    player: str


class OrderIn(Event):
    player: str
    wanted: tuple[str, ...]

    def audience(self) -> tuple[str, ...]:
        return (self.player,)


class RuleEarned(Event):
    player: str


class RuleMade(Event):
    rule: HouseRule


class CalledOut(Event):
    charge: Charge


class Judged(Event):
    # None when time ran out.
    by: str | None
    accused: str
    upheld: bool


class ThriceAsshole(Event):
    player: str


class LastRound(Event):
    by: str


class PlayingOn(Event):
    by: str


class StartedAfresh(Event):
    by: str


class Retried(Event):
    """A second try is over. The places are from 1."""

    number: int
    move: int
    before: int
    after: int
    advice: str


class MatchWon(Event):
    player: str
    points: int


class Standing(Struct, frozen=True):
    name: str
    # From 1, for each round. None for a round that they missed.
    places: tuple[int | None, ...]
    drinks: int
    points: int = 0
    colour: int = 0
    face: Face | BotFace = "cat"


class Reign(Struct, frozen=True):
    name: str
    rounds: int


class Comeback(Struct, frozen=True):
    name: str
    before: int
    after: int
    round: int


class Award(Struct, frozen=True):
    kind: Honour | Literal["crowned", "never_last", "best_finish", "good_sport"]
    name: str
    # How many rounds, places, cards, seconds or times.
    amount: int
    place: int | None = None
    round: int | None = None


class Recap(Event):
    settings: Settings
    # How many played in each round that is still kept.
    sizes: tuple[int, ...]
    standings: tuple[Standing, ...]
    winner: MatchWon | None
    reign: Reign | None
    comeback: Comeback | None
    house_rules: tuple[HouseRule, ...]
    # In the whole game.
    rounds: int
    awards: tuple[Award, ...]


class Dropped(Event):
    player: str
    on_purpose: bool


class SteppedAway(Event):
    player: str
    # Who does the host's job meanwhile, if it was this player's.
    stand_in: str | None = None


class BreakCalled(Event):
    by: str


class BreakEnded(Event):
    by: str


class Covered(Event):
    player: str


class CameBack(Event):
    player: str


class Released(Event):
    player: str


class Paused(Event):
    by: str
    paused: bool


class Claimed(Event):
    player: str
    seat: str


class SeatTaken(Event):
    player: str
    seat: str
    # They had it before it was claimed.
    back: bool


class ClaimAnswered(Event):
    # None when it lapsed.
    by: str | None
    player: str
    approved: bool
