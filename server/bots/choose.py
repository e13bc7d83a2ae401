"""The one way to ask a bot: a seat's view goes in, and a command comes out."""

from functools import partial
from random import Random

import numpy as np

from server.bots import shrewd, simple
from server.bots.reasons import Reason, reason
from server.game import plays
from server.game.cards import Rank
from server.table.commands import Ask, Command, Give, Level, Pass, Play
from server.table.views import View


def choose(view: View, level: Level = "greedy", seed: int = 0, playouts: int | None = None) -> Command:
    """The same view, level and seed always give the same command."""
    is_shrewd, pick = level in ("normal", "hard"), partial(_pick, level=level, seed=seed, playouts=playouts)
    if asking := view.action(Ask):
        wanted = pick(view) if is_shrewd else None
        return Ask(wanted.rank if wanted else Rank.parse(asking.choices[-1]))
    if view.action(Give) and (trade := view.your_trade):
        return Give(shrewd.to_give(view, pick) if is_shrewd else view.hand[: trade.count])
    return as_a_command(pick(view))


def advise(view: View) -> tuple[Command, Reason]:
    """What `normal` would do, and why."""
    if view.action(Ask) or view.action(Give):
        return choose(view, "normal"), "ask" if view.action(Ask) else "give"
    play = shrewd.instinct(view)
    return as_a_command(play), reason(view, play)


def as_a_command(play: plays.Play | None) -> Command:
    return Play(play.cards, read_as=play.read_as) if play else Pass()


def _pick(view: View, level: Level, seed: int, playouts: int | None) -> plays.Play | None:
    if level == "greedy":
        return simple.greedy(view)
    if level == "keeper":
        return simple.keeper(view)
    if level == "normal" or (view.plays and not view.your_turn):
        return shrewd.instinct(view)
    # One seed may serve a whole round, and each move still gets draws of its own.
    random = Random(f"{seed} {len(view.moves)}")
    if level == "easy":
        return simple.easy(view, random)
    return shrewd.search(view, np.random.default_rng(random.getrandbits(64)), playouts)
