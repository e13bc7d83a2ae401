"""The bots that look only at their own hand. Each gives the cards to play, or none to pass.

Other bots are measured against `greedy` and `keeper`, so those two must never get better.
"""

from random import Random

from server.game.cards import JOKER, Cards, by_rank
from server.game.plays import completes_square, leaves_bad_finish, rank_of
from server.table.views import View

# The share of `easy`'s moves that are random.
_WHIM = 0.4


def greedy(view: View) -> Cards:
    """Plays the weakest cards that go."""
    if not view.legal:
        return ()
    legal = _sparing_jokers(view)
    for cards in legal:
        if completes_square(view.rules, view.pile, cards):
            return cards
    weakest = [cards for cards in legal if rank_of(cards) == rank_of(legal[0])]
    return weakest[0] if view.pile.top else weakest[-1]


def keeper(view: View) -> Cards:
    """Never splits a set if it can help it."""
    legal, held = _sparing_jokers(view), by_rank(view.hand)
    for cards in legal:
        if completes_square(view.rules, view.pile, cards):
            return cards
    for cards in legal:
        whole = held[rank_of(cards)]
        if cards[: len(whole)] == whole:
            return cards
    return legal[0] if legal and not view.can_pass else ()


def easy(view: View, random: Random) -> Cards:
    """A beginner, who plays as `greedy` does, but now and then plays whatever catches the eye."""
    # Stranding a 2 on a whim would look broken, not weak.
    sane = [cards for cards in _sparing_jokers(view) if not leaves_bad_finish(view.rules, view.hand, cards)]
    return random.choice(sane) if sane and random.random() < _WHIM else greedy(view)


def _sparing_jokers(view: View) -> tuple[Cards, ...]:
    """The legal plays, weakest first, with jokers only if nothing else goes."""
    return tuple(cards for cards in view.legal if JOKER not in cards) or view.legal
