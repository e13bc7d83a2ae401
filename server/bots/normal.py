"""A sound player who doesn't search: keeps sets whole, and sheds 2s and 4s while there is time."""

from typing import Literal

from server.bots.judgement import judge_for
from server.bots.model import model_of
from server.game import plays
from server.game.cards import Cards, Rank, by_rank
from server.table.views import View

Reason = Literal[
    "out", "square", "only", "shed", "deuce", "four", "skip", "lead", "whole", "split", "stuck", "save", "ask", "give"
]


def play(view: View) -> Cards:
    """The cards to play, or none to pass."""
    if not view.legal:
        return ()
    if not view.your_turn or view.pile.opening:
        return view.legal[-1]
    model = model_of(view)
    choice = judge_for(model).policy(model.hand(view.hand), model.top(view.pile))
    return next((cards for cards in view.legal if model.play(cards) == choice), ())


def reason(view: View, cards: Cards) -> Reason:
    """Why `play` chose these cards."""
    if not cards:
        return "save" if view.legal else "stuck"
    rules, rank = view.rules, plays.rank_of(cards)
    if len(cards) == len(view.hand) and not plays.is_bad_finish(rules, rank):
        return "out"
    if plays.makes_four(rules, view.pile, cards):
        return "square"
    if len(view.legal) == 1 and not view.can_pass:
        return "only"
    if plays.is_bad_finish(rules, rank) and len(by_rank(view.hand)) <= 4:
        return "shed"
    if plays.is_deuce(rules, rank):
        return "deuce"
    if plays.is_transparent(rules, rank):
        return "four"
    if plays.is_match(view.pile, cards):
        return "skip"
    if len(cards) < len(by_rank(view.hand)[rank]):
        return "split"
    return "whole" if view.pile.top else "lead"


def ask(view: View, ranks: list[Rank]) -> Rank:
    """A miss costs nothing, so ask for the best first: 2s, then whatever makes the strongest set."""
    held = by_rank(view.hand)

    def appeal(rank: Rank) -> tuple[bool, bool, int]:
        ordinary = not plays.is_transparent(view.rules, rank)
        return plays.is_deuce(view.rules, rank), ordinary, rank + 4 * len(held.get(rank, ()))

    return max(ranks, key=appeal)


def give(view: View, count: int) -> Cards:
    """Low cards that break no set."""
    held = by_rank(view.hand)

    def use(rank: Rank) -> int:
        if plays.is_deuce(view.rules, rank):
            return 100
        return 9 if plays.is_transparent(view.rules, rank) else rank + 6 * (len(held[rank]) - 1)

    return tuple(sorted(view.hand, key=lambda card: (use(card.rank), card))[:count])
