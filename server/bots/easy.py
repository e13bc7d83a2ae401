"""A beginner: plays low, splits sets without a thought, and now and then plays whatever catches the eye."""

from random import Random

from server.bots import greedy
from server.game.cards import Cards
from server.game.plays import leaves_bad_finish
from server.table.views import View

_WHIM = 0.4


def play(view: View, random: Random) -> Cards:
    # Stranding a 2 on a whim would look broken, not weak.
    sane = [cards for cards in greedy.sparing_jokers(view) if not leaves_bad_finish(view.rules, view.hand, cards)]
    return random.choice(sane) if sane and random.random() < _WHIM else greedy.play(view)
