"""What the networks are shown of a decision, and of each move that is open at it.

An array here has a row for each feature or column, which is several times quicker than a row for each decision. Ranks
are given from the weakest to the strongest, so they are turned round during a revolution.
"""

import numpy as np

from server.bots.model import PASS
from server.bots.pack import COLUMNS, JOKERS, Array
from server.bots.rounds import Choices, Rounds
from server.bots.suits import suit_features
from server.bots.threats import chances
from server.bots.traits import traits_of
from server.game.pile import SQUARE

_EACH_COLUMN = np.arange(COLUMNS)[:, None]
# Whose cards are a threat.
_ANYBODY, _IN_THE_PILE, _THE_NEXT = range(3)


def steps(counts: Array) -> list[Array]:
    """Counts as four numbers each, so that a single, a pair and a triple are each a thing of their own."""
    return [counts >= 1, counts >= 2, counts >= 3, np.sqrt(np.maximum(counts - 3, 0), dtype=np.float32)]


def stacked(*parts: Array) -> Array:
    """Each part is one feature or several. The result has a row for each decision or move, as a network wants."""
    rows = [part[None] if part.ndim == 1 else part for part in parts]
    return np.concatenate(rows, dtype=np.float32, casting="unsafe").T


def _weighed(hand: Array, threats: Array) -> Array:
    """A hand in five numbers: its sets, those that will be beaten, and three measures of how weak they are."""
    risks, burdens = np.minimum(threats, 1), np.sqrt(threats)
    sums = [hand > 0, risks, burdens / 2, risks * (hand == 1), burdens * hand / 4]
    return np.array([each.sum(0, dtype=np.float32) for each in sums])


