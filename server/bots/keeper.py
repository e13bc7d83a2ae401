"""The second fixed baseline, which never splits a set if it can help it. It must never get better."""

from server.bots.greedy import sparing_jokers
from server.game.cards import Cards, by_rank
from server.game.plays import completes_square, rank_of
from server.table.views import View


def play(view: View) -> Cards:
    """The cards to play, or none to pass."""
    legal, held = sparing_jokers(view), by_rank(view.hand)
    for cards in legal:
        if completes_square(view.rules, view.pile, cards):
            return cards
    for cards in legal:
        whole = held[rank_of(cards)]
        if cards[: len(whole)] == whole:
            return cards
    return legal[0] if legal and not view.can_pass else ()
