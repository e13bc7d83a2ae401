"""The rules as bit masks, for speed. Every table here is filled in by asking `server.game.plays`.

Suits never rank, so a hand is an integer with one column of bits for each rank, filled from the bottom: three 7s
set the lowest three bits of the 7s' column. A play is the one bit for its rank and size, and a pass is 0. So
`hand & top.legal` is every legal play, and `hand & ~(hand >> 1)` is every whole set.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from server.game import deal, plays
from server.game.cards import RANKS, Card, Cards, Rank
from server.game.plays import Pile
from server.game.rules import Rules
from server.table.views import SeatView, View


class Outcome(NamedTuple):
    """What one play does to one pile."""

    top: "Top"
    column: int
    size: int
    clears: bool
    transparent: bool
    skips: bool
    bad_finish: bool


class Top:
    """All that matters of a pile but its owner. The masks are sets of plays."""

    __slots__ = ("forced", "legal", "outcomes", "pile", "squares", "steals")

    def __init__(self, model: "Model", pile: Pile) -> None:
        rules = model.rules
        self.pile = pile
        self.legal = model.mask(lambda play: not plays.objection(rules, pile, play, in_turn=True))
        # Whoever holds one of these may not pass. Holding more of the rank can't excuse them.
        self.forced = 0
        for column in model.columns:
            for play in each(column & self.legal):
                if plays.objection_to_passing(rules, pile, model.cards[play]):
                    self.forced |= column & -play
                    break
        self.squares = model.mask(lambda play: plays.completes_square(rules, pile, play))
        # Legal out of turn.
        self.steals = model.mask(lambda play: not plays.objection(rules, pile, play, in_turn=False))
        self.outcomes: dict[int, Outcome] = {}


# Takes a hand that has a legal play, and returns a play or a pass.
Policy = Callable[[int, Top], int]


class Model:
    def __init__(self, rules: Rules, copies: int) -> None:
        """`copies` is the most cards that there can be of one rank."""
        self.rules = rules
        # A spare bit keeps a full column from touching the next.
        self.width = copies + 1
        self.columns = [((1 << copies) - 1) << self.width * index for index in range(len(RANKS))]
        self.cards: dict[int, Cards] = {}
        for rank in RANKS:
            for size in range(1, copies + 1):
                cards = (Card.of(rank, 0),) * size
                self.cards[self.play(cards)] = cards
        self._tops: dict[Pile, Top] = {}
        self.empty = self.top(Pile())

    def play(self, cards: Cards) -> int:
        return 1 << self.width * (cards[0].rank - RANKS[0]) + len(cards) - 1 if cards else 0

    def hand(self, cards: Cards) -> int:
        return sum(self.holding(rank - RANKS[0], n) for rank, n in Counter(card.rank for card in cards).items())

    def holding(self, index: int, count: int) -> int:
        """The hand of `count` cards of `RANKS[index]`."""
        return ((1 << count) - 1) << self.width * index

    def mask(self, wanted: Callable[[Cards], bool]) -> int:
        return sum(play for play, cards in self.cards.items() if wanted(cards))

    def ranks(self, wanted: Callable[[Rules, Rank], bool]) -> int:
        return self.mask(lambda cards: wanted(self.rules, cards[0].rank))

    def column(self, play: int) -> int:
        return self.columns[(play.bit_length() - 1) // self.width]

    def top(self, pile: Pile) -> Top:
        plain = Pile(top=self.cards[self.play(pile.top)], run=min(pile.run, plays.SQUARE)) if pile.top else Pile()
        if plain not in self._tops:
            self._tops[plain] = Top(self, plain)
        return self._tops[plain]

    def outcome(self, top: Top, play: int) -> Outcome:
        if play not in top.outcomes:
            rules, pile, cards = self.rules, top.pile, self.cards[play]
            rank = plays.rank_of(cards)
            transparent = plays.is_transparent(rules, rank)
            clears = not transparent and (plays.makes_four(rules, pile, cards) or plays.is_deuce(rules, rank))
            after = pile if transparent else Pile() if clears else Pile(top=cards, run=plays.run_after(pile, cards))
            skips = not transparent and not clears and plays.is_match(pile, cards)
            bad = plays.is_bad_finish(rules, rank)
            top.outcomes[play] = Outcome(
                self.top(after), self.column(play), len(cards), clears, transparent, skips, bad
            )
        return top.outcomes[play]


def each(mask: int) -> Iterator[int]:
    """The plays in a mask, lowest first."""
    while mask:
        yield mask & -mask
        mask &= mask - 1


def dealt_in(view: View) -> list[SeatView]:
    return [seat for seat in view.seats if seat.status in ("playing", "out")]


def seen(view: View) -> Counter[Rank]:
    return Counter(card.rank for cards in (view.hand, *(move.cards for move in view.moves)) for card in cards)


def copies(view: View) -> int:
    """How many cards of each rank a whole pack has at this table."""
    return len(deal.pack(view.rules, len(dealt_in(view)))) // len(RANKS)


def model_of(view: View) -> Model:
    # Hands that were set up, and not dealt, may hold more of a rank than the pack does.
    return model_for(view.rules, max(copies(view), len(view.pile.top), *seen(view).values()))


# Bounded, because every table may have rules of its own.
model_for = lru_cache(maxsize=8)(Model)
