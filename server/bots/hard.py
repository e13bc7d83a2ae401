"""The searcher: guesses the hidden hands, plays each choice out on them, and takes the one that finishes best."""

from itertools import islice
from random import Random

from server.bots import normal
from server.bots.judgement import judge_for
from server.bots.model import Model, dealt_in, model_of
from server.bots.playout import Position, play_out
from server.bots.sampling import guesses
from server.game.cards import Cards
from server.table.views import View

# For a move at a table of four. A count and not a time, so that a seed repeats on any machine.
PLAYOUTS = 2500
_MOST_CHOICES = 10
# Guessing costs more than playing out, so a narrow choice doesn't spend the whole budget.
_MOST_GUESSES = 0.25
# What first place is worth beyond being one place better than second, where last to first is 1.
_PRESIDENCY = 3.0


def play(view: View, random: Random, playouts: int | None = None) -> Cards:
    """The cards to play in turn, or none to pass."""
    choices = _choices(view)
    if len(choices) == 1:
        return choices[0]
    model, seats = model_of(view), dealt_in(view)
    start, last = position(view, model), len(seats) - 1
    prizes = [1 - place / last + _PRESIDENCY * (place == 0) for place in range(len(seats))]

    # A playout's length grows with the seats and the cards, so there are fewer at a big table.
    budget = (playouts or PLAYOUTS) / max(len(seats) / 4, sum(seat.cards for seat in seats) / 52, 1)
    stages = (len(choices) - 1).bit_length()
    stream = guesses(view, model, random)
    totals = dict.fromkeys(choices, 0.0)
    # Successive halving. Every choice meets the same deals, so luck cancels out of the comparison.
    while len(choices) > 1:
        deals = int(budget / stages * min(1 / len(choices), _MOST_GUESSES)) or 1
        plays = [(cards, model.play(cards, view.pile)) for cards in choices]
        for hands, policies in islice(stream, deals):
            for cards, first in plays:
                totals[cards] += prizes[play_out(model, start, hands, policies, first, start.turn)]
        # The sort is stable, so `normal` decides ties, and everything when no deal could be guessed.
        choices = sorted(choices, key=lambda cards: -totals[cards])[: (len(choices) + 1) // 2]
    return choices[0]


def position(view: View, model: Model) -> Position:
    """Where the round stands, with the viewer in turn."""
    seats = dealt_in(view)
    number = {seat.name: index for index, seat in enumerate(seats)}
    defender = next((seat.name for seat in seats if seat.name == view.defender and seat.place != 1), None)
    out = [seat.name for seat in seats if not seat.cards and seat.name != defender]
    offenders = sum(name in view.offenders for name in out)
    return Position(
        top=model.top(view.pile),
        owner=number.get(view.pile.owner or ""),
        turn=number[view.you or ""],
        finishers=len(out) - offenders,
        offenders=offenders,
        locked=sum(1 << number[name] for name in view.pile.locked),
        defender=number.get(defender or ""),
    )


def _choices(view: View) -> list[Cards]:
    """The moves worth a search, with `normal`'s first."""
    model, usual = model_of(view), normal.play(view)
    judge, hand, top = judge_for(model), model.hand(view.hand), model.top(view.pile)
    others = sorted(view.legal, key=lambda cards: -judge.score(hand, top, model.play(cards, view.pile)))
    passing: list[Cards] = [()] if view.can_pass else []
    return list(dict.fromkeys([usual, *passing, *others]))[:_MOST_CHOICES]
