"""Trains the bots' networks from nothing, and writes their weights to server/bots/.

In each generation, two workers each play some rounds and learn from them, and their weights are then averaged. A run
that is stopped goes on from its last generation when it is started again. The weights for deep hands are trained last,
from those for the usual ones.
"""

import argparse
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from copy import deepcopy
from functools import partial
from itertools import chain
from multiprocessing import get_context
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from server.bots.features import Outlook
from server.bots.network import LAYERS
from server.bots.pack import COLUMNS
from server.bots.tells import COUNTS, Tells
from server.game.presets import PRESETS
from tools.fitting import learning, playing, tables

ROOT = Path(__file__).parents[2]
WORKERS = 2
# A batch has about this many cards in it, which is 500 rounds of one deck.
CARDS_A_BATCH = 26_000
RATE, CURIOSITY = 1.8e-3, 0.035
# The scores are shrunk to this for deep hands, so that moves which had been written off are tried again.
_REOPENED = 0.25
_REPORTED = 20


class Course(NamedTuple):
    hands: str
    some_table: Callable
    generations: int


def untrained(seed):
    """A few decisions show how wide each network's inputs are."""
    rng = np.random.default_rng(seed)
    rounds = tables.dealt(tables.model_for(PRESETS["classic"], 4), 1, rng)
    outlook = Outlook(rounds, rounds.choices(rounds.unfinished))
    evidence, decisions = Tells(rounds).evidence(rounds, outlook), outlook.decisions()
    shown = (evidence.inputs, decisions, outlook.moves(), outlook.laid_open(decisions, np.array([True])))
    outputs = (COLUMNS * COUNTS, learning.HIDDEN["scorer"][0], 1, 1)
    widths = {name: each.shape[1] for name, each in zip(LAYERS, shown, strict=True)}
    return learning.untrained(widths, dict(zip(LAYERS, outputs, strict=True)), rng)


def generation(flags, course, arrays, number, worker):
    """One worker's part. Returns its arrays, and its wins against keepers, in all and by preset."""
    random = Random(f"{flags.seed} {number} {worker}")
    rng, learner = np.random.default_rng(random.getrandbits(64)), learning.Learner(arrays)
    lessons, readings, wins, work = [], [], defaultdict(list), 0
    while work < flags.moves:
        model = tables.model_for(*course.some_table(random, worker))
        count = min(CARDS_A_BATCH, flags.moves) // int(model.pack.copies.sum())
        batch = playing.Batch(learner.network, model, max(count, 2), rng)
        lessons, readings, work = lessons + batch.lessons, readings + batch.readings, work + batch.work
        wins["all"] += batch.wins_against_keepers
        if model.pack.seats == 4 and model.rules in PRESETS.values():
            wins[model.rules.name] += batch.wins_against_keepers
    left = 1 - number / course.generations
    rate, curiosity = RATE * (0.02 + left), CURIOSITY * (0.1 + left)
    learner.learn(lessons, partial(learning.of_playing, curiosity=curiosity), rate, rng)
    learner.learn(readings, learning.of_reading, rate, rng)
    return arrays, wins


def save(file, arrays):
    """A run that is killed leaves the last whole file."""
    draft = file.with_suffix(".draft.npz")
    np.savez(draft, **arrays)
    draft.replace(file)


def report(number, course, wins):
    rates = "".join(f", {name} {np.mean(wins[name]):.0%}" for name in ("all", *PRESETS) if wins[name])
    print(f"{course.hands.title()} hands, {number} of {course.generations}. First against keepers{rates}", flush=True)


def follow(flags, course, start, workers):
    progress, wins = flags.progress / f"{course.hands}.npz", defaultdict(list)
    arrays = dict(np.load(progress)) if progress.exists() else {"done": 0, **deepcopy(start)}
    for number in range(int(arrays.pop("done")), course.generations):
        futures = [each.submit(generation, flags, course, arrays, number, at) for at, each in enumerate(workers)]
        learned, results = zip(*(future.result() for future in futures), strict=True)
        names = set().union(*learned)
        arrays = {name: np.mean([each[name] for each in learned if name in each], axis=0) for name in names}
        for key, won in (item for each in results for item in each.items()):
            wins[key] += won
        if (number + 1) % _REPORTED == 0:
            report(number + 1, course, wins)
            wins.clear()
        save(progress, {"done": number + 1, **arrays})
    return arrays


def train(flags, workers):
    """Returns the weights as they are stored."""
    flags.progress.mkdir(parents=True, exist_ok=True)
    usual = follow(flags, Course("usual", tables.some_table, flags.generations), untrained(flags.seed), workers)
    reopened = usual | {"scorer.2": _REOPENED * usual["scorer.2"]}
    deep = follow(flags, Course("deep", tables.deep_table, max(flags.generations * 2 // 5, 1)), reopened, workers)
    return {
        f"{hands} {layer}": arrays[layer].astype(np.float16)
        for hands, arrays in (("usual", usual), ("deep", deep))
        for layer in chain(*LAYERS.values())
    }


def flags_of(arguments):
    parser = argparse.ArgumentParser(prog="make fit", description=__doc__)
    parser.add_argument("--generations", type=int, default=600, help="deep hands get two fifths as many")
    parser.add_argument("--moves", type=int, default=400_000, help="weighed by each worker in a generation")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--progress", type=Path, default=ROOT / "dist" / "fit", help="delete it to start afresh")
    parser.add_argument("--out", type=Path, default=ROOT / "server" / "bots" / "weights.npz")
    return parser.parse_args(arguments)


def main():
    flags = flags_of(None)
    with ExitStack() as stack:
        # Each has a pool of its own, so that it keeps the models of its own rules.
        workers = [stack.enter_context(ProcessPoolExecutor(1, get_context("spawn"))) for _ in range(WORKERS)]
        np.savez_compressed(flags.out, **train(flags, workers))


if __name__ == "__main__":
    main()
