"""The one way to ask a bot: a seat's view goes in, and a command comes out."""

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
    is_shrewd = level in ("normal", "hard")
    if asking := view.action(Ask):
        wanted = shrewd.instinct(view, level) if is_shrewd else None
        return Ask(wanted.rank if wanted else Rank.parse(asking.choices[-1]))
    if view.action(Give) and (trade := view.your_trade):
        return Give(shrewd.to_give(view, level) if is_shrewd else view.hand[: trade.count])
    return as_a_command(_play(view, level, seed, playouts))


def advise(view: View) -> tuple[Command, Reason]:
    """What `normal` would do, and why."""
    if view.action(Ask) or view.action(Give):
        return choose(view, "normal"), "ask" if view.action(Ask) else "give"
    play = shrewd.instinct(view, "normal")
    return as_a_command(play), reason(view, play)


def as_a_command(play: plays.Play | None) -> Command:
    return Play(play.cards, read_as=play.read_as) if play else Pass()


def _play(view: View, level: Level, seed: int, playouts: int | None) -> plays.Play | None:
    if level == "greedy":
        return simple.greedy(view)
    if level == "keeper":
        return simple.keeper(view)
    if level == "normal" or not view.your_turn:
        return shrewd.instinct(view, "normal")
    # One seed may serve a whole round, and each move still gets draws of its own.
    random = Random(f"{seed} {len(view.moves)}")
    if level == "easy":
        return simple.easy(view, random)
    return shrewd.search(view, np.random.default_rng(random.getrandbits(64)), playouts)
