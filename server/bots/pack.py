"""A pack as numbers. Cards that the rules can't tell apart are of one *kind*, and a hand is a count of each kind.

The network sees ranks as 14 *columns*. The strongest natural rank is in the last but one, and jokers in the last.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations, product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from server.game import deal, plays
from server.game.cards import JOKER, JOKER_RANK, THREE_OF_SPADES, Card, Cards
from server.game.plays import SHORTEST_SEQUENCE, Play
from server.game.rules import Rules

Array = NDArray[Any]

COLUMNS = 14
JOKERS = COLUMNS - 1
# Longer ones in one suit are so rare that a playout can do without them, and they would be most of its plays.
_LONGEST_IN_A_SUIT = 6
# Hands of more cards than this are mostly large sets, which makes another game of it.
_DEEP = 18


class Pack:
    def __init__(self, rules: Rules, seats: int) -> None:
        self.rules, self.seats = rules, seats
        cards = rules.in_order(deal.pack(rules, seats))
        self.kinds = list(dict.fromkeys(map(self._stand_in, cards)))
        self._index = {card: self.kinds.index(self._stand_in(card)) for card in cards}
        self.copies = self.counts(cards)
        self.is_deep = len(cards) > _DEEP * seats
        first = JOKERS - len(rules.ladder)
        self.column = {rank: at for at, rank in enumerate(rules.ladder, first)} | {JOKER_RANK: JOKERS}
        self.columns = np.array([self.column[card.rank] for card in self.kinds])
        # Counts of kinds times this are counts of columns.
        self.to_columns = np.eye(COLUMNS, dtype=np.int8)[self.columns]
        # The columns in a revolution's order. A 2 that clears is as good as ever.
        turning = [self.column[rank] for rank in rules.ladder if not plays.is_deuce(rules, rank)]
        self.turned = np.arange(COLUMNS)
        self.turned[turning] = turning[::-1]

    def _stand_in(self, card: Card) -> Card:
        is_special = self.rules.suits_count or (self.rules.three_of_spades and card == THREE_OF_SPADES)
        return card if is_special else Card.of(card.rank, 0)

    def kind(self, card: Card) -> int:
        return self._index[card]

    def counts(self, cards: Iterable[Card]) -> Array:
        return np.bincount([self._index[card] for card in cards], minlength=len(self.kinds)).astype(np.int8)

    def every_play(self) -> list[Play]:
        """The engine says what each of these handfuls can be played as."""
        handfuls = dict.fromkeys((*self._sets(), *self._sequences()))
        return [play for cards in handfuls for play in plays.readings(self.rules, cards)]

    def _sets(self) -> Iterator[Cards]:
        wild = self.rules.joker_count
        yield from ((JOKER,) * count for count in range(1, wild + 1))
        for rank in self.rules.ladder:
            kinds = [card for card in self.kinds if card.rank == rank]
            for counts in product(*(range(self.copies[self._index[card]] + 1) for card in kinds)):
                if naturals := tuple(Counter(dict(zip(kinds, counts, strict=True))).elements()):
                    yield from (naturals + (JOKER,) * count for count in range(wild + 1))

    def _sequences(self) -> Iterator[Cards]:
        rules, is_suited = self.rules, self.rules.sequences == "suited"
        for ranks, suit in product(plays.stretches(rules), range(4) if is_suited else [None]):
            cards = [[card for card in self.kinds if card.rank == rank and suit in (None, card.suit)] for rank in ranks]
            for start, end in combinations(range(len(ranks) + 1), 2):
                if SHORTEST_SEQUENCE <= end - start <= (_LONGEST_IN_A_SUIT if is_suited else len(ranks)):
                    for wild in range(rules.joker_count + 1):
                        for held in combinations(cards[start:end], end - start - wild):
                            yield from (naturals + (JOKER,) * wild for naturals in product(*held))


# Bounded, because every table may have rules of its own.
pack_for = lru_cache(maxsize=64)(Pack)
