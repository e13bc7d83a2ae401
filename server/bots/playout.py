"""The rest of a round on the fast model. A differential test holds this equal to `Round`."""

from collections.abc import Sequence
from typing import NamedTuple

from server.bots.model import Model, Policy, Top


class Position(NamedTuple):
    """What is face up. Players are seat numbers."""

    top: Top
    owner: int | None
    turn: int
    finishers: int = 0
    offenders: int = 0


def play_out(model: Model, start: Position, deal: Sequence[int], policies: Sequence[Policy], play: int, me: int) -> int:
    """The place of seat `me`, from 0, when the seat in turn makes `play` and everybody then follows their policy.

    A square out of turn is always taken, as bots take it. This is one function because a search spends its time here.
    """
    top, owner, seat, finishers, offenders = start
    hands = list(deal)
    seats, empty, out_clears = len(hands), model.empty, model.rules.going_out_clears
    while True:
        clears = skips = False
        if play:
            top, column, size, clears, transparent, skips, bad = top.outcomes.get(play) or model.outcome(top, play)
            held = hands[seat] & column
            hands[seat] ^= held ^ (held >> size & column)
            if not transparent:
                owner = seat
            if not hands[seat]:
                if seat == me:
                    return seats - 1 - offenders if bad else finishers
                finishers += not bad
                offenders += bad
                if finishers + offenders == seats - 1:
                    return finishers
                clears = clears or out_clears

        while not clears:
            seat = (seat + 1) % seats
            if seat == owner:
                clears = True
            elif hands[seat]:
                if not skips:
                    break
                skips = False
        if clears:
            top, owner = empty, None
            while not hands[seat]:
                seat = (seat + 1) % seats

        play = 0
        if steals := top.steals:
            for other, hand in enumerate(hands):
                if hand & steals and other != seat:
                    seat, play = other, 1 << (hand & steals).bit_length() - 1
                    break
        if not play and hands[seat] & top.legal:
            play = policies[seat](hands[seat], top)
