"""Rounds of self-play, some of them against fixed styles, kept as lessons to learn from."""

from dataclasses import dataclass

import numpy as np

from server.bots.features import DEPTHS
from server.bots.model import PASS
from server.bots.network import laid_open, prizes
from server.bots.pack import JOKERS
from tools.fitting import tables

NETWORK, KEEPER, GREEDY, CARELESS = range(4)
# The share of rounds that have each as the opponents of one learner. In the rest, every seat learns.
OPPONENTS = {KEEPER: 0.42, GREEDY: 0.18, CARELESS: 0.04}
LATER_ROUNDS = 0.35
# The share of learners who keep no track of what the others' moves have shown.
FORGETFUL = 0.25
# How far a move is judged by what really followed, and not by the critic's next estimate.
HINDSIGHT = 0.65
# The reader learns quickly, so it is given only so many rivals at each step.
_RIVALS_READ = 200


@dataclass
class Lesson:
    """The decisions of one step of many rounds."""

    at: tuple
    counts: np.ndarray
    decisions: np.ndarray
    laid_open: np.ndarray
    moves: np.ndarray
    # Which of its moves each decision took, from 0, and the log of the chance that it had.
    taken: np.ndarray
    log_chances: np.ndarray
    values: np.ndarray
    evidence: np.ndarray
    by_chance: np.ndarray
    truth: np.ndarray
    advantages: np.ndarray = None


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


def lessons(network, model, count, rng):
    """Plays so many rounds. Also returns the share that one learner won against each style."""
    rounds, made = tables.dealt(model, count, rng), []
    against = rng.choice([NETWORK, *OPPONENTS], count, p=[1 - sum(OPPONENTS.values()), *OPPONENTS.values()])
    styles = np.repeat(against[:, None], model.pack.seats, axis=1)
    styles[:, 0] = NETWORK
    rounds.remembers = rng.random(styles.shape) > FORGETFUL

    def decide(choices):
        moves, has_a_choice = choices.moves[choices.starts], choices.counts > 1
        style = styles[choices.rounds, choices.seats]
        if (fixed := has_a_choice & (style != NETWORK)).any():
            some = choices.only(fixed)
            moves[fixed] = some.moves[some.best(by_style(rounds, some, style[fixed], rng))]
        if (learning := has_a_choice & (style == NETWORK)).any():
            some = choices.only(learning)
            made.append(_lesson(network, rounds, some, rng))
            moves[learning] = some.moves[some.starts + made[-1].taken]
        return moves

    if is_later := rng.random() < LATER_ROUNDS:
        tables.exchange(rounds, decide, rng)
    while len(unfinished := rounds.unfinished):
        choices = rounds.choices(unfinished)
        rounds.move(unfinished, choices.seats, decide(choices))
    places = rounds.places()
    _look_back(made, prizes(model.pack.seats)[places])
    return made, {} if is_later else {style: places[against == style, 0] == 0 for style in OPPONENTS}


def _lesson(network, rounds, choices, rng):
    judged, starts = network.judge(rounds, choices), choices.starts
    taken = choices.best(judged.scores + rng.gumbel(size=len(judged.scores)))
    every_hand, outlook = laid_open(rounds, judged), judged.outlook
    hands = outlook.in_order(rounds.columns[outlook.rivals])
    hands = hands.reshape(-1, hands.shape[-1])
    read = rng.permutation(np.flatnonzero(hands.any(1)))[: min(_RIVALS_READ, len(starts))]
    return Lesson(
        (choices.rounds, choices.seats),
        choices.counts,
        judged.decisions,
        every_hand,
        judged.moves,
        taken - starts,
        log_softmax(judged.scores, choices.of, starts)[taken],
        network.run("critic", every_hand)[-1][:, 0],
        *(part[read] for part in judged.evidence),
        (hands[read, :, None] > np.arange(DEPTHS)).reshape(len(read), -1),
    )


def _look_back(made, won):
    """How much better each move turned out than the critic expected, from the last to the first."""
    next_value, next_advantage = won.copy(), np.zeros_like(won)
    for lesson in reversed(made):
        lesson.advantages = next_value[lesson.at] - lesson.values + HINDSIGHT * next_advantage[lesson.at]
        next_value[lesson.at], next_advantage[lesson.at] = lesson.values, lesson.advantages
