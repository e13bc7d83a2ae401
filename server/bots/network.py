"""The networks that the bots play by. `make fit` trains them, and writes their weights beside this file."""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from server.bots.features import DEPTHS, Outlook, steps
from server.bots.pack import COLUMNS, Array
from server.bots.rounds import Choices, Rounds

# The names of each network's layers, in order. A layer has its weights, and then a last row of biases.
LAYERS = {
    # What a rival holds, from what they have played and passed.
    "reader": ("reader.0", "reader.1"),
    # What matters about a decision. It is added to the first layer of the next, which scores each move.
    "context": ("context.0", "context.1"),
    "scorer": ("scorer.0", "scorer.1", "scorer.2"),
    # The prize that a seat can expect, if every hand is known.
    "critic": ("critic.0", "critic.1", "critic.2"),
}
# First place is worth this much more than its share, where last is 0 and first is 1.
_PRESIDENCY = 3


class Judged(NamedTuple):
    outlook: Outlook
    # The reader's inputs and the log odds that it started from, and what it made of them.
    evidence: tuple[Array, Array]
    beliefs: Array
    decisions: Array
    moves: Array
    # The higher the better. Their softmax over a decision's moves is how the network played in training.
    scores: Array


class Network:
    def __init__(self, weights: dict[str, Array]) -> None:
        self.weights = weights

    def run(self, name: str, inputs: Array, added: Array | None = None) -> list[Array]:
        """What goes into each layer, and then what comes out of the last."""
        values = [inputs]
        for layer in LAYERS[name]:
            output = values[-1] @ self.weights[layer][:-1]
            output += self.weights[layer][-1]
            if added is not None and len(values) == 1:
                output += added
            values.append(output if layer == LAYERS[name][-1] else np.maximum(output, 0, out=output))
        return values

    def judge(self, rounds: Rounds, choices: Choices) -> Judged:
        outlook = Outlook(rounds, choices)
        evidence, by_chance = outlook.evidence()
        beliefs = chance_of(self.run("reader", evidence)[-1] + by_chance)
        beliefs = beliefs.reshape(len(choices.rounds), -1, COLUMNS, DEPTHS)
        decisions, moves = outlook.describe(beliefs)
        scores = self.run("scorer", moves, self.run("context", decisions)[-1][choices.of])[-1][:, 0]
        return Judged(outlook, (evidence, by_chance), beliefs, decisions, moves, scores)


def chance_of(log_odds: Array) -> Array:
    chances: Array = 0.5 + 0.5 * np.tanh(0.5 * log_odds)
    return chances


def laid_open(rounds: Rounds, judged: Judged) -> Array:
    """The critic's inputs, which have the nearest rivals' cards. In a search those are only guesses."""
    outlook = judged.outlook
    hands = outlook.in_order(rounds.columns[outlook.rivals][outlook.nearest])
    return np.concatenate([judged.decisions, steps(hands).reshape(len(hands), -1)], axis=1)


def prizes(seats: int) -> Array:
    """What each place is worth, from 1 for first to 0 for last."""
    worth = np.linspace(1, 0, seats, dtype=np.float32)
    worth[0] += _PRESIDENCY
    return worth / np.float32(1 + _PRESIDENCY)


@cache
def trained() -> Network:
    with files("server.bots").joinpath("weights.npz").open("rb") as file, np.load(file) as stored:
        return Network({layer: weights.astype(np.float32) for layer, weights in stored.items()})