class Outlook:
    """Some decisions, each as its own seat sees it. Rivals are in playing order, from that seat's left."""

    def __init__(self, rounds: Rounds, choices: Choices) -> None:
        pack = self._pack = rounds.model.pack
        self._rounds, self._choices, self._me = rounds, choices, (choices.rounds, choices.seats)
        self._traits, self._tops = traits_of(pack), rounds.top[choices.rounds]
        self._top = rounds.model.tops.take(self._tops)
        self.rivals = (choices.rounds[:, None], (choices.seats[:, None] + np.arange(1, pack.seats)) % pack.seats)
        self.sizes, hand = rounds.sizes[self.rivals], rounds.columns[self._me]
        # Hands that were set up, and not dealt, may hold more of a rank than the pack does.
        self.unseen = np.maximum(rounds.unplayed_columns.take(choices.rounds, axis=0) - hand, 0)
        self._hand, self.reversed = hand.T.copy(), self._top["reversed"].copy()
        self.options = np.broadcast_to(self._traits.options[:, None], (len(self._traits.options), len(hand)))

        has_cards = self.sizes > 0
        self._is_in_the_pile = has_cards & ~rounds.sidelined[self.rivals]
        is_next = self._is_in_the_pile & (self._is_in_the_pile.cumsum(1) == 1)
        whose = np.stack([has_cards, self._is_in_the_pile, is_next], axis=1, dtype=np.float32)
        each = chances(self.unseen, self.sizes, depth := self._traits.threats.depth)
        # By decision, whose cards, column and count: how many of those rivals hold at least so many.
        self._holding = (whose @ each.reshape(*has_cards.shape, -1)).reshape(len(hand), -1, COLUMNS, depth)
        self._threats = self._traits.threats.from_holding(self._holding)
        ordered = self.in_order(self._hand)
        self._weight = _weighed(ordered, self._to_sets(self._threats, np.arange(len(hand)), ordered, self.reversed))
        # The next rival who has cards, the one after, and the last.
        so_far = has_cards.T.cumsum(0)
        self._nearest = np.arange(len(hand)), (so_far < np.minimum(so_far[-1], [[1], [2], [99]])[:, None]).sum(1)

    def in_order(self, columns: Array, reversed: Array | None = None) -> Array:
        """Columns are the first axis, and decisions the last. Done twice, this gives back what it was given."""
        reversed = self.reversed if reversed is None else reversed
        return np.where(reversed, columns[self._pack.turned], columns) if reversed.any() else columns

    def _to_sets(self, threats: Array, rows: Array, hands: Array, reversed: Array) -> Array:
        """The threat to each whole set of some hands, which are in order."""
        starts = rows * threats[0].size + reversed * COLUMNS * threats.shape[-2]
        found: Array = threats.take(starts + _EACH_COLUMN + COLUMNS * np.minimum(hands, self._traits.threats.depth))
        return found

    def decisions(self) -> Array:
        rounds, choices, top, sizes = self._rounds, self._choices, self._top, self.sizes.T.copy()
        near, seats = self.sizes[self._nearest], self.rivals[1][self._nearest]
        own_size, defender = rounds.sizes[self._me], rounds.defender[choices.rounds]
        fewest, owner = np.where(sizes > 0, sizes, 99).min(0), rounds.owner[choices.rounds]
        task = np.array([[choices.task == "give"], [choices.task == "ask"], [choices.owed > 1]])
        return stacked(
            *steps(self.in_order(self._hand)),
            *steps(self.in_order(self.unseen.T.copy())),
            np.sqrt(self._weight) / 2,
            self.in_order(top["column"] == _EACH_COLUMN) & ~top["is_empty"],
            *steps(np.stack([top["size"], top["run"], (sizes > 0).sum(0), self._is_in_the_pile.sum(1), *near])),
            *(top[name] for name in ("reversed", "jack_back", "must_match", "is_sequence", "is_locked")),
            np.sqrt(near / 13),
            1 / np.maximum(near, 1),
            self._is_in_the_pile[self._nearest],
            seats == owner,
            seats == defender,
            rounds.privilege[choices.rounds, seats] / 2,
            np.sqrt(own_size / 13),
            1 / own_size,
            np.log(fewest / own_size),
            1 / fewest,
            rounds.has_a_winner[choices.rounds],
            owner == choices.seats,
            defender == choices.seats,
            rounds.privilege[self._me] / 2,
            np.broadcast_to(task, (len(task), len(owner))),
            self.options,
        )

    def moves(self) -> Array:
        model, choices = self._rounds.model, self._choices
        of, moves, is_a_play = choices.of, choices.moves, choices.task == "play"
        tops, before = self._tops[of], self._top.take(of)
        step = model.step(tops, moves) if is_a_play else np.zeros(len(of), model.steps.dtype)
        after = model.tops.take(step["top"]) if is_a_play else before
        uses, size, column = model.uses_columns.T.take(moves, axis=1), model.sizes[moves], model.columns[moves]
        kept = self._hand.take(of, axis=1) + (uses if choices.task == "ask" else -uses)
        is_reversed, is_laid = after["reversed"].copy(), (moves != PASS) & is_a_play
        rest = self.in_order(kept, is_reversed)
        to_the_rest = self._to_sets(self._threats, of, rest, is_reversed)
        risks, weight = np.minimum(to_the_rest, 1), _weighed(rest, to_the_rest)
        sets, losers = weight[:2]

        low_wins, depth = is_reversed != after["jack_back"], self._traits.threats.depth
        height = np.where(low_wins, self._pack.turned[column], column)
        cell = (of, [[_IN_THE_PILE], [_THE_NEXT]], low_wins.astype(int), np.minimum(size, depth), height)
        to_the_play = self._threats[cell] * (is_laid & ~step["clears"])
        lacking = np.clip(SQUARE - after["run"], 1, depth)
        safe_ends = np.where(is_reversed, *self._traits.safe_to_end_on[::-1] @ (kept > 0))
        rival_sizes = np.where(self._is_in_the_pile, self.sizes, 0).T.take(of, axis=1)
        return stacked(
            *steps(rest),
            risks,
            self.in_order(column == _EACH_COLUMN, before["reversed"]) & (moves != PASS),
            *steps(np.stack([size, np.minimum(sets, SQUARE).astype(np.int8)])),
            np.sqrt(weight) / 2,
            np.clip(weight - self._weight.take(of, axis=1), -3, 3),
            # The worst set goes last, when it no longer matters whether it stands.
            np.exp(risks.max(0) - losers),
            np.tanh((sets - 2 * losers + 1) / 2),
            (safe_ends == 0) & (sets > 0),
            (sets == 0) & model.ends_badly[(before["reversed"] != before["jack_back"]).astype(int), moves],
            ((kept > 0) & (uses > 0))[:JOKERS].any(0),
            uses[JOKERS],
            np.minimum(to_the_play, 1),
            np.sqrt(to_the_play) / 2,
            # The chances of being matched by the next player, and of leaving anybody a square.
            self._holding[of, _THE_NEXT, column, np.clip(size, 1, depth) - 1] * is_laid,
            np.minimum(self._holding[of, _IN_THE_PILE, column, lacking - 1], 1) * is_laid,
            (rival_sizes == size).any(0) & is_laid,
            size > rival_sizes.max(0),
            size > before["size"],
            step["clears"],
            step["takes_over"],
            step["skips"] > 0,
            after["run"] == SQUARE - 1,
            after["run"] == SQUARE - 2,
            is_reversed != before["reversed"],
            *(after[name] for name in ("jack_back", "must_match", "is_locked")),
            model.is_sequence[moves],
            suit_features(self._rounds, choices, after),
        )

    def laid_open(self, decisions: Array, wanted: Array) -> Array:
        """The critic's inputs for some decisions. Only these have the rivals' cards, which in a search are guesses."""
        rounds, threats, at = self._rounds, self._traits.threats, self._choices.rounds[wanted]
        seats = np.vstack([self._choices.seats, self.rivals[1][self._nearest]])[:, wanted]
        reversed = self.reversed[wanted]
        holding = threats.for_certain(rounds.columns.take(at, axis=0))
        to_each = threats.from_holding(holding.sum(1) - holding[np.arange(len(at)), seats])
        hands = self.in_order(rounds.columns[at, seats].transpose(2, 0, 1).copy(), reversed)
        each, in_a_row = hands.reshape(COLUMNS, -1), to_each.reshape(seats.size, *to_each.shape[2:])
        weights = _weighed(each, self._to_sets(in_a_row, np.arange(seats.size), each, np.tile(reversed, len(seats))))
        return stacked(
            decisions.T[:, wanted],
            *steps(hands[:, 1:].reshape(-1, len(at))),
            np.sqrt(weights).reshape(-1, len(at)) / 2,
            (rounds.held[at, seats[1:]] & rounds.model.goes[self._tops[wanted], 0]).any(2),
        )
