"""`presidents arena`: many rounds of bot against bot, and their figures."""

import json
import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import sqrt
from multiprocessing import get_context
from statistics import fmean
from typing import NamedTuple, TypeVar, cast, get_args

from rich.console import Console
from rich.progress import track

from server.cli.contest import Bot, Contest, name_of
from server.faults import CannotStart
from server.game.clashes import nonsense
from server.game.options import parse, written
from server.game.presets import preset
from server.game.refusal import Refused
from server.game.rules import OPTIONS, Rules
from server.table.commands import Level

_Z95 = 1.96
_Result = TypeVar("_Result")


class BotResult(NamedTuple):
    name: str
    first: float
    first_interval: tuple[float, float]
    mean_place: float
    mean_place_interval: tuple[float, float]


def arena(
    rules_name: str,
    typed_options: Sequence[str],
    bots: str,
    rounds: int,
    seed: int,
    jobs: int | None,
    as_json: bool,
    playouts: int | None,
    later: bool,
) -> int:
    changes = dict(map(_option, typed_options))
    try:
        rules = preset(rules_name).with_options(changes)
    except Refused as refusal:
        raise CannotStart(refusal.reason) from None
    if reason := nonsense(rules, len(bots.split(","))):
        raise CannotStart(reason)
    levels = _levels(rules, bots)
    for flag, value in (("--rounds", rounds), ("--jobs", jobs), ("--playouts", playouts)):
        if value is not None and value < 1:
            raise CannotStart(f"{flag} must be at least 1")

    play = partial(play_round, rules, levels, seed, playouts=playouts, later=later)
    results = each_round(play, rounds, jobs)
    if sys.stderr.isatty():
        results = iter(track(results, "Playing", total=rounds, console=Console(stderr=True), transient=True))
    figures = [_figures(*bot) for bot in zip(levels, zip(*results, strict=True), strict=True)]
    if as_json:
        report = {"rounds": rounds, "rules": rules.name, "options": changes, "seed": seed, "later": later}
        print(json.dumps(report | {"bots": [bot._asdict() for bot in figures]}))
        return 0
    named = " ".join([rules.name, *(f"{name}={written(rules.options[name])}" for name in changes)])
    print(
        f"{named}, {rounds:,} {'later ' * later}{'round' if rounds == 1 else 'rounds'}, seed {seed}, with 95% intervals"
    )
    print(f"{'bot':8}{'first':26}mean place")
    for name, first, (low, high), place, (best, worst) in figures:
        print(f"{name:8}{f'{first:.1%} ({low:.1%} to {high:.1%})':26}{place:.2f} ({best:.2f} to {worst:.2f})")
    return 0


def play_round(
    rules: Rules, bots: Sequence[Bot], seed: int, number: int, playouts: int | None = None, later: bool = False
) -> list[int]:
    """Each bot's place, from 1. It depends only on the arguments, so it doesn't matter which process plays it."""
    ranking = Contest(rules, bots, seed, number, playouts, later).finish()
    return [ranking.index(name_of(index)) + 1 for index in range(len(bots))]


def _option(text: str) -> tuple[str, object]:
    name, equals, value = text.partition("=")
    if not equals:
        raise CannotStart(f"Write --option as NAME=VALUE, such as jokers=true, not {text[:30]!r}")
    name = name.strip().lower().replace("-", "_")
    return name, parse(value.strip(), OPTIONS[name]) if name in OPTIONS else value


def _levels(rules: Rules, bots: str) -> list[Level]:
    names, known = [name.strip().lower() for name in bots.split(",")], get_args(Level)
    for name in names:
        if name not in known:
            raise CannotStart(f"There is no bot called {name[:30]!r}. Choose from {', '.join(known)}")
    if not rules.min_players <= len(names) <= rules.max_players:
        raise CannotStart(f"{rules.name} takes {rules.min_players} to {rules.max_players} bots, not {len(names)}")
    return cast(list[Level], names)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def each_round(play: Callable[[int], _Result], rounds: int, jobs: int | None = None) -> Iterator[_Result]:
    jobs = min(jobs or _cores(), rounds)
    if jobs == 1:
        yield from map(play, range(rounds))
        return
    # Spawned, since the progress bar has a thread. Ctrl-C is left to this process, which ends the workers.
    with get_context("spawn").Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap(play, range(rounds), chunksize=4)


def _figures(name: str, places: Sequence[int]) -> BotResult:
    rounds, mean = len(places), fmean(places)
    first = places.count(1) / rounds
    # Wilson's interval, which stays honest near 0 and 1.
    pull = _Z95**2 / rounds
    centre = (first + pull / 2) / (1 + pull)
    reach = sqrt(pull * first * (1 - first) + pull**2 / 4) / (1 + pull)
    error = _Z95 * sqrt(sum((place - mean) ** 2 for place in places) / max(rounds - 1, 1) / rounds)
    return BotResult(
        name,
        round(first, 4),
        (round(max(centre - reach, 0), 4), round(centre + reach, 4)),
        round(mean, 4),
        (round(max(mean - error, 1), 4), round(mean + error, 4)),
    )
