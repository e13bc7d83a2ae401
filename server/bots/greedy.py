"""The fixed baseline. Other bots are measured against it, so it must never get better."""

from server.game.cards import Cards
from server.game.plays import completes_square, rank_of
from server.table.views import View


def play(view: View) -> Cards:
    """The cards to play, or none to pass."""
    if not view.legal:
        return ()
    for cards in view.legal:
        if completes_square(view.rules, view.pile, cards):
            return cards
    lowest = [cards for cards in view.legal if rank_of(cards) == rank_of(view.legal[0])]
    return lowest[0] if view.pile.top else lowest[-1]
