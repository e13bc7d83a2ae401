"""The numbers behind `judgement` and `network`. `make fit` writes them to `weights.json`."""

from functools import cache
from importlib.resources import files

import msgspec

from server.bots.features import Features
from server.bots.network import Network

# For each feature of a move, a weight for each number in the hand's shape.
Weights = dict[str, list[float]]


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
