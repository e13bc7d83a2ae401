"""The fitted numbers that `normal` plays by. `make fit` writes them to `weights.json`."""

from functools import cache
from importlib.resources import files

import msgspec

from server.bots.features import Features

# For each feature of a move, a weight for each number in the hand's shape.
Weights = dict[str, list[float]]


class Network(msgspec.Struct, frozen=True):
    """A small neural network with one hidden layer, which scores a move from named features."""

    # What each feature adds to each hidden unit, and what each unit adds to the score.
    inputs: dict[str, list[float]]
    outputs: list[float]

    def hidden_units(self, features: Features, so_far: list[float] | None = None) -> list[float]:
        """`so_far` is the result for other features, so those that every move shares are added up only once."""
        units = so_far or [0.0] * len(self.outputs)
        for name, amount in features.items():
            if amount:
                units = [unit + amount * weight for unit, weight in zip(units, self.inputs[name], strict=True)]
        return units

    def score(self, units: list[float]) -> float:
        return sum(unit * weight for unit, weight in zip(units, self.outputs, strict=True) if unit > 0)


class Fitted(msgspec.Struct, frozen=True):
    # What each trait of the rules adds to the weights.
    instinct: dict[str, Weights]
    network: Network


@cache
def fitted() -> Fitted:
    return msgspec.json.decode(files("server.bots").joinpath("weights.json").read_bytes(), type=Fitted)


def weights_for(traits: Features, by_trait: dict[str, Weights]) -> Weights:
    total: Weights = {}
    for trait, amount in traits.items():
        for feature, shifts in by_trait.get(trait, {}).items():
            so_far = total.get(feature, [0.0] * len(shifts))
            total[feature] = [weight + amount * shift for weight, shift in zip(so_far, shifts, strict=True)]
    return total
