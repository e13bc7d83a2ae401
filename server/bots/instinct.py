"""How good a move looks from the hand alone. It is quick enough for the players in `hard`'s playouts."""

from functools import lru_cache
from operator import mul

from server.bots.features import Observer, Shape, traits
from server.bots.model import Model, Top
from server.bots.weights import Weights, fitted, weights_for
from server.game import plays
from server.game.cards import JOKER

# A certain win or loss is scored this highly, so that no weight can outdo it.
DECISIVE = 1000.0
# Each cache is emptied when it reaches this size.
_MEMORY = 20_000


class Instinct:
    def __init__(self, model: Model, weights: Weights) -> None:
        self.model, self.observer = model, Observer(model)
        self._weights = weights
        self._bad = model.ranks(plays.is_bad_finish)
        self._columns = {play: model.column(play & -play) for play in (*model.cards, *model.helped)} | {0: 0}
        self._terms: dict[tuple[Top, int, int], list[float]] = {}
        self._chosen: dict[tuple[int, Top], int] = {}

    def policy(self, hand: int, top: Top) -> int:
        """The move with the best score. A search meets the same hands again and again, so choices are remembered."""
        choice = self._chosen.get((hand, top))
        if choice is None:
            if len(self._chosen) > _MEMORY:
                self._chosen.clear()
            moves = self.moves(hand, top)
            if len(moves) > 1:
                scores = self.scores(hand, top, moves)
                choice = moves[scores.index(max(scores))]
            else:
                choice = moves[0]
            self._chosen[hand, top] = choice
        return choice

    @staticmethod
    def moves(hand: int, top: Top) -> list[int]:
        legal = top.plays(hand)
        return legal if top.forces(hand) else [*legal, 0]

    def scores(self, hand: int, top: Top, moves: list[int]) -> list[float]:
        shape, scores = self.observer.shape(hand, top), []
        # Only a hand of one or two sets can be won or lost by a single move.
        ending = shape.lateness >= 0.5
        for move in moves:
            key = (top, self.held(hand, move), move)
            score = sum(map(mul, self._terms.get(key) or self._weigh(*key), shape))
            scores.append(score + DECISIVE * self.certainty(hand, top, move) if ending else score)
        return scores

    def held(self, hand: int, move: int) -> int:
        """How many cards of the move's rank the hand has."""
        return (hand & self._columns[move]).bit_count()

    def _weigh(self, top: Top, held: int, move: int) -> list[float]:
        """What the move scores for each number in a hand's shape."""
        if len(self._terms) > _MEMORY:
            self._terms.clear()
        terms = [0.0] * len(Shape._fields)
        for feature, amount in self.observer.features(top, held, move).items():
            if amount and (weights := self._weights.get(feature)):
                terms = [term + amount * weight for term, weight in zip(terms, weights, strict=True)]
        self._terms[top, held, move] = terms
        return terms

    def certainty(self, hand: int, top: Top, move: int) -> int:
        """2 for going out, 1 for a sure way out, -1 for throwing the round away, and otherwise 0."""
        if not move:
            return 0
        model, outcome = self.model, self.model.outcome(top, move)
        rest = model.less(hand, move) & ~model.spades
        if not rest:
            # A joker kept back would have been a clean way out.
            return -1 if outcome.bad_finish and JOKER in model.cards_of(move) else 2
        if not rest & ~self._bad:
            return -1
        # Keeping the lead with one set left is a sure way out.
        return outcome.clears and self.observer.sets(rest).bit_count() <= 1 and not rest & self.observer.fours


@lru_cache(maxsize=8)
def instinct_for(model: Model, seats: int) -> Instinct:
    return Instinct(model, weights_for(traits(model, seats), fitted().instinct))
