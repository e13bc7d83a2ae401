"""The fitted numbers that `normal` plays by. `make fit` writes them to `weights.json`."""

from functools import cache
from importlib.resources import files

import msgspec

from server.bots.features import Features

# For each feature, a weight for each number in the hand's shape, or for each of the network's hidden units.
Weights = dict[str, list[float]]


class Network(msgspec.Struct, frozen=True):
    """A small neural network with one hidden layer, which scores a move from named features."""

    # What each feature adds to each hidden unit, and what each unit adds to the score.
    inputs: Weights
    outputs: list[float]

    def score(self, units: list[float]) -> float:
        return sum(unit * weight for unit, weight in zip(units, self.outputs, strict=True) if unit > 0)


class Fitted(msgspec.Struct, frozen=True):
    # What each trait of the rules adds to the weights.
    instinct: dict[str, Weights]
    network: Network


@cache
def fitted() -> Fitted:
    return msgspec.json.decode(files("server.bots").joinpath("weights.json").read_bytes(), type=Fitted)


def add_up(features: Features, weights: Weights, totals: list[float]) -> list[float]:
    """The totals, plus each feature's amount times its weights."""
    for name, amount in features.items():
        if amount and (row := weights.get(name)):
            totals = [total + amount * weight for total, weight in zip(totals, row, strict=True)]
    return totals


def weights_for(traits: Features, by_trait: dict[str, Weights]) -> Weights:
    total: Weights = {}
    for trait, amount in traits.items():
        for feature, shifts in by_trait.get(trait, {}).items():
            so_far = total.get(feature, [0.0] * len(shifts))
            total[feature] = [weight + amount * shift for weight, shift in zip(so_far, shifts, strict=True)]
    return total
