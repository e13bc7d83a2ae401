"""Guesses at the hidden hands: always possible, and the more often the better they explain the play so far."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from server.bots.knowledge import Knowledge
from server.bots.model import Model, Policy
from server.bots.reading import Reader
from server.table.views import View

# Swaps tried before the first guess of a walk, and between guesses.
_WARM_UP = 120
_STRIDE = 14
# A walk can get stuck on one reading of the play, so a fresh one starts after this many guesses.
WALK = 30


class Guess(NamedTuple):
    hands: list[int]
    policies: list[Policy]


def guesses(view: View, model: Model, random: Random) -> Iterator[Guess]:
    """Endless, unless no deal agrees with what was seen. A Metropolis walk that swaps cards between hidden hands."""
    known = Knowledge(view, model)
    reader = Reader(view, model, known.names)
    me = known.names.index(view.you or "")
    least = [_packed(model, counts) for counts in known.least]
    barred = [~_packed(model, [min(max(n, 0), model.width - 1) for n in counts]) for counts in known.most]
    draw, fit, columns = random.random, reader.fit, model.columns

    while (counts := known.deal(random)) is not None:
        hands = [_packed(model, hand) for hand in counts]
        hands[me] = model.hand(view.hand)
        holders = [seat for seat, hand in enumerate(counts) for _ in range(sum(hand))]
        cards = [columns[index] for hand in counts for index, n in enumerate(hand) for _ in range(n)]
        fits = [sum(fit(seat, hand)) for seat, hand in enumerate(hands)]
        for step in range(WALK):
            for _ in range(_STRIDE if step else _WARM_UP):
                i, j = int(draw() * len(cards)), int(draw() * len(cards))
                a, b = holders[i], holders[j]
                if a == b or cards[i] == cards[j]:
                    continue
                first, second = _swap(hands[a], cards[i], cards[j]), _swap(hands[b], cards[j], cards[i])
                if first & barred[a] or second & barred[b] or least[a] & ~first or least[b] & ~second:
                    continue
                fit_a, fit_b = sum(fit(a, first)), sum(fit(b, second))
                if draw() * fits[a] * fits[b] < fit_a * fit_b:
                    hands[a], hands[b], fits[a], fits[b] = first, second, fit_a, fit_b
                    cards[i], cards[j] = cards[j], cards[i]
            policies = [random.choices(reader.styles, fit(seat, hand))[0] for seat, hand in enumerate(hands)]
            policies[me] = reader.styles[0]
            guess = list(hands)
            if model.spade:
                # The walk knows only ranks, so any hidden 3 is as likely as another to be a spade.
                threes = [seat for seat, column in zip(holders, cards, strict=True) if column == columns[0]]
                for seat in random.sample(threes, min(known.unseen_spades, len(threes))):
                    guess[seat] |= (guess[seat] & model.spades) << 1 | model.spade
            if known.thrown_in is not None:
                guess[known.thrown_in] = 0
            yield Guess(guess, policies)


def _packed(model: Model, counts: list[int]) -> int:
    return sum(model.holding(index, count) for index, count in enumerate(counts))


def _swap(hand: int, leaves: int, arrives: int) -> int:
    """One card fewer in one column, and one more in another."""
    return hand & ~leaves | (hand & leaves) >> 1 & leaves | (hand & arrives) << 1 | arrives & -arrives
