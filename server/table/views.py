"""What a viewer is given. `view_builder.view` is the only place that builds these from a table."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from server.game.cards import Cards, Rank
from server.game.events import Passed, Played, Skipped
from server.game.options import Value
from server.game.pile import Move, Pile, completes_square
from server.game.plays import Play
from server.game.rules import Rules
from server.game.titles import Office
from server.table.commands import Ask, Command, Give, Level
from server.table.faces import BotFace, Face
from server.table.settings import Settings

Phase = Literal["waiting", "deal", "exchange", "play", "results"]
Status = Literal["seated", "playing", "out", "next_deal", "sitting_out"]
Topic = Literal[
    "lead", "climb", "beat", "match", "skipped", "four", "sets", "two", "bait", "square", "out",
    "titles", "ask", "give", "done", "stuck", "unbeaten", "pairs", "pass", "passed", "again", "pick_up", "swap",
    "ordered",
]  # fmt: skip


# This is as many as the largest table has seats.
COLOURS = 16


class Clock(Struct, frozen=True):
    deadline: float
    seconds: float


class Action(Struct, frozen=True):
    """A command that this viewer may send now."""

    do: str
    # The values that its first argument may take, when they can be listed.
    choices: tuple[str, ...] = ()
    deadline: float | None = None


class SeatView(Struct, frozen=True, kw_only=True, cache_hash=True):
    name: str
    # The number of the colour that is theirs for as long as they sit here.
    colour: int
    face: Face | BotFace
    cards: int
    title: str | None
    office: Office | None
    status: Status
    bot: Level | None
    # A person's seat that a bot is playing.
    covered: bool
    connected: bool
    stepped_away: bool
    # Gone for good, with a hand that a bot is finishing.
    left: bool
    ready: bool
    drinks: int
    # In a match.
    points: int
    locked_out: bool
    # Once out: the place among clean finishers, or None after a bad finish.
    place: int | None
    last: Played | Passed | Skipped | None
    # They have said who will be last. Whom they named is their own until the round ends.
    predicted: bool


class TradeView(Struct, frozen=True, kw_only=True):
    winner: str
    loser: str
    count: int
    stage: Literal["asking", "giving", "done"]
    hits: tuple[Rank, ...]
    missed: tuple[Rank, ...]
    # Empty for everybody but the two who trade.
    up: Cards
    down: Cards


class Place(Struct, frozen=True):
    name: str
    title: str
    office: Office
    # Their place in the round before, from 1, if they played it.
    before: int | None = None


class Prediction(Struct, frozen=True):
    """`player` said that `last` would be last."""

    player: str
    last: str
    right: bool


class Ending(Struct, frozen=True):
    """What is left on the table when a round ends."""

    last_play: Played
    # The cards that anybody still held, by name.
    left: tuple[tuple[str, Cards], ...]
    # The new President needs one more win to make a rule.
    nearly_a_rule: bool
    predictions: tuple[Prediction, ...] = ()


class HouseRule(Struct, frozen=True, omit_defaults=True):
    """A President's rule: free text, a banned word, a rank to drink on, or an option's new value."""

    by: str
    text: str = ""
    word: str = ""
    rank: Rank | None = None
    option: str = ""
    value: Value | None = None


def options_set_by(rules: Iterable[HouseRule]) -> dict[str, Value]:
    return {rule.option: rule.value for rule in rules if rule.value is not None}


class Charge(Struct, frozen=True):
    by: str
    accused: str
    rule: HouseRule


class PartyView(Struct, frozen=True, kw_only=True, cache_hash=True):
    # Who may order drinks.
    power: str | None
    face_down: tuple[str, ...]
    clearer: str | None
    dead: int
    sweep_by: float | None
    offered_by: str | None
    # Who wants a drink, for the Beer Server's eyes.
    wanted: tuple[str, ...] = ()
    charge: Charge | None
    house_rules: tuple[HouseRule, ...]


class ClaimView(Struct, frozen=True):
    """Somebody is asking for an empty seat."""

    player: str
    seat: str
    yours: bool
    # Who can say yes, if anybody who is here can.
    judge: str | None = None


class Lesson(Struct, frozen=True):
    topic: Topic
    # What the learner is to play now.
    cards: Cards = ()
    passing: bool = False

    @property
    def is_yours(self) -> bool:
        return bool(self.cards) or self.passing


class View(Struct, frozen=True, kw_only=True):
    """A field with a default is filled in only for a seat, or by the lobby."""

    table: str
    version: int
    phase: Phase
    round: int
    settings: Settings
    # The rules from the next deal, if they are to change.
    next_rules: Rules | None
    # The rounds that were played before the match began.
    match_after: int
    host: str | None
    dealer: str | None
    seats: tuple[SeatView, ...]
    watchers: tuple[str, ...] = ()
    pile: Pile
    moves: tuple[Move, ...]
    # Those who went out on a forbidden card, first offender first.
    offenders: tuple[str, ...]
    # A President who must come first again, or fall.
    defender: str | None
    ranking: tuple[Place, ...]
    # Until a standing table starts: the ranking that it will open with.
    last_time: tuple[str, ...]
    ending: Ending | None
    # Who has the turn after this one, unless they are skipped.
    next: str | None
    clock: Clock | None
    party: PartyView
    last_round: bool
    lesson: Lesson | None = None
    paused: bool
    # It is paused because only latecomers are here.
    awaits_its_players: bool
    # Who has called a break before the next deal.
    break_by: str | None
    claim: ClaimView | None = None
    # Somebody who has found the table full. Only its host is told here.
    wants_a_seat: str | None = None
    # False while the server can't write to its disk.
    saved: bool = True
    # Another device that has given this viewer's name, and is waiting to hear whether it is theirs.
    moving_to: str | None = None

    you: str | None = None
    # They claimed their seat after its cards were dealt, so they see none until the next deal.
    awaits_deal: bool = False
    hand: Cards = ()
    turn: tuple[str, ...]
    plays: tuple[Play, ...] = ()
    can_pass: bool = False
    passing_ahead: bool = False
    trades: tuple[TradeView, ...]
    your_prediction: str | None = None
    actions: tuple[Action, ...] = ()

    @property
    def rules(self) -> Rules:
        return self.settings.rules

    @property
    def legal(self) -> tuple[Cards, ...]:
        """The cards of each of `plays`."""
        return tuple(play.cards for play in self.plays)

    @property
    def dealt_in(self) -> list[SeatView]:
        """The seats that have a hand in the round that is under way."""
        return [seat for seat in self.seats if seat.status in ("playing", "out")]

    @property
    def on_a_break(self) -> bool:
        return self.phase == "results" and self.break_by is not None

    @property
    def match_round(self) -> int:
        return self.round - self.match_after

    @property
    def your_turn(self) -> bool:
        return self.you in self.turn

    @property
    def is_passing_ahead_now(self) -> bool:
        return self.passing_ahead and self.can_pass

    def seat(self, name: str | None) -> SeatView | None:
        for seat in self.seats:
            if seat.name == name:
                return seat
        return None

    @property
    def your_seat(self) -> SeatView | None:
        return self.seat(self.you)

    @property
    def your_trade(self) -> TradeView | None:
        for trade in self.trades:
            if self.you in (trade.winner, trade.loser):
                return trade
        return None

    @property
    def square(self) -> Cards:
        """The viewer's play that completes the run on the pile, if they have one."""
        for play in self.plays if self.pile.run else ():
            if completes_square(self.rules, self.pile, play):
                return play.cards
        return ()

    @property
    def marked_square(self) -> Cards:
        """The square, if the viewer may be told of it. At a table without hints, spotting it is the game."""
        return self.square if self.settings.hints else ()

    @property
    def marked_plays(self) -> tuple[Play, ...]:
        """The legal plays that the viewer may be told of. Out of turn, the only one is the square."""
        return self.plays if self.your_turn or self.settings.hints else ()

    @property
    def has_a_choice(self) -> bool:
        return bool(self.plays or self.can_pass or self.action(Ask) or self.action(Give))

    def action(self, command: type[Command]) -> Action | None:
        verb = command.verb()
        for action in self.actions:
            if action.do == verb:
                return action
        return None

    def choices(self, command: type[Command]) -> tuple[str, ...]:
        return action.choices if (action := self.action(command)) else ()
