"""A review's turning point, in terms of the cards: what was done, what was better, and why."""

from collections.abc import Sequence

from server.game.cards import JOKER, Cards, by_rank, without
from server.game.legal import breaks_a_sequence
from server.game.pile import Pile, stranded, strength
from server.game.plays import Play, is_deuce, play_of, splits_a_set
from server.table.commands import Ask
from server.table.views import View
from server.words.voice import counted, counts_as, listed

# The lead is named as the reason if it is this much likelier.
_LIKELIER = 0.25
A_HINT_TOO = " Hints miss this."

# One play or a pass, or the cards of an exchange.
_Option = Sequence[Play | None]


def turning_point(move: int, view: View, chosen: _Option, better: _Option, gain: float, lead: float) -> str:
    """`lead` is how much likelier the better one is to win the next lead."""
    if view.phase == "exchange":
        one, other = (tuple(play.cards[0] for play in each if play) for each in (chosen, better))
        deed, instead = (_asking if view.action(Ask) else _giving)(view, one, other)
        return f"The exchange: you {deed}. {instead}, and finishes {_higher(gain)}."
    (played,), (wiser,) = chosen, better
    instead = f"{'Playing' if view.pile.top else 'Leading'} {_named(view, wiser)}" if wiser else "Passing"
    why = _why(view, played, wiser, lead)
    return f"Move {move}: you {_deed(view, played, wiser)}. {instead} {why}, and finishes {_higher(gain)}."


def _deed(view: View, played: Play | None, better: Play | None) -> str:
    if played is None:
        return "passed"
    if is_deuce(view.rules, played.rank) or JOKER in played.cards:
        return f"spent {_named(view, played)}"
    if _split(view, played) and not (better and better.rank == played.rank):
        return f"split your {played.rank.spoken}s"
    return f"{'played' if view.pile.top else 'led'} {_named(view, played)}"


def _why(view: View, played: Play | None, better: Play | None, lead: float) -> str:
    rules, spent, instead = view.rules, played.cards if played else (), better.cards if better else ()
    if len(instead) == len(view.hand):
        return "takes you out"
    if played and stranded(rules, view.pile, view.hand, played):
        return "leaves you a card that you may end on"
    if breaks_a_sequence(rules, view.hand, spent) and not breaks_a_sequence(rules, view.hand, instead):
        return "keeps your sequence together"
    if _split(view, played) and not _split(view, better):
        assert played
        is_shed = better and better.rank == played.rank
        return "leaves no odd one behind" if is_shed else f"keeps your {played.rank.spoken}s together"
    if lead >= _LIKELIER:
        return "is likelier to win you the lead"
    if played and (better is None or _height(view, better) <= _height(view, played)) and len(instead) <= len(spent):
        return f"saves {_some(view, tuple(card for card in spent if card not in instead) or spent[-1:])} for later"
    if better and played and _height(view, better) > _height(view, played) and len(instead) <= len(spent):
        return "is harder to beat"
    return f"sheds {'a card' if len(instead) == 1 else counted(len(instead), 'card')} while you can"


def _asking(view: View, asked: Cards, better: Cards) -> tuple[str, str]:
    rank, held = better[0].rank, len(by_rank(view.hand).get(better[0].rank, ()))
    why = "could add to yours" if held else "could bring you a stronger card"
    return f"asked for {asked[0].rank.spoken}s", f"Asking for {rank.spoken}s first {why}"


def _giving(view: View, given: Cards, better: Cards) -> tuple[str, str]:
    kept, rest = tuple(card for card in given if card not in better) or given, by_rank(without(view.hand, given))
    why = f"keeps {_some(view, kept)}"
    if breaks_a_sequence(view.rules, view.hand, given) and not breaks_a_sequence(view.rules, view.hand, better):
        why = "keeps your sequence together"
    elif split := next((card.rank for card in kept if card.rank in rest), None):
        why = f"keeps your {split.spoken}s together"
    return f"gave back {_some(view, given)}", f"Giving {_some(view, better)} {why}"


def _split(view: View, play: Play | None) -> bool:
    return play is not None and play.kind == "set" and splits_a_set(view.hand, play)


def _height(view: View, play: Play) -> int:
    return strength(view.rules, Pile(reversed=view.pile.reversed), play.rank)


def _named(view: View, play: Play) -> str:
    """Where suits count, they may be all that tells two plays apart."""
    if view.rules.suit_lock and play.kind == "set":
        return " ".join(card.face for card in play.cards)
    if play.kind == "sequence":
        return counts_as(play)
    if 0 < (wild := play.cards.count(JOKER)) < play.size:
        return f"{_some(view, play.cards[:-wild])} with {'a joker' if wild == 1 else 'two jokers'}"
    return _some(view, play.cards)


def _some(view: View, cards: Cards) -> str:
    """`the 9`, `one 9`, `both 9s`, `three 9s`, or `the 9 and one King`."""
    held, names = by_rank(view.hand), []
    for rank, group in by_rank(cards).items():
        if len(group) == len(held[rank]) <= 2:
            names.append(f"the {rank.spoken}" if len(group) == 1 else f"both {rank.spoken}s")
        else:
            names.append(counts_as(play_of(group)))
    return listed(names)


def _higher(gain: float) -> str:
    if gain < 0.4:
        return f"a place higher about one time in {('three', 'four', 'five')[round(1 / gain) - 3]}"
    if gain < 0.6:
        return "half a place higher on average"
    if gain < 0.85:
        return "a place higher about three times in four"
    places = {2: "a place", 3: "a place and a half"}.get(round(2 * gain), counted(round(gain), "place"))
    return f"{places} higher on average"
