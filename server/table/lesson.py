"""The tutorial: a first round with set hands and set moves, and then an exchange as President."""

from collections.abc import Iterator
from typing import NamedTuple

from server.game.cards import DECK, Cards, parse_cards
from server.game.refusal import Refused
from server.table.commands import Play
from server.table.state import Due, Table
from server.table.views import Lesson, Topic

# Makes the last seat the dealer, so that the learner leads.
LUCK = 3
_SECONDS_A_MOVE = 2.2
_HANDS = (
    "3h 9c Qh 4s 2h 7c 7h 7s Kc",
    "5d Td 3c 3d 7d 8c 9d Jd As",
    "6c Jc Kd 5c 5h 8h Th Qc Ad",
    "8d Qd Ac 6d 6h 9h Tc Js Kh",
)


class Step(NamedTuple):
    seat: int
    cards: str
    topic: Topic


_SCRIPT = (
    Step(0, "3h", "lead"), Step(1, "5d", "climb"), Step(2, "6c", "climb"), Step(3, "8d", "climb"),
    Step(0, "9c", "beat"), Step(1, "Td", "climb"), Step(2, "Jc", "climb"), Step(3, "Qd", "climb"),
    Step(0, "Qh", "match"), Step(2, "Kd", "skipped"), Step(3, "Ac", "skipped"),
    Step(0, "4s", "four"), Step(1, "3c 3d", "sets"), Step(2, "5c 5h", "sets"), Step(3, "6d 6h", "sets"),
    Step(0, "2h", "two"),
    Step(0, "7c", "bait"), Step(1, "7d", "bait"),
    Step(0, "7h 7s", "square"),
    Step(0, "Kc", "out"),
)  # fmt: skip


def stacked_pack(table: Table) -> Cards | None:
    """The cards in the order to deal them, for as long as the lesson lasts."""
    if not table.settings.tutorial or table.round_number > 1:
        return None
    if table.round_number == 0:
        return tuple(card for lap in zip(*map(parse_cards, _HANDS), strict=True) for card in lap)
    return tuple(DECK[index * 23 % len(DECK)] for index in range(len(DECK)))


def next_step(table: Table) -> Step | None:
    if not table.settings.tutorial or table.round_number != 1 or table.round is None:
        return None
    done = len(table.round.moves)
    return _SCRIPT[done] if done < len(_SCRIPT) else None


def check(table: Table, player: str, cards: Cards) -> None:
    """The set hands only work with the set moves."""
    if step := next_step(table):
        wanted = parse_cards(step.cards)
        if table.players[step.seat].name != player:
            raise Refused("Watch the others for a moment", "illegal_move")
        if [card.rank for card in cards] != [card.rank for card in wanted]:
            raise Refused(f"For this lesson, play {' '.join(card.rank.face for card in wanted)}", "illegal_move")


def allowed(table: Table, legal: tuple[Cards, ...]) -> tuple[Cards, ...]:
    step = next_step(table)
    return tuple(play for play in legal if play == parse_cards(step.cards)) if step else legal


def dues(table: Table, step: Step) -> Iterator[Due]:
    if (seat := table.players[step.seat]).bot_plays:
        yield Due(table.counts_from + _SECONDS_A_MOVE, Play(parse_cards(step.cards)), seat)


def view(table: Table) -> Lesson | None:
    if not table.settings.tutorial or table.phase == "waiting":
        return None
    if step := next_step(table):
        return Lesson(step.topic, () if step.seat else parse_cards(step.cards))
    if table.round_number == 1:
        return Lesson("titles")
    if table.round_number > 2 or table.exchange is None or table.phase == "results":
        return None
    trade = table.exchange.trades[0] if table.exchange.trades else None
    return Lesson("done" if not trade or trade.done else "ask" if trade.asking else "give")
