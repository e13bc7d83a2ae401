"""The searcher: guesses the hidden hands, plays each choice out on them, and takes the one that finishes best."""

from collections.abc import Sequence
from itertools import islice
from random import Random

from server.bots import normal
from server.bots.guessing import guesses
from server.bots.instinct import instinct_for
from server.bots.model import dealt_in, model_of
from server.bots.playout import face_up, play_out
from server.game.cards import Cards
from server.table.views import View

# The budget for a move at a table of four. It is a count, not a time, so that a seed repeats on any machine.
PLAYOUTS = 2500
_MOST_CHOICES = 10
# Guessing costs more than playing out, so a narrow choice doesn't spend the whole budget.
_MOST_GUESSES = 0.25
# A bonus for first place. Without it, the places score from 0 for last to 1 for first.
_PRESIDENCY = 3.0


def play(view: View, random: Random, playouts: int | None = None) -> Cards:
    """The cards to play in turn, or none to pass."""
    return search(view, random, playouts or PLAYOUTS, prizes(len(dealt_in(view))))


def search(view: View, random: Random, playouts: int, prize: Sequence[float]) -> Cards:
    """The move that wins most, where `prize` says what each place is worth."""
    choices = _choices(view)
    if len(choices) == 1:
        return choices[0]
    model = model_of(view)
    start, budget = face_up(view, model), playouts / playout_cost(view)
    stages = (len(choices) - 1).bit_length()
    stream = guesses(view, model, random)
    totals = dict.fromkeys(choices, 0.0)
    # Each stage drops the worse half. Every choice meets the same deals, so luck cancels out of the comparison.
    while len(choices) > 1:
        deals = int(budget / stages * min(1 / len(choices), _MOST_GUESSES)) or 1
        plays = [(cards, model.play(cards, view.pile)) for cards in choices]
        for hands, policies in islice(stream, deals):
            for cards, first in plays:
                totals[cards] += prize[play_out(model, start, hands, policies, first, start.turn)]
        # The sort is stable, so `normal` decides ties, and everything when no deal could be guessed.
        choices = sorted(choices, key=lambda cards: -totals[cards])[: (len(choices) + 1) // 2]
    return choices[0]


def playout_cost(view: View) -> float:
    """How long a playout takes here, where 1 is four seats and one deck."""
    seats = dealt_in(view)
    return max(len(seats) / 4, sum(seat.cards for seat in seats) / 52, 1)


def prizes(seats: int) -> list[float]:
    """What each place is worth, first place first."""
    return [1 - place / (seats - 1) + _PRESIDENCY * (place == 0) for place in range(seats)]


def _choices(view: View) -> list[Cards]:
    """The moves worth a search, with `normal`'s first."""
    model, usual = model_of(view), normal.play(view)
    instinct, moves = instinct_for(model, len(dealt_in(view))), [model.play(cards, view.pile) for cards in view.legal]
    scores = dict(zip(view.legal, instinct.scores(model.hand(view.hand), model.top(view.pile), moves), strict=True))
    others = sorted(view.legal, key=lambda cards: -scores[cards])
    passing: list[Cards] = [()] if view.can_pass else []
    return list(dict.fromkeys([usual, *passing, *others]))[:_MOST_CHOICES]
