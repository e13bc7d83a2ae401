"""Trains the bots' networks from nothing, and writes their weights to server/bots/.

In each generation, two workers each play some rounds and learn from them, and their weights are then averaged. A run
that is stopped goes on from its last generation when it is started again.
"""

import argparse
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from multiprocessing import get_context
from pathlib import Path
from random import Random

import numpy as np

from server.bots.features import DEPTHS, Outlook
from server.bots.network import LAYERS, Judged, laid_open
from server.bots.pack import COLUMNS
from server.game.presets import PRESETS
from tools.fitting import learning, playing, tables

ROOT = Path(__file__).parents[2]
WORKERS = 2
# A batch has about this many cards in it, which is 500 rounds of one deck.
CARDS_A_BATCH = 26_000
RATE, CURIOSITY = 2.5e-3, 0.035
_REPORTED = 20


def untrained(seed):
    """A few decisions show how wide each network's inputs are."""
    rng = np.random.default_rng(seed)
    rounds = tables.dealt(tables.model_for(PRESETS["classic"], 4), 1, rng)
    outlook = Outlook(rounds, rounds.choices(rounds.unfinished))
    evidence, beliefs = outlook.evidence(), np.zeros((1, 3, COLUMNS, DEPTHS), np.float32)
    judged = Judged(outlook, evidence, beliefs, *outlook.describe(beliefs), None)
    shown = (evidence[0], judged.decisions, judged.moves, laid_open(rounds, judged))
    outputs = (COLUMNS * DEPTHS, learning.HIDDEN["scorer"][0], 1, 1)
    widths = {name: each.shape[1] for name, each in zip(LAYERS, shown, strict=True)}
    return learning.untrained(widths, dict(zip(LAYERS, outputs, strict=True)), rng)


def generation(flags, arrays, number, worker):
    """One worker's part. Returns its arrays, and its wins against each style under the presets."""
    random = Random(f"{flags.seed} {number} {worker}")
    rng, learner = np.random.default_rng(random.getrandbits(64)), learning.Learner(arrays)
    lessons, wins = [], defaultdict(list)
    # Moves are what take the time, so counting those keeps the workers in step.
    while sum(len(each.moves) for each in lessons) < flags.moves:
        model = tables.model_for(*tables.some_table(random, worker))
        count = min(CARDS_A_BATCH, flags.moves) // int(model.pack.copies.sum())
        made, won = playing.lessons(learner.network, model, max(count, 2), rng)
        lessons += made
        if model.pack.seats == 4 and model.rules in PRESETS.values():
            for style, results in won.items():
                wins[model.rules.name, style] += results.tolist()
    left = 1 - number / flags.generations
    learner.learn(lessons, RATE * (0.02 + left), CURIOSITY * (0.1 + left), rng)
    return arrays, wins


def save(file, arrays):
    """A run that is killed leaves the last whole file."""
    draft = file.with_suffix(".draft.npz")
    np.savez(draft, **arrays)
    draft.replace(file)


def publish(arrays, file):
    np.savez_compressed(file, **{layer: arrays[layer].astype(np.float16) for each in LAYERS.values() for layer in each})


def report(number, flags, wins):
    rates = [f"{name} {np.mean(wins[name, playing.KEEPER]):.0%}" for name in PRESETS if wins[name, playing.KEEPER]]
    print(f"Generation {number} of {flags.generations}. First against keepers: {', '.join(rates)}", flush=True)


def train(flags, workers):
    flags.progress.mkdir(parents=True, exist_ok=True)
    progress, wins = flags.progress / "latest.npz", defaultdict(list)
    arrays = dict(np.load(progress)) if progress.exists() else {"done": 0, **untrained(flags.seed)}
    for number in range(int(arrays.pop("done")), flags.generations):
        futures = [each.submit(generation, flags, arrays, number, at) for at, each in enumerate(workers)]
        learned, results = zip(*(future.result() for future in futures), strict=True)
        arrays = {name: np.mean([each[name] for each in learned], axis=0) for name in learned[0]}
        for key, won in (item for each in results for item in each.items()):
            wins[key] += won
        if (number + 1) % _REPORTED == 0:
            report(number + 1, flags, wins)
            wins.clear()
        save(progress, {"done": number + 1, **arrays})
    return arrays


def flags_of(arguments):
    parser = argparse.ArgumentParser(prog="make fit", description=__doc__)
    parser.add_argument("--generations", type=int, default=480)
    parser.add_argument("--moves", type=int, default=350_000, help="weighed by each worker in a generation")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--progress", type=Path, default=ROOT / "dist" / "fit", help="delete it to start afresh")
    parser.add_argument("--out", type=Path, default=ROOT / "server" / "bots" / "weights.npz")
    return parser.parse_args(arguments)


def main():
    flags = flags_of(None)
    with ExitStack() as stack:
        # Each has a pool of its own, so that it keeps the models of its own rules.
        workers = [stack.enter_context(ProcessPoolExecutor(1, get_context("spawn"))) for _ in range(WORKERS)]
        publish(train(flags, workers), flags.out)


if __name__ == "__main__":
    main()
