"""Judges one choice after the fact. It has the chooser's view from that moment, and so knows only what they knew."""

from functools import partial
from math import sqrt
from typing import NamedTuple

import numpy as np

from server.bots import shrewd
from server.bots.guessing import guesses, reading
from server.bots.model import single
from server.bots.network import trained
from server.bots.playouts import Option, Outcomes, play_out
from server.bots.position import pack_of, task_of
from server.table.views import View

# A review is after large mistakes, which a short search finds.
_PLAYOUTS = 500
# The deals for a glance, and then for the figure that is stated.
_GLANCE, _DEALS = 80, 400
# A better choice must gain at least this many places, and at least this many standard errors.
LEAST_GAIN = 0.2
_SURE = 3


class Finding(NamedTuple):
    better: Option
    gain: float
    # How much likelier it is to win the next lead, from -1 to 1.
    lead: float
    # A hint doesn't search, and so can suggest the very choice that is faulted.
    was_the_hint: bool


def second_look(view: View, chosen: Option, seed: int = 0) -> Finding | None:
    """The figure comes from fresh deals, since whatever stands out on the first ones is partly luck."""
    rng = np.random.default_rng([seed, len(view.moves)])
    better = _favourite(view, partial(shrewd.search, rng=rng, playouts=_PLAYOUTS))
    glance = None if _is_the_same(view, chosen, better) else compared(view, [chosen, better], _GLANCE, rng)
    if glance is None or (glance.places[0] - glance.places[1]).mean() < LEAST_GAIN / 2:
        return None
    found = compared(view, [chosen, better], _DEALS, rng)
    assert found
    gains = found.places[0] - found.places[1]
    if gains.mean() < max(LEAST_GAIN, _SURE * gains.std() / sqrt(len(gains))):
        return None
    lead, hint = float(found.led[1].mean() - found.led[0].mean()), _favourite(view, shrewd.instinct)
    return Finding(better, float(gains.mean()), lead, _is_the_same(view, chosen, hint))


def prospects(view: View) -> float | None:
    """The mean place, from 1, of this hand played soundly."""
    found = compared(view, [(shrewd.instinct(view),)], _DEALS // 2, np.random.default_rng(0))
    return 1 + float(found.places.mean()) if found else None


def compared(view: View, among: list[Option], deals: int, rng: np.random.Generator) -> Outcomes | None:
    """Each option played to the end on the same deals. None if no deal from a whole pack fits what was seen."""
    plays, network = [play for option in among for play in option], trained(pack_of(view))
    if (position := shrewd.to_search(view, plays)) is None:
        return None
    hands = guesses(position, reading(network, position), shrewd.afford(view, deals), rng)
    return play_out(network, position, hands, among)


def _favourite(view: View, pick: shrewd.Pick) -> Option:
    return tuple(map(single, shrewd.to_give(view, pick))) if task_of(view) == "give" else (pick(view),)


def _is_the_same(view: View, one: Option, other: Option) -> bool:
    def meaning(option: Option) -> object:
        is_exact = view.rules.suits_count and task_of(view) != "ask"
        return sorted(card if is_exact else card.rank for play in option if play for card in play.cards)

    return meaning(one) == meaning(other)
