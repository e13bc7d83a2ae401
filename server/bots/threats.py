"""How many of the rivals' sets would beat a set of each size and column. It is only an estimate, for the network."""

from functools import lru_cache
from itertools import product
from math import comb

import numpy as np

from server.bots.pack import COLUMNS, Array, Pack
from server.game import pile as piles
from server.game.cards import FOUR, TWO
from server.game.events import CLEARING
from server.game.pile import Pile
from server.game.plays import is_deuce, is_transparent, play_of

_DEEPEST, _MOST_OF_A_RANK, _SHARES = 8, 64, 32


def _by_chance() -> Array:
    """By the unseen cards of a column and a rival's share of all: the chance of at least one, two and so on."""
    share, unseen = np.linspace(0, 1, _SHARES + 1), range(_MOST_OF_A_RANK)
    exactly = [[comb(n, k) * share**k * (1 - share) ** max(n - k, 0) for k in range(_DEEPEST)] for n in unseen]
    at_least: Array = np.maximum(1 - np.cumsum(exactly, axis=1), 0).transpose(0, 2, 1).reshape(-1, _DEEPEST)
    return at_least.astype(np.float32)


_BY_CHANCE = _by_chance()


def chances(unseen: Array, sizes: Array, depth: int) -> Array:
    """By decision, rival, column and count from 1: the chance that a fair deal gives them at least so many."""
    shares = sizes * (_SHARES / np.maximum(np.maximum(unseen.sum(1), sizes.sum(1)), 1))[:, None]
    cells = unseen[:, None, :].astype(int) * (_SHARES + 1) + (shares + 0.5).astype(int)[:, :, None]
    found: Array = _up_to(depth).take(cells, axis=0)
    return found


@lru_cache(maxsize=_DEEPEST)
def _up_to(depth: int) -> Array:
    return _BY_CHANCE[:, :depth].copy()


class Threats:
    def __init__(self, pack: Pack) -> None:
        rules = pack.rules
        # Any larger set counts as one of this size.
        self.depth = depth = min(4 * rules.decks_for(pack.seats), _DEEPEST)
        orders = [np.arange(COLUMNS), pack.turned][: 1 + (rules.revolution or rules.jack_back)]
        # What a rival holds, by column and count, and then what it beats, by order, size and place in that order.
        beats = np.zeros((COLUMNS, depth, len(orders), depth + 1, COLUMNS), np.float32)
        cards = {pack.column[card.rank]: card for card in pack.kinds}
        for (order, heights), (column, card), size in product(enumerate(orders), cards.items(), range(1, depth + 1)):
            if piles.effect(rules, Pile(), play_of((card,) * size)) not in (*CLEARING, "transparent"):
                beats[:, :, order, size, heights[column]] = _beaten_by(pack, heights - heights[column], size)[:, :depth]
        self._beats = beats.reshape(COLUMNS * depth, -1)

    def for_certain(self, columns: Array) -> Array:
        """What `chances` would give for hands that are known."""
        return np.tri(self.depth + 1, self.depth, -1, np.float32).take(columns, axis=0, mode="clip")

    def from_holding(self, at_least: Array) -> Array:
        """The last two axes are column and count. They become order, size from 0, and place in that order."""
        found: Array = at_least.reshape(-1, len(self._beats)) @ self._beats
        return found.reshape(*at_least.shape[:-2], -1, self.depth + 1, COLUMNS)


def _beaten_by(pack: Pack, higher_by: Array, size: int) -> Array:
    """By column and count from 1: 1 for the fewest cards that beat a set."""
    rules, by = pack.rules, np.zeros((COLUMNS, _DEEPEST + 1))
    is_higher = higher_by >= (rules.equal_rank == "forbidden")
    by[is_higher, size - 1] = 1
    by[~is_higher, size] = rules.larger_sets and not rules.larger_sets_need_rank
    if is_transparent(rules, FOUR) and FOUR in pack.column:
        by[pack.column[FOUR]] = 0
    if is_deuce(rules, TWO) and TWO in pack.column:
        # One beats anything, but is often kept back.
        by[pack.column[TWO]] = np.eye(_DEEPEST + 1)[0] / 2
    return by
