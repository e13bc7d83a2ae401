"""The networks that the bots play by. `make fit` trains them, and writes their weights beside this file."""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from server.bots.features import Outlook
from server.bots.pack import Array, Pack
from server.bots.rounds import Choices, Rounds

# The names of each network's layers, in order. A layer has its weights, and then a last row of biases.
LAYERS = {
    # What a rival holds, from what they have played and passed.
    "reader": ("reader.0", "reader.1", "reader.2"),
    # What matters about a decision. It is added to the first layer of the next, which scores each move.
    "context": ("context.0", "context.1"),
    "scorer": ("scorer.0", "scorer.1", "scorer.2"),
    # The prize that a seat can expect, if every hand is known.
    "critic": ("critic.0", "critic.1", "critic.2"),
}
# First place is worth this much more than its share, where last is 0 and first is 1.
PRESIDENCY = 3


class Judged(NamedTuple):
    outlook: Outlook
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
        decisions, moves = outlook.decisions(), outlook.moves()
        scores = self.run("scorer", moves, self.run("context", decisions)[-1].take(choices.of, axis=0))[-1][:, 0]
        return Judged(outlook, decisions, moves, scores)

    def expected_prizes(self, laid_open: Array) -> Array:
        return self.run("critic", laid_open)[-1][:, 0]


def prizes(seats: int) -> Array:
    """What each place is worth, from 1 for first to 0 for last."""
    worth = np.linspace(1, 0, seats, dtype=np.float32)
    worth[0] += PRESIDENCY
    return worth / np.float32(1 + PRESIDENCY)


def trained(pack: Pack) -> Network:
    """Deep hands have weights of their own, since what suits the usual ones misleads there."""
    return _stored("deep" if pack.is_deep else "usual")


@cache
def _stored(hands: str) -> Network:
    with files("server.bots").joinpath("weights.npz").open("rb") as file, np.load(file) as stored:
        return Network(
            {layer: stored[f"{hands} {layer}"].astype(np.float32) for each in LAYERS.values() for layer in each}
        )
