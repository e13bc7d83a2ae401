"""How good a play looks without searching. `normal` plays by this, and so do the players in `hard`'s playouts."""

from functools import lru_cache
from typing import NamedTuple

from server.bots.model import Model, Top, each
from server.bots.weights import Weights, weights_for
from server.game import plays
from server.game.cards import RANKS

# Outweighs everything that is a matter of degree.
_DECISIVE = 100.0
# Scores are remembered up to this many hand shapes and piles, which a one-deck game stays under.
_MEMORY = 20_000


class Shape(NamedTuple):
    """As much of a hand as it takes to judge a play from one of its sets."""

    # Ranks held, other than deuces and transparent 4s.
    sets: int
    deuces: int
    fours: int


def worth(weights: Weights, height: float, count: int) -> float:
    """What holding a set is worth. `height` runs from 0 for 3s to 1 for Aces. Low singles are a burden."""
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
        self._plain = sum(model.columns) & ~self._deuces & ~self._fours
        self._best: dict[tuple[Top, int, int, int], dict[int, tuple[float, int]]] = {}

    def shape(self, hand: int) -> Shape:
        sets = hand & ~(hand >> 1) & self._plain
        return Shape(sets.bit_count(), (hand & self._deuces).bit_count(), (hand & self._fours).bit_count())

    def policy(self, hand: int, top: Top) -> int:
        """The play with the best score. The best play from each set is remembered, which makes playouts fast."""
        sets = hand & ~(hand >> 1)
        key = (top, (sets & self._plain).bit_count(), hand & self._deuces, hand & self._fours)
        known = self._best.get(key)
        if known is None:
            if len(self._best) > _MEMORY:
                self._best.clear()
            known = self._best[key] = {}
        best, choice = (-1e9 if hand & top.forced else self.weights.passing), 0
        while sets:
            held = sets & -sets
            sets ^= held
            score, play = known.get(held) or known.setdefault(held, self._best_of(hand, top, held))
            if score > best:
                best, choice = score, play
        return choice

    def _best_of(self, hand: int, top: Top, held: int) -> tuple[float, int]:
        legal = hand & top.legal & self.model.column(held)
        return max(((self.score(hand, top, play), play) for play in each(legal)), default=(-1e9, 0))

    def score(self, hand: int, top: Top, play: int) -> float:
        weights, outcome = self.weights, self.model.outcome(top, play)
        sets, deuces, fours = self.shape(hand)
        held, size = (hand & outcome.column).bit_count(), outcome.size
        height = (self.model.cards[play][0].rank - RANKS[0]) / (len(RANKS) - 2)
        leading = not top.pile.top
        if play & self._fours:
            score = weights.four + weights.four_late * fours / max(sets, 1) + weights.four_led * leading
            fours -= size
        elif play & self._deuces:
            score = weights.deuce * size + weights.deuce_late * deuces / max(sets, 1) + weights.deuce_led * leading
            deuces -= size
        else:
            score = worth(weights, height, held - size) - worth(weights, height, held)
            sets -= size == held
            score += weights.split * (size < held) + weights.skip * outcome.skips
            if leading:
                score += weights.led_rank * height + weights.led_size * min(size, 3)
            score += self._hold(height, size, outcome.clears) * (
                weights.lead + weights.lead_late / max(sets - deuces, 1)
            )
        if not sets + deuces + fours:
            return score + 2 * _DECISIVE
        stranded = fours or deuces if self.model.rules.bad_finish else 0
        if not sets and stranded:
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
