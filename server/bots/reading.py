"""Reading the other players: how well a guess at somebody's hand explains the plays that they chose.

Each player is taken to have one of two styles, and to stray from it now and then. Only their moves say which.
"""

from collections.abc import Sequence
from typing import NamedTuple

from server.bots.judgement import judge_for
from server.bots.model import Model, Policy, Top
from server.table.views import View

# How much less likely a move is for not being the one that the style makes.
_STRAY = 0.1
# Only a player's latest moves are read, which bounds the cost of a long round.
_MOVES_READ = 24


class _Act(NamedTuple):
    top: Top
    play: int
    column: int
    # Whether it shows a style. A square doesn't, since it may have been out of turn.
    chosen: bool
    # Squares that were open to this player and went untaken, between their move before and this one.
    missed: int


def lowest_first(model: Model) -> Policy:
    """The style of most beginners: the lowest cards that go."""

    def policy(hand: int, top: Top) -> int:
        legal = hand & top.squares or hand & top.legal
        lowest = legal & -legal
        return lowest if top.pile.top else 1 << (legal & model.column(lowest)).bit_length() - 1

    return policy


class Reader:
    def __init__(self, view: View, model: Model, names: Sequence[str]) -> None:
        self.styles = (judge_for(model).policy, lowest_first(model))
        self._acts: list[list[_Act]] = [[] for _ in names]
        self._missed = [0] * len(names)
        self._known: list[dict[int, tuple[float, float]]] = [{} for _ in names]
        for move in view.moves:
            if move.on is None:
                continue
            seat, top, play = names.index(move.player), model.top(move.on), model.play(move.cards)
            square = bool(play & top.squares)
            if not square:
                self._missed = [missed | top.steals for missed in self._missed]
            column = model.column(play) if play else 0
            self._acts[seat].append(_Act(top, play, column, not square and not move.on.opening, self._missed[seat]))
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
        for top, play, column, chosen, missed in self._acts[seat]:
            if play:
                laid = column & (play << 1) - 1
                hand |= (hand & column) << laid.bit_count() | laid
            if chosen and hand & top.legal:
                if careful(hand, top) != play:
                    as_careful *= _STRAY
                if simple(hand, top) != play:
                    as_simple *= _STRAY
            if hand & missed:
                either *= _STRAY
        return as_careful * either, as_simple * either
