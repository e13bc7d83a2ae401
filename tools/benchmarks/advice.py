"""Whether a review's figures are true. Run it with `make bench-review`.

A bot plays rounds against three others and is reviewed. Each turning point is then played out afresh in two ways: on
new guesses at the hidden cards, and on the real deal with `normal` in every seat.
"""

import argparse
import time
from functools import partial
from math import sqrt
from statistics import fmean, median, stdev

import msgspec
import numpy as np

from server.bots.second_look import compared, second_look
from server.cli.arena import each_round
from server.cli.contest import Contest
from server.game.pile import Move
from server.game.presets import PRESETS
from server.game.record import Record, set_up
from server.lobby.history import decisions
from server.lobby.history.reviews import MOST_TURNING_POINTS
from tests.bots.tables import recorded

PLAYER = "Bot 0"
FRESH_DEALS = 200


def place_after(record, number, play):
    contest = Contest(PRESETS["classic"], ["normal"] * 4, 0, 0)
    contest.round, moves = set_up(record)
    for move in (*moves[: number - 1], Move(PLAYER, play.cards, play.read_as) if play else Move(PLAYER)):
        contest.round.move(move)
    return contest.finish().index(PLAYER)


def one_round(flags, number):
    """The CPU time of its review, and each turning point's gain: as stated, on fresh deals and on the real one."""
    stored = recorded(PRESETS[flags.rules], [flags.player, *["normal"] * 3], f"{flags.seed} {number}", flags.later)
    record, began = msgspec.json.decode(stored, type=Record), time.process_time()
    looks = ((each, second_look(each.view, each.chosen)) for each in decisions.decisions(stored, PLAYER))
    points = sorted((pair for pair in looks if pair[1]), key=lambda pair: -pair[1].gain)[:MOST_TURNING_POINTS]
    seconds, gains = time.process_time() - began, []
    for (move, view, chosen), (better, stated, *_) in points:
        places = compared(view, [chosen, better], FRESH_DEALS, np.random.default_rng([flags.seed, number])).places
        real = place_after(record, move, *chosen) - place_after(record, move, *better) if move else None
        gains.append((stated, float((places[0] - places[1]).mean()), real))
    return seconds, gains


def with_its_error(gains):
    return f"{fmean(gains):.2f} ± {1.96 * stdev(gains) / sqrt(len(gains)):.2f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", default="classic", choices=PRESETS)
    parser.add_argument("--player", default="easy")
    parser.add_argument("--later", action="store_true", help="rounds with an exchange")
    parser.add_argument("--rounds", type=int, default=100)
    parser.add_argument("--seed", type=int, default=20261231)
    flags = parser.parse_args()
    seconds, rounds = zip(*each_round(partial(one_round, flags), flags.rounds), strict=True)
    stated, fresh, real = zip(*(point for points in rounds for point in points), strict=True)
    print(f"{len(stated)} turning points, in {sum(map(bool, rounds))} of {flags.rounds} rounds")
    print(f"{real.count(None)} of them in the exchange, which has no figure for the real deal")
    print(f"Places gained: {fmean(stated):.2f} stated, {with_its_error(fresh)} on fresh deals")
    print(f"On the real deal: {with_its_error([gain for gain in real if gain is not None])}")
    print(f"CPU for a review: {median(seconds):.1f} s at the median, {max(seconds):.1f} s at worst")


if __name__ == "__main__":
    main()
