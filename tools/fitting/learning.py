"""Proximal policy optimisation, with the slopes worked out by hand."""

from itertools import pairwise

import numpy as np

from server.bots.network import LAYERS, Network
from server.bots.tells import COUNTS
from tools.fitting.playing import log_softmax

HIDDEN = {"reader": (192, 128), "context": (160,), "scorer": (80, 40), "critic": (144, 48)}
BATCH = 1024
# A move's chance is not pushed further than this from what it was when the move was made.
CLIP = 0.2
# For a layer's inputs, and for the slopes at its outputs.
DAMPING, _ROWS_WATCHED = (0.05, 0.15), 160


def untrained(inputs, outputs, rng):
    """Each argument is by the network's name. Last layers start small, so that no move is written off untried."""
    weights = {}
    for name, layers in LAYERS.items():
        for layer, (width, size) in zip(layers, pairwise((inputs[name], *HIDDEN[name], outputs[name])), strict=True):
            scale = (0.1 if layer == layers[-1] else 1) * (2 / width) ** 0.5
            weights[layer] = np.vstack([rng.normal(0, scale, (width, size)), np.zeros(size)]).astype(np.float32)
    return weights


class Learner:
    """A network with Adam's running means, which are all that a run needs to be resumed."""

    def __init__(self, arrays):
        self.arrays = arrays
        self.network = Network({layer: arrays[layer] for layers in LAYERS.values() for layer in layers})

    def learn(self, lessons, fill_in, rate, rng):
        """`fill_in` is given `Slopes`, and some of the lessons as one."""
        waiting, whiteners = [], {}
        for at in rng.permutation(len(lessons)):
            waiting.append(lessons[at])
            if sum(len(each[0]) for each in waiting) >= BATCH:
                slopes = Slopes(self.network)
                fill_in(slopes, lessons[at]._make(map(np.concatenate, zip(*waiting, strict=True))))
                for layer, sides in slopes.sides.items():
                    spreads = self._spreads(layer, *sides)
                    if layer not in whiteners:
                        whiteners[layer] = list(map(_whitener, spreads, DAMPING))
                    self._climb(layer, slopes.of(layer), *whiteners[layer], rate)
                waiting.clear()

    def _spreads(self, layer, inputs, slopes):
        """Running means of how a layer's inputs vary together, and of how its slopes do."""
        inputs, slopes = (each[:: len(each) // _ROWS_WATCHED + 1] for each in (inputs, slopes))
        inputs = np.hstack([inputs, np.ones((len(inputs), 1), np.float32)])
        for side, rows in (("inputs", inputs), ("slopes", slopes / (np.mean(slopes**2) ** 0.5 + 1e-12))):
            spread = self.arrays.setdefault(f"{side} {layer}", np.eye(rows.shape[1], dtype=np.float32))
            spread += 0.01 * (rows.T @ rows / len(rows) - spread)
        return self.arrays[f"inputs {layer}"], self.arrays[f"slopes {layer}"]

    def _climb(self, layer, slope, before, after, rate):
        """Adam, as if a layer's inputs were independent, and its outputs. They are so alike that it would crawl."""
        slope = before @ slope @ after
        mean = self.arrays.setdefault(f"mean {layer}", np.zeros_like(slope))
        square = self.arrays.setdefault(f"square {layer}", np.full_like(slope, np.mean(slope**2)))
        mean += 0.1 * (slope - mean)
        square += 0.005 * (slope**2 - square)
        self.arrays[layer] += before @ (rate * mean / (np.sqrt(square) + 1e-7)) @ after


def _whitener(spread, damping):
    variances, axes = np.linalg.eigh(spread)
    return (axes / np.sqrt(np.maximum(variances, 0) + damping)) @ axes.T


class Slopes:
    def __init__(self, network):
        # By layer: its inputs, and the slopes at its outputs.
        self.network, self.sides = network, {}

    def back(self, name, values, slope):
        """Takes what `Network.run` returned, and the slope at its end. Returns that at the first layer's output."""
        for layer, inputs in zip(LAYERS[name][::-1], values[-2::-1], strict=True):
            self.sides[layer] = inputs, slope
            if layer != LAYERS[name][0]:
                weights = self.network.weights[layer][:-1]
                slope = slope * weights.T if weights.shape[1] == 1 else slope @ weights.T
                slope *= inputs > 0
        return slope

    def of(self, layer):
        inputs, slope = self.sides[layer]
        return np.vstack([inputs.T @ slope, np.ones(len(slope), np.float32) @ slope])


def of_reading(slopes, reading):
    reader = slopes.network.run("reader", reading.inputs)
    odds = np.exp(np.minimum(reader[-1].reshape(reading.by_chance.shape) + reading.by_chance, 40))
    truth = np.minimum(reading.held, COUNTS - 1)[..., None] == np.arange(COUNTS)
    slopes.back("reader", reader, (truth - odds / odds.sum(2, keepdims=True)).reshape(len(odds), -1) / len(odds))


def of_playing(slopes, lesson, curiosity):
    """`curiosity` is the reward for keeping moves in doubt."""
    network, count = slopes.network, len(lesson.counts)
    of, starts = np.repeat(np.arange(count), lesson.counts), np.cumsum(lesson.counts) - lesson.counts
    context = network.run("context", lesson.decisions)
    scorer = network.run("scorer", lesson.moves, context[-1][of])
    logs = log_softmax(scorer[-1][:, 0], of, starts)
    chances, taken = np.exp(logs), starts + lesson.taken
    ratios, advantages = np.exp(logs[taken] - lesson.log_chances), lesson.advantages / (lesson.advantages.std() + 1e-6)
    pulls = advantages * np.minimum(ratios, 3) * (np.sign(advantages) * (ratios - 1) < CLIP)
    slope = -chances * (pulls[of] + curiosity * (logs - np.add.reduceat(chances * logs, starts)[of]))
    slope[taken] += pulls
    into_the_context = slopes.back("scorer", scorer, slope[:, None].astype(np.float32) / count)
    slopes.back("context", context, _summed(into_the_context, starts, lesson.counts))

    critic = network.run("critic", lesson.laid_open)
    slopes.back("critic", critic, ((lesson.values + lesson.advantages)[:, None] - critic[-1]) / count)


def _summed(rows, starts, counts):
    """The same as `np.add.reduceat`, which is several times slower down the rows of a wide array."""
    totals, longer = rows[starts], np.flatnonzero(counts > 1)
    for at in range(1, counts.max()):
        totals[longer] += rows[starts[longer] + at]
        longer = longer[counts[longer] > at + 1]
    return totals
