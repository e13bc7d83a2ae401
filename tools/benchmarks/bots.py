"""Prints the tables of docs/bots.md. Run it with `make bench-bots`."""

import argparse
import time
from functools import partial
from random import Random
from statistics import median
from typing import NamedTuple

from server.bots.choose import as_a_command, choose
from server.cli.arena import each_round, figures_of
from server.cli.contest import Contest, name_of
from server.game.pile import stranded, strength
from server.game.plays import splits_a_set
from server.game.presets import PRESETS
from tests.bots.tables import random_rules


class Match(NamedTuple):
    bot: str
    other: str
    rules: str
    rounds: int
    seats: int = 4
    later: bool = False


MATCHES = [
    *(Match("hard", "normal", rules, 1000) for rules in ("classic", "tycoon", "daifugo", "regional")),
    *(Match("hard", other, "classic", 600) for other in ("keeper", "greedy")),
    *(Match(bot, "sprinter", "tycoon", 600) for bot in ("hard", "normal")),
    Match("hard", "normal", "regional", 480, seats=8),
    Match("hard", "normal", "tycoon", 480, later=True),
    *(Match("normal", "keeper", rules, 2000) for rules in PRESETS),
    *(Match("normal", other, "classic", 2000) for other in ("greedy", "easy")),
    *(Match("easy", other, "classic", 2000) for other in ("greedy", "keeper", "normal")),
]


def sprinter(view):
    """A style that no network has met. It sheds its largest sets first, and its highest once anybody is nearly out."""
    safe = [play for play in view.plays if not stranded(view.rules, view.pile, view.hand, play)]
    if not (safe and view.your_turn):
        return choose(view, "keeper")
    hurry = any(0 < seat.cards <= 3 for seat in view.seats) and bool(view.pile.top)

    def appeal(play):
        height = strength(view.rules, view.pile, play.rank)
        return not splits_a_set(view.hand, play), height if hurry else 3 * play.size - height

    return as_a_command(max(safe, key=appeal))


def place(match, rules, seed, number):
    """1 or 2. Only first place is counted, so the round is left once that is settled."""
    other = sprinter if match.other == "sprinter" else match.other
    contest = Contest(rules, [match.bot, *[other] * (match.seats - 1)], seed, number, later=match.later)
    while not (ahead := contest.round.ranking or contest.round.finishers):
        contest.move()
    return 1 if ahead[0] == name_of(0) else 2


def first_places(flags, match, rules):
    rounds = round(match.rounds * flags.scale)
    return figures_of(match.bot, list(each_round(partial(place, match, rules, flags.seed), rounds)))


def matches(flags):
    for match in (each for each in MATCHES if flags.only in f"{each.bot} {each.other} {each.rules}"):
        found = first_places(flags, match, PRESETS[match.rules])
        rules = f"`{match.rules}`" + f", {match.seats} seats" * (match.seats != 4) + ", later rounds" * match.later
        low, high = (100 * each for each in found.first_interval)
        cells = f"`{match.bot}` | `{match.other}` | {rules} | {round(match.rounds * flags.scale):,}"
        print(f"| {cells} | {found.first:.1%} ({low:.1f} to {high:.1f}) |", flush=True)


def options(flags):
    random = Random(flags.seed)
    shares = [first_places(flags, Match("normal", "keeper", "", 600), random_rules(random)).first for _ in range(20)]
    print("`normal` against `keeper`, under random options:", *(f"{share:.1%}" for share in shares))
    print(f"Lowest {min(shares):.1%}, median {median(shares):.1%}, highest {max(shares):.1%}")


def speed(flags):
    def timed(view):
        began = time.process_time()
        command = choose(view, level)
        if len(view.plays) + view.can_pass > 1:
            seconds.append(time.process_time() - began)
        return command

    for rules, seats in (("classic", 4), ("daifugo", 4), ("classic", 16)):
        for level in ("normal", "hard"):
            seconds = []
            for number in range(12):
                Contest(PRESETS[rules], [timed, *["normal"] * (seats - 1)], flags.seed, number).finish()
            print(
                f"| `{level}` | `{rules}` | {seats} | {1000 * median(seconds):.1f} ms | {1000 * max(seconds):.0f} ms |"
            )


def main():
    parts = {part.__name__: part for part in (matches, options, speed)}
    parser = argparse.ArgumentParser(prog="make bench-bots", description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=parts, default=list(parts))
    parser.add_argument("--only", default="", help="the matches that have these words, such as 'hard normal'")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the rounds")
    parser.add_argument("--seed", type=int, default=20261229)
    flags = parser.parse_args()
    for name in flags.parts:
        parts[name](flags)


if __name__ == "__main__":
    main()
