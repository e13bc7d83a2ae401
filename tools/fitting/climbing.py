"""Gradient ascent on the prize that a player would win who chose by the softmax of the moves' scores."""

import numpy as np

from tools.fitting.samples import Samples, names

BATCH = 2048
HIDDEN = 56
# These pull the weights towards 0, so that a rare trait or feature is not fitted to luck.
INSTINCT_DECAY = 6e-6
NETWORK_DECAY = 2e-5


class Adam:
    """Changes its array in place."""

    def __init__(self, weights, decay):
        self.weights, self._decay, self._steps = weights, decay, 0
        self._momentum, self._energy = np.zeros_like(weights), np.zeros_like(weights)

    def climb(self, slope, rate):
        slope, self._steps = slope - self._decay * self.weights, self._steps + 1
        self._momentum += 0.1 * (slope - self._momentum)
        self._energy += 0.01 * (slope**2 - self._energy)
        momentum, energy = self._momentum / (1 - 0.9**self._steps), self._energy / (1 - 0.99**self._steps)
        self.weights += rate * momentum / (np.sqrt(energy) + 1e-4)


def batches(samples, random):
    count = len(samples.prizes)
    for rows in np.array_split(random.permutation(count), count // BATCH + 1):
        yield Samples(*(part[rows].astype(np.float32) for part in samples))


def pulls(scores, prizes):
    """The slope of the mean prize against each score. A choice that isn't there has no prize."""
    scores = np.where(np.isnan(prizes), -np.inf, scores)
    chances = np.exp(scores - scores.max(1, keepdims=True))
    chances /= chances.sum(1, keepdims=True)
    prizes = np.nan_to_num(prizes)
    return chances * (prizes - (chances * prizes).sum(1, keepdims=True)) / len(prizes)


class InstinctFit:
    """The weights of `server.bots.instinct`."""

    def __init__(self):
        shape = (len(names().traits) * len(names().shapes), len(names().moves))
        self._adam = Adam(np.zeros(shape, np.float32), INSTINCT_DECAY)

    def learn(self, batch, rate):
        context = (batch.traits[:, :, None] * batch.shapes[:, None, :]).reshape(len(batch.prizes), -1)
        pull = pulls(np.einsum("nmf,nf->nm", batch.moves, context @ self._adam.weights), batch.prizes)
        self._adam.climb(context.T @ np.einsum("nm,nmf->nf", pull, batch.moves), rate)

    def by_trait(self):
        tables = _rounded(self._adam.weights).reshape(len(names().traits), -1, len(names().moves))
        return {
            trait: {name: row.tolist() for name, row in zip(names().moves, table.T, strict=True) if row.any()}
            for trait, table in zip(names().traits, tables, strict=True)
        }


class NetworkFit:
    """The weights of `server.bots.weights.Network`."""

    def __init__(self, random):
        self._move_names = [*names().moves, *names().afters]
        self._shared_names = [*names().traits, *names().shapes, *names().tables]
        shapes = (len(self._move_names), HIDDEN), (len(self._shared_names), HIDDEN), HIDDEN
        self._adams = [Adam(random.normal(0, 0.12, shape).astype(np.float32), NETWORK_DECAY) for shape in shapes]

    def learn(self, batch, rate):
        for_moves, for_shared, outputs = (adam.weights for adam in self._adams)
        moves = np.concatenate([batch.moves, batch.afters], 2).reshape(-1, len(for_moves))
        shared = np.concatenate([batch.traits, batch.shapes, batch.tables], 1)
        hidden = np.maximum((moves @ for_moves).reshape(len(shared), -1, HIDDEN) + (shared @ for_shared)[:, None], 0)
        pull = pulls(hidden @ outputs, batch.prizes)
        back = pull[:, :, None] * outputs * (hidden > 0)
        slopes = moves.T @ back.reshape(-1, HIDDEN), shared.T @ back.sum(1), pull.ravel() @ hidden.reshape(-1, HIDDEN)
        for adam, slope in zip(self._adams, slopes, strict=True):
            adam.climb(slope, rate)

    def layers(self):
        for_moves, for_shared, outputs = (_rounded(adam.weights).tolist() for adam in self._adams)
        inputs = dict(zip([*self._move_names, *self._shared_names], [*for_moves, *for_shared], strict=True))
        return {"inputs": inputs, "outputs": outputs}


def _rounded(weights):
    # Adding 0 turns -0 into 0.
    return weights.astype(float).round(2) + 0.0
