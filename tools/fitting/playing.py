"""Rounds of self-play, some of them against fixed styles, kept as lessons to learn from."""

from typing import NamedTuple

import numpy as np

from server.bots.features import Outlook
from server.bots.model import PASS
from server.bots.network import prizes
from server.bots.pack import COLUMNS, JOKERS
from server.bots.tells import Tells
from tools.fitting import tables

NETWORK, KEEPER, GREEDY, CARELESS = range(4)
# The share of rounds that have each as the opponents of one learner. In the rest, every seat learns.
OPPONENTS = {KEEPER: 0.42, GREEDY: 0.18, CARELESS: 0.04}
LATER_ROUNDS = 0.35
# How far a move is judged by what really followed, and not by the critic's next estimate.
HINDSIGHT = 0.65
# A move with less chance than this teaches next to nothing, and leaving those out makes learning twice as quick.
_NEGLIGIBLE = 0.003
# So does a decision that is all but settled. Some are kept, since the critic is asked about those too.
SETTLED, _SETTLED_KEPT = 0.99, 0.25
# The share of tables, and of their steps, that the reader learns from.
TABLES_READ, _STEPS_READ = 0.35, 0.3
# A step of a batch takes as long as scoring so many moves, however few rounds are left in it.
_A_STEP = 400


class Lesson(NamedTuple):
    """The decisions of one step of many rounds."""

    counts: np.ndarray
    decisions: np.ndarray
    laid_open: np.ndarray
    moves: np.ndarray
    # Which of its moves each decision took, from 0, and the log of the chance that it had.
    taken: np.ndarray
    log_chances: np.ndarray
    values: np.ndarray
    advantages: np.ndarray


class Reading(NamedTuple):
    inputs: np.ndarray
    by_chance: np.ndarray
    # By rival and column.
    held: np.ndarray


def log_softmax(scores, of, starts):
    scores = scores - np.maximum.reduceat(scores, starts)[of]
    return scores - np.log(np.add.reduceat(np.exp(scores), starts))[of]


def by_style(rounds, choices, styles, rng):
    """Scores that make nearly the moves of `keeper` and `greedy`, or of a `greedy` who often plays anything."""
    model, of, moves = rounds.model, choices.of, choices.moves
    if choices.task != "play":
        return model.columns[moves] * (1.0 if choices.task == "ask" else -1.0)
    tops = rounds.top[choices.rounds][of]
    top, uses, size = model.tops[tops], model.uses_columns[moves], model.sizes[moves]
    column, keeps = model.columns[moves], styles[of] == KEEPER
    height = np.where((top["reversed"] != top["jack_back"]) & (column != JOKERS), JOKERS - 1 - column, column)
    hand = rounds.columns[choices.rounds, choices.seats][of]
    splits = ((uses > 0) & (hand > uses))[:, :JOKERS].any(1) & keeps
    is_a_square = model.steps[tops, model.face[moves]]["clears"] & (column == top["column"]) & (top["run"] > 0)
    costs = height + 0.01 * np.where(top["is_empty"], -size, size) + 20 * model.is_sequence[moves]
    costs += 100 * splits + 200 * (uses[:, JOKERS] > 0) - 150 * is_a_square
    has_a_natural = np.add.reduceat((moves != PASS) & (uses[:, JOKERS] == 0), choices.starts)[of] > 0
    costs = np.where(moves == PASS, np.where(keeps, np.where(has_a_natural, 90, 290), 999), costs)
    strays = ((styles == CARELESS) & (rng.random(len(styles)) < 0.4))[of]
    return -np.where(strays, rng.random(len(of)), costs)


