"""The fixed baseline. Other bots are measured against it, so it must never get better."""

from server.game.cards import JOKER, Cards
from server.game.plays import completes_square, rank_of
from server.table.views import View


def play(view: View) -> Cards:
    """The cards to play, or none to pass."""
    if not view.legal:
        return ()
    legal = sparing_jokers(view)
    for cards in legal:
        if completes_square(view.rules, view.pile, cards):
            return cards
    weakest = [cards for cards in legal if rank_of(cards) == rank_of(legal[0])]
    return weakest[0] if view.pile.top else weakest[-1]


def sparing_jokers(view: View) -> tuple[Cards, ...]:
    """The legal plays, weakest first, with jokers only if nothing else goes."""
    return tuple(cards for cards in view.legal if JOKER not in cards) or view.legal
