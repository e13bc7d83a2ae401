"""A small neural network with one hidden layer, which scores a move from named features."""

import msgspec

from server.bots.features import Features


class Network(msgspec.Struct, frozen=True):
    # What each feature adds to each hidden unit, and what each unit adds to the score.
    inputs: dict[str, list[float]]
    outputs: list[float]

    def felt(self, features: Features, so_far: list[float] | None = None) -> list[float]:
        """The hidden units. What every move shares need only be added up once."""
        units = so_far or [0.0] * len(self.outputs)
        for name, amount in features.items():
            if amount:
                units = [unit + amount * weight for unit, weight in zip(units, self.inputs[name], strict=True)]
        return units

    def score(self, units: list[float]) -> float:
        return sum(unit * weight for unit, weight in zip(units, self.outputs, strict=True) if unit > 0)
