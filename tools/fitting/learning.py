"""Proximal policy optimisation, with the slopes worked out by hand."""

from itertools import pairwise

import numpy as np

from server.bots.network import LAYERS, Network, chance_of
from tools.fitting.playing import Lesson, log_softmax

HIDDEN = {"reader": (96,), "context": (160,), "scorer": (112, 48), "critic": (144, 48)}
BATCH = 1536
# A move's chance is not pushed further than this from what it was when the move was made.
CLIP = 0.2
DAMPING, _ROWS_WATCHED = 0.05, 128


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

    def learn(self, lessons, rate, curiosity, rng):
        """`curiosity` is the reward for keeping moves in doubt."""
        waiting, whiteners = [], None
        for at in rng.permutation(len(lessons)):
            waiting.append(lessons[at])
            if sum(len(each.counts) for each in waiting) >= BATCH:
                parts = (np.concatenate([vars(each)[name] for each in waiting]) for name in list(vars(waiting[0]))[1:])
                found, inputs = slopes(self.network, Lesson((), *parts), curiosity)
                self._watch(inputs)
                whiteners = whiteners or {layer: _whitener(self.arrays[f"spread {layer}"]) for layer in found}
                self._climb(found, whiteners, rate)
                waiting.clear()

    def _watch(self, inputs):
        for layer, rows in inputs.items():
            some = rows[:: len(rows) // _ROWS_WATCHED + 1]
            some = np.hstack([some, np.ones((len(some), 1), np.float32)])
            spread = self.arrays.setdefault(f"spread {layer}", np.eye(some.shape[1], dtype=np.float32))
            spread += 0.01 * (some.T @ some / len(some) - spread)

    def _climb(self, slopes, whiteners, rate):
        """Adam, as if each layer's inputs were independent. They are so alike that it would otherwise crawl."""
        for layer, whitener in whiteners.items():
            slope = whitener @ slopes[layer]
            mean = self.arrays.setdefault(f"mean {layer}", np.zeros_like(slope))
            square = self.arrays.setdefault(f"square {layer}", np.full_like(slope, np.mean(slope**2)))
            mean += 0.1 * (slope - mean)
            square += 0.005 * (slope**2 - square)
            self.arrays[layer] += whitener @ (rate * mean / (np.sqrt(square) + 1e-7))


def _whitener(spread):
    variances, axes = np.linalg.eigh(spread)
    return (axes / np.sqrt(np.maximum(variances, 0) + DAMPING)) @ axes.T


def slopes(network, lesson, curiosity):
    found, seen, count = {}, {}, len(lesson.counts)
    of, starts = np.repeat(np.arange(count), lesson.counts), np.cumsum(lesson.counts) - lesson.counts

    def back(name, values, slope):
        """Returns the slope at the first layer's output."""
        for layer, inputs in zip(LAYERS[name][::-1], values[-2::-1], strict=True):
            seen[layer] = inputs
            found[layer] = np.vstack([inputs.T @ slope, np.ones(len(slope), np.float32) @ slope])
            if layer != LAYERS[name][0]:
                weights = network.weights[layer][:-1]
                slope = slope * weights.T if weights.shape[1] == 1 else slope @ weights.T
                slope *= inputs > 0
        return slope

    context = network.run("context", lesson.decisions)
    scorer = network.run("scorer", lesson.moves, context[-1][of])
    logs = log_softmax(scorer[-1][:, 0], of, starts)
    chances, taken = np.exp(logs), starts + lesson.taken
    ratios, advantages = np.exp(logs[taken] - lesson.log_chances), lesson.advantages / (lesson.advantages.std() + 1e-6)
    pulls = advantages * np.minimum(ratios, 3) * (np.sign(advantages) * (ratios - 1) < CLIP)
    slope = -chances * (pulls[of] + curiosity * (logs - np.add.reduceat(chances * logs, starts)[of]))
    slope[taken] += pulls
    into_the_context = back("scorer", scorer, slope[:, None].astype(np.float32) / count)
    back("context", context, _summed(into_the_context, starts, lesson.counts))

    critic = network.run("critic", lesson.laid_open)
    back("critic", critic, ((lesson.values + lesson.advantages)[:, None] - critic[-1]) / count)
    reader = network.run("reader", lesson.evidence)
    back("reader", reader, (lesson.truth - chance_of(reader[-1] + lesson.by_chance)) / len(lesson.truth))
    return found, seen


def _summed(rows, starts, counts):
    """The same as `np.add.reduceat`, which is several times slower down the rows of a wide array."""
    totals, longer = rows[starts] + rows[starts + 1], np.flatnonzero(counts > 2)
    for at in range(2, counts.max()):
        totals[longer] += rows[starts[longer] + at]
        longer = longer[counts[longer] > at + 1]
    return totals
