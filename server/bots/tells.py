"""What each seat's moves give away about its hand. Anybody at the table could keep these."""

from typing import NamedTuple

import numpy as np

from server.bots.features import Outlook, stacked, steps
from server.bots.model import NEVER
from server.bots.pack import COLUMNS, Array
from server.bots.rounds import Rounds
from server.bots.threats import chances

# The reader weighs holding none of a column, one, two, three, or more.
COUNTS = 5
_SIZES = np.array([1, 2, 3])[:, None]
_MARKS = 13
# How much of a mark is left after its seat's next move, so that the reader can tell the latest.
_FADING = 0.88


class Evidence(NamedTuple):
    """Each has a row for each rival at each decision."""

    inputs: Array
    # By column and count, the log of the chance that a fair deal would give.
    by_chance: Array


class Tells:
    def __init__(self, rounds: Rounds) -> None:
        self.played = np.zeros((*rounds.sizes.shape, COLUMNS), np.int8)
        # Each is a way in which a move can touch a column. `note` lists them.
        self._marks = np.zeros((*rounds.sizes.shape, _MARKS, COLUMNS), np.float32)
        # How often a seat has played a column that had each mark, which shows how much its marks mean.
        self._belied = np.zeros((*rounds.sizes.shape, _MARKS), np.float32)

    def note(self, at: tuple[Array, Array], columns: Array, fewest: Array, low_wins: Array, leads: Array) -> None:
        """These rounds and seats laid so many of each column, on a pile where `fewest` would have gone."""
        laid, size, fewest = columns[:, None] > 0, columns.sum(1)[:, None, None], fewest[:, None]
        is_weaker = (laid.argmax(2) - np.arange(COLUMNS)) * np.where(low_wins, -1, 1)[:, None] > 0
        over, is_of_size = is_weaker[:, None] & (fewest <= size), np.minimum(size, 3) == _SIZES
        is_a_set, leads = (size > 1) == (_SIZES[:2] > 1), leads[:, None, None]
        following = [over & is_of_size, fewest < size, laid & is_a_set]
        marks = [
            # They passed, when a single, a pair or a triple of the column would have gone.
            (size == 0) & (fewest == _SIZES),
            # They followed with something stronger, with more cards than it needed, or with the column itself.
            *(each & ~leads for each in following),
            # They led something stronger, or the column itself.
            *(each & is_a_set & leads for each in (over, laid)),
        ]
        before = self._marks[at]
        self._belied[at] += ((before > 0) & laid).any(2)
        self._marks[at] = _FADING * before + np.concatenate(marks, axis=1)
        self.played[at] += columns

    @property
    def passed_up(self) -> Array:
        """The fewest of each column that would have gone when a seat passed, or `NEVER`."""
        fewest: Array = np.where(self._marks[:, :, : len(_SIZES)] > 0, _SIZES, NEVER).min(2)
        return fewest

    def evidence(self, rounds: Rounds, outlook: Outlook) -> Evidence:
        """A rival's row has only their own moves. What one of them lacks falls to the others when cards are dealt."""
        rivals, sizes = outlook.rivals, outlook.sizes.ravel()
        count = outlook.sizes.shape[1]
        shown = np.concatenate([self._marks[rivals], self.played[rivals][:, :, None]], axis=2)
        shared = stacked(*steps(outlook.in_order(outlook.unseen.T)), outlook.reversed, outlook.options)
        inputs = stacked(
            shared.repeat(count, axis=0).T,
            np.sqrt(outlook.in_order(shown.transpose(3, 2, 1, 0))).swapaxes(2, 3).reshape(-1, len(sizes)),
            np.sqrt(self._belied[rivals]).reshape(len(sizes), -1).T,
            *steps(sizes),
            sizes / np.maximum(outlook.unseen.sum(1), 1).repeat(count),
            *(rounds.privilege[rivals].ravel() == privilege for privilege in (-2, -1, 1, 2)),
        )
        at_least = chances(outlook.unseen, outlook.sizes, COUNTS - 1)
        exactly = np.maximum(-np.diff(at_least, prepend=np.float32(1), append=np.float32(0)), 1e-5)
        in_order = outlook.in_order(np.log(exactly).transpose(2, 3, 1, 0)).transpose(3, 2, 0, 1)
        return Evidence(inputs, in_order.reshape(len(sizes), COLUMNS, COUNTS))
