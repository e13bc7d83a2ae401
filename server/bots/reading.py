"""Reading the other players: how well a guess at somebody's hand explains the plays that they chose.

Each player is taken to have one of two styles, and to stray from it now and then. Only their moves say which.
"""

from collections.abc import Sequence
from typing import NamedTuple

from server.bots.judgement import judge_for
from server.bots.model import Model, Policy, Top, each
from server.game import plays
from server.table.views import View

# How much less likely a move is for not being the one that the style makes.
_STRAY = 0.1
# Only a player's latest moves are read, which bounds the cost of a long round.
_MOVES_READ = 24


class _Act(NamedTuple):
    top: Top
    play: int
    # For each column that the play took from: the column, and the bits of as many cards.
    parts: tuple[tuple[int, int], ...]
    # Whether it shows a style. A square doesn't, since it may have been out of turn.
    chosen: bool
    # Squares that were open to this player and went untaken, between their move before and this one.
    missed: int


def lowest_first(model: Model) -> Policy:
    """The style of most beginners: the weakest cards that go, and a joker only when nothing else does."""
    plain = ~model.jokers

    def policy(hand: int, top: Top) -> int:
        legal = hand & top.legal & plain
        if not legal:
            return _last_resort(model, hand, top)
        legal = legal & top.squares or legal
        if top.pile.reversed:
            legal &= model.column(1 << legal.bit_length() - 1)
        lowest = legal & -legal
        return lowest if top.pile.top else 1 << (legal & model.column(lowest)).bit_length() - 1

    return policy


def _last_resort(model: Model, hand: int, top: Top) -> int:
    if helped := top.helped(hand):
        return min(helped, key=lambda play: plays.strength(top.pile, plays.rank_of(model.helped[play])))
    jokers = hand & top.legal
    return jokers & -jokers if top.pile.top else 1 << jokers.bit_length() - 1


class Reader:
    def __init__(self, view: View, model: Model, names: Sequence[str]) -> None:
        self.styles = (judge_for(model).policy, lowest_first(model))
        self._acts: list[list[_Act]] = [[] for _ in names]
        self._missed = [0] * len(names)
        self._known: list[dict[int, tuple[float, float]]] = [{} for _ in names]
        for move in view.moves:
            if move.on is None:
                continue
            seat, top, play = names.index(move.player), model.top(move.on), model.play(move.cards, move.on)
            square = bool(play) and plays.completes_square(model.rules, move.on, tuple(sorted(move.cards)))
            if not square:
                for other, name in enumerate(names):
                    if name not in move.on.locked:
                        self._missed[other] |= top.steals
            parts = tuple((model.column(part), model.column(part) & (part << 1) - 1) for part in each(play))
            self._acts[seat].append(_Act(top, play, parts, not square and not move.on.opening, self._missed[seat]))
            self._missed[seat] = 0
        self._acts = [acts[::-1][:_MOVES_READ] for acts in self._acts]

    def fit(self, seat: int, hand: int) -> tuple[float, float]:
        """For each style, how likely this player's moves were if they now hold `hand`."""
        known = self._known[seat]
        if hand not in known:
            known[hand] = self._fit(seat, hand)
        return known[hand]

    def _fit(self, seat: int, hand: int) -> tuple[float, float]:
        careful, simple = self.styles
        as_careful = as_simple = 1.0
        either = _STRAY if hand & self._missed[seat] else 1.0
        # Backwards through the round, picking each play up again.
        for top, play, parts, chosen, missed in self._acts[seat]:
            for column, laid in parts:
                hand |= (hand & column) << laid.bit_count() | laid
            if chosen and (hand & top.legal or (hand & top.helpers and top.helped(hand))):
                if careful(hand, top) != play:
                    as_careful *= _STRAY
                if simple(hand, top) != play:
                    as_simple *= _STRAY
            if hand & missed:
                either *= _STRAY
        return as_careful * either, as_simple * either
