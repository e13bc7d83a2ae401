"""A review in words: each turning point, and what the round came down to."""

from server.game.cards import JOKER, Cards, by_rank
from server.game.plays import is_deuce, leaves_bad_finish, rank_of
from server.table.views import View
from server.words.voice import counted, counts_as, ordinal

HEADING = "Where did it turn?"
NOT_A_FULL_DEAL = "These hands were set up, not shuffled, so there is nothing to judge."
NO_CHOICES = "You had no choices to make in this round, so it all came down to the deal."
BY_A_BOT = "A bot made your choices in this round, so there is nothing of yours to judge."
# A hand is a weak one if its mean place is this far into the bottom half, where the whole table is 1.
_WEAK = 0.1


def turning_point(move: int, view: View, played: Cards, better: Cards, gain: float) -> str:
    instead = f"{'Playing' if view.pile.top else 'Leading'} {_named(view, better)}" if better else "Passing"
    return f"Move {move}: you {_deed(view, played, better)}. {instead} finishes {_higher(gain)}."


def _deed(view: View, played: Cards, better: Cards) -> str:
    if not played:
        return "passed"
    rank = rank_of(played)
    if leaves_bad_finish(view.rules, view.hand, played):
        return f"played {_named(view, played)}, and kept only cards that you mustn't end on"
    if not (better and rank_of(better) == rank):
        if is_deuce(view.rules, rank) or JOKER in played:
            return f"spent {_named(view, played)}"
        if len(played) < len(by_rank(view.hand)[rank]):
            return f"split your {rank.spoken}s"
    return f"{'played' if view.pile.top else 'led'} {_named(view, played)}"


def _named(view: View, play: Cards) -> str:
    """`the 9`, `one 9`, `both 9s`, `three 9s`, or `the 9 with a joker`."""
    if 0 < (wild := play.count(JOKER)) < len(play):
        return f"{_named(view, play[:-wild])} with {'a joker' if wild == 1 else 'two jokers'}"
    rank = rank_of(play)
    if len(play) > 2 or len(play) < len(by_rank(view.hand)[rank]):
        return counts_as(play)
    return f"the {rank.spoken}" if len(play) == 1 else f"both {rank.spoken}s"


def _higher(gain: float) -> str:
    if gain < 0.4:
        return f"a place higher about one time in {('three', 'four', 'five')[round(1 / gain) - 3]}"
    if gain < 0.75:
        return "about half a place higher"
    return f"about {'one place' if gain < 1.5 else counted(round(gain), 'place')} higher"


def verdict(place: int, players: int, prospects: float, mistakes: int) -> str:
    """`prospects` is the mean place of the hand that they began with."""
    came = f"You came {ordinal(place)} of {players}."
    is_weak = (prospects - 1) / (players - 1) > 0.5 + _WEAK
    usual = f"even played well, a hand like yours comes about {ordinal(round(prospects))}"
    if mistakes:
        moves = "One move" if mistakes == 1 else "These moves"
        return f"{came} {f'The deal was no help: {usual}. ' * is_weak}{moves} could have gone better."
    if place > (players + 1) / 2 and is_weak:
        return f"{came} The deal was to blame: {usual}, and no other move was clearly better."
    luck = " The others' cards just fell badly for you." * (place > prospects + 0.5)
    return f"{came} You played well: no other move was clearly better.{luck}"