class Batch:
    """So many rounds at one kind of table, played to the end."""

    def __init__(self, network, model, count, rng):
        self._network, self._rng, self._rounds = network, rng, tables.dealt(model, count, rng)
        against = rng.choice([NETWORK, *OPPONENTS], count, p=[1 - sum(OPPONENTS.values()), *OPPONENTS.values()])
        self._styles = np.repeat(against[:, None], model.pack.seats, axis=1)
        self._styles[:, 0] = NETWORK
        # `work` is in moves scored. Unlike a time, it is the same on every machine.
        self.lessons, self.readings, self.work, self._deciders = [], [], 0, []
        if is_later := rng.random() < LATER_ROUNDS:
            tables.exchange(self._rounds, self._decide, rng)
        self._play(Tells(self._rounds) if rng.random() < TABLES_READ else None)
        places = self._rounds.places()
        self._look_back(prizes(model.pack.seats)[places])
        self.wins_against_keepers = [] if is_later else (places[against == KEEPER, 0] == 0).tolist()

    def _play(self, tells):
        rounds, model = self._rounds, self._rounds.model
        while len(unfinished := rounds.unfinished):
            choices = rounds.choices(unfinished)
            moves = self._decide(choices)
            if tells:
                if self._rng.random() < _STEPS_READ:
                    self._read(tells, Outlook(rounds, choices))
                tops = rounds.top[unfinished]
                top, at = model.tops[tops], (unfinished, choices.seats)
                low_wins = top["reversed"] != top["jack_back"]
                tells.note(at, model.uses_columns[moves], model.fewest[tops], low_wins, top["is_empty"])
            rounds.move(unfinished, choices.seats, moves)

    def _read(self, tells, outlook):
        held = outlook.in_order(self._rounds.columns[outlook.rivals].T).T.reshape(-1, COLUMNS)
        some = self._rng.permutation(np.flatnonzero(held.any(1)))[: len(outlook.sizes)]
        self.readings.append(Reading(*(each[some] for each in (*tells.evidence(self._rounds, outlook), held))))

    def _decide(self, choices):
        moves, has_a_choice = choices.moves[choices.starts], choices.counts > 1
        style = self._styles[choices.rounds, choices.seats]
        if (fixed := has_a_choice & (style != NETWORK)).any():
            some = choices.only(fixed)
            moves[fixed] = some.moves[some.best(by_style(self._rounds, some, style[fixed], self._rng))]
        if (learning := has_a_choice & (style == NETWORK)).any():
            moves[learning] = self._try(choices.only(learning))
        return moves

    def _try(self, choices):
        judged, starts, rng = self._network.judge(self._rounds, choices), choices.starts, self._rng
        logs = log_softmax(judged.scores, choices.of, starts)
        is_open = (np.maximum.reduceat(logs, starts) < np.log(SETTLED)) | (rng.random(len(starts)) < _SETTLED_KEPT)
        taken = choices.best(logs + rng.gumbel(size=len(logs)) * is_open[choices.of])
        self.work += _A_STEP + len(logs)
        if is_open.any():
            is_kept = logs > np.log(_NEGLIGIBLE)
            is_kept[taken] = True
            is_kept &= is_open[choices.of]
            so_far = is_kept.cumsum() - is_kept
            laid_open = judged.outlook.laid_open(judged.decisions, is_open)
            values = self._network.expected_prizes(laid_open)
            counts, among = np.add.reduceat(is_kept, starts, dtype=int), so_far[taken] - so_far[starts]
            shown = (judged.decisions[is_open], np.ascontiguousarray(laid_open), judged.moves[is_kept])
            chosen = (among[is_open], logs[taken][is_open])
            self.lessons.append(Lesson(counts[is_open], *shown, *chosen, values, np.zeros_like(values)))
            self._deciders.append((choices.rounds[is_open], choices.seats[is_open]))
        return choices.moves[taken]

    def _look_back(self, won):
        """How much better each move turned out than the critic expected, from the last to the first."""
        next_value, next_advantage = won, np.zeros_like(won)
        for at, lesson in zip(self._deciders[::-1], self.lessons[::-1], strict=True):
            lesson.advantages[:] = next_value[at] - lesson.values + HINDSIGHT * next_advantage[at]
            next_value[at], next_advantage[at] = lesson.values, lesson.advantages
