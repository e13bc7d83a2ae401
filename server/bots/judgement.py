"""How good a play looks without searching. `normal` plays by this, and so do the players in `hard`'s playouts."""

from functools import lru_cache
from typing import NamedTuple

from server.bots.model import Model, Top, each
from server.bots.weights import Weights, weights_for
from server.game import plays
from server.game.cards import JOKER, RANKS, Rank
from server.game.plays import Pile

# Outweighs everything that is a matter of degree.
_DECISIVE = 100.0
# Scores are remembered up to this many hand shapes and piles, which a one-deck game stays under.
_MEMORY = 20_000


class Shape(NamedTuple):
    """As much of a hand as it takes to judge a play from one of its sets."""

    # Ranks held, other than deuces, transparent 4s and jokers.
    sets: int
    deuces: int
    fours: int


def worth(weights: Weights, height: float, count: int) -> float:
    """What holding a set is worth. `height` runs from 0 for the weakest rank to 1 for the strongest.

    Low singles are a burden.
    """
    if count == 0:
        return 0.0
    if count == 1:
        return weights.single + weights.single_rank * height + weights.single_high * height**4
    if count == 2:
        return weights.pair + weights.pair_rank * height
    return weights.triple + weights.triple_rank * height + weights.extra * (min(count, 4) - 3)


class Judge:
    def __init__(self, model: Model, weights: Weights) -> None:
        self.model, self.weights = model, weights
        self._deuces = model.ranks(plays.is_deuce)
        self._fours = model.ranks(plays.is_transparent)
        self._bad = model.ranks(plays.is_bad_finish)
        self._plain = sum(model.columns) & ~self._deuces & ~self._fours & ~model.jokers
        # How many of these a hand holds changes the score of its other plays.
        self._special = self._deuces | self._fours | self._bad | model.jokers | model.spades
        self._heights = {pile.reversed: self._heights_on(pile) for pile in (Pile(), Pile(reversed=True))}
        self._low = model.ranks(lambda _, rank: self._heights[False][rank] < 0.5) & self._plain
        self._revolts = model.mask(lambda play: plays.is_revolution(model.rules, play))
        if self._revolts:
            self._revolts |= model.jokers
        self._best: dict[tuple[Top, int, int, int], dict[int, tuple[float, int]]] = {}

    def _heights_on(self, pile: Pile) -> dict[Rank, float]:
        ranked = [plays.strength(pile, rank) for rank in RANKS if not plays.is_deuce(self.model.rules, rank)]
        low, high = min(ranked), max(ranked)
        return {rank: (plays.strength(pile, rank) - low) / (high - low) for rank in self.model.kinds}

    def shape(self, hand: int) -> Shape:
        sets = hand & ~(hand >> 1) & self._plain
        return Shape(sets.bit_count(), (hand & self._deuces).bit_count(), (hand & self._fours).bit_count())

    def _lean(self, hand: int) -> int:
        """How many more low cards than high ones, in the usual order."""
        return 2 * (hand & self._low).bit_count() - (hand & self._plain).bit_count()

    def policy(self, hand: int, top: Top) -> int:
        """The play with the best score. The best play from each set is remembered, which makes playouts fast."""
        sets = hand & ~(hand >> 1)
        lean = self._lean(hand) if hand & self._revolts else 0
        key = (top, (sets & self._plain).bit_count(), hand & self._special, lean)
        known = self._best.get(key)
        if known is None:
            if len(self._best) > _MEMORY:
                self._best.clear()
            known = self._best[key] = {}
        best, choice = self.weights.passing, 0
        if hand & top.forced or (hand & top.helpers and top.forces_helped(hand)):
            best = -1e9
        elif top.locks:
            best += self.weights.locked_out
        while sets:
            held = sets & -sets
            sets ^= held
            score, play = known.get(held) or known.setdefault(held, self._best_of(hand, top, held))
            if score > best:
                best, choice = score, play
        return choice

    def _best_of(self, hand: int, top: Top, held: int) -> tuple[float, int]:
        column = self.model.column(held)
        legal = [*each(hand & top.legal & column)]
        if hand & top.helpers:
            legal += [play for play in top.helped(hand) if play & -play & column]
        return max(((self.score(hand, top, play), play) for play in legal), default=(-1e9, 0))

    def score(self, hand: int, top: Top, play: int) -> float:
        model, weights, outcome = self.model, self.weights, self.model.outcome(top, play)
        sets, deuces, fours = self.shape(hand)
        cards = model.cards.get(play) or model.helped[play]
        held, size, spent = (hand & outcome.column).bit_count(), outcome.size, cards.count(JOKER)
        height = self._heights[top.pile.reversed][cards[0].rank]
        leading = not top.pile.top
        if play & self._fours:
            score = weights.four + weights.four_late * fours / max(sets, 1) + weights.four_led * leading
            fours -= size
        elif play & self._deuces:
            score = weights.deuce * size + weights.deuce_late * deuces / max(sets, 1) + weights.deuce_led * leading
            deuces -= size
        elif outcome.column == model.jokers:
            score = weights.joker_alone + weights.joker_led * leading
        else:
            score = worth(weights, height, held - size) - worth(weights, height, held)
            sets -= size == held
            # Having to match costs the next player their turn more often than not.
            hinders = outcome.skips or outcome.pile.must_match
            score += weights.split * (size < held) + weights.skip * hinders
            if leading:
                score += weights.led_rank * height + weights.led_size * min(size, 3)
            score += self._hold(height, len(cards), outcome.clears) * (
                weights.lead + weights.lead_late / max(sets - deuces, 1)
            )
            score += weights.eight * (outcome.effect == "eight")
        score += spent * (weights.joker + weights.joker_late / max(sets, 1))

        rest = model.less(hand, play) & ~model.spades
        if outcome.pile.reversed != top.pile.reversed:
            score += weights.revolution * self._lean(rest) * (-1 if top.pile.reversed else 1)
        if not rest:
            # A joker kept back would have been a clean way out.
            return score + (-_DECISIVE if outcome.bad_finish and spent else 2 * _DECISIVE)
        if not rest & ~self._bad:
            return score - _DECISIVE
        # Keeping the lead with one set left is a sure way out.
        return score + _DECISIVE * (outcome.clears and sets <= 1 and not fours)

    def _hold(self, height: float, size: int, clears: bool) -> float:
        """Roughly the chance that a play wins the next lead."""
        if clears:
            return 1.0
        if size == 1:
            return self.weights.hold_single * height**2
        if size == 2:
            return self.weights.hold_pair + self.weights.hold_pair_rank * height
        return self.weights.hold_triple


@lru_cache(maxsize=8)
def judge_for(model: Model) -> Judge:
    return Judge(model, weights_for(model.rules))
