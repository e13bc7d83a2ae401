"""Prints the tables of docs/bots.md. Run it with `make bench-bots`."""

import argparse
import time
from functools import partial
from operator import sub
from random import Random
from statistics import fmean, median, stdev
from typing import NamedTuple

from server.bots.choose import as_a_command, choose
from server.cli.arena import each_round
from server.cli.contest import Contest, name_of
from server.game.pile import stranded, strength
from server.game.plays import splits_a_set
from server.game.presets import PRESETS
from server.table.commands import Ask, Give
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
    Match("hard", "keeper", "classic", 400),
    Match("hard", "greedy", "classic", 600),
    Match("hard", "sprinter", "tycoon", 800),
    Match("hard", "normal", "regional", 1200, seats=8),
    Match("hard", "normal", "tycoon", 400, later=True),
    *(Match("normal", "offhand", rules, 1000, later=True) for rules in ("regional", "tycoon")),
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


def offhand(view):
    """Plays as `normal` does, but asks for the highest rank and gives back its lowest cards."""
    return choose(view, "keeper" if view.action(Ask) or view.action(Give) else "normal")


STYLES = {style.__name__: style for style in (sprinter, offhand)}


def wins(match, rules, seed, number):
    """Only first place is counted, so the round is left once that is settled."""
    others = [STYLES.get(match.other, match.other)] * (match.seats - 1)
    contest = Contest(rules, [match.bot, *others], seed, number, later=match.later)
    while not (ahead := contest.round.ranking or contest.round.finishers):
        contest.move()
    return ahead[0] == name_of(0)


def by_deal(flags, match, rules):
    """The percentage of each deal's rotations that the bot won. Deals are independent, and their rounds are not."""
    seats, deals = match.seats, max(round(match.rounds * flags.scale / match.seats), 2)
    won = list(each_round(partial(wins, match, rules, flags.seed), deals * seats))
    return [100 * fmean(won[at : at + seats]) for at in range(0, len(won), seats)]


def with_its_interval(shares):
    mean, reach = fmean(shares), 1.96 * stdev(shares) / len(shares) ** 0.5
    return f"{mean:.1f} ({mean - reach:.1f} to {mean + reach:.1f})"


def matches(flags):
    for match in (each for each in MATCHES if flags.only in f"{each.bot} {each.other} {each.rules}"):
        shares, lead = by_deal(flags, match, PRESETS[match.rules]), ""
        if match.bot == "hard" and match.other != "normal":
            normals = by_deal(flags, match._replace(bot="normal"), PRESETS[match.rules])
            lead = with_its_interval(list(map(sub, shares, normals)))
        rules = f"`{match.rules}`" + f", {match.seats} seats" * (match.seats != 4) + ", later rounds" * match.later
        cells = f"`{match.bot}` | `{match.other}` | {rules} | {len(shares) * match.seats:,}"
        print(f"| {cells} | {with_its_interval(shares)} | {lead} |", flush=True)


def options(flags):
    random = Random(flags.seed)
    shares = [fmean(by_deal(flags, Match("normal", "keeper", "", 600), random_rules(random))) for _ in range(20)]
    print("`normal` against `keeper`, under random options:", *(f"{share:.1f}" for share in shares))
    print(f"Lowest {min(shares):.1f}%, median {median(shares):.1f}%, highest {max(shares):.1f}%")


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
    parser.add_argument("--seed", type=int, default=20261231)
    flags = parser.parse_args()
    for name in flags.parts:
        parts[name](flags)


if __name__ == "__main__":
    main()
