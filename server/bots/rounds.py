"""Many rounds under one set of rules, played in step. A test holds their turns and places equal to `Round`'s."""

from copy import copy
from typing import Literal, NamedTuple

import numpy as np

from server.bots.model import PASS, Model
from server.bots.pack import COLUMNS, Array

NOBODY = -1
# Places go by these. Whoever goes out is given how many did so before, or for a bad finish that many under `_LAST`.
_STILL_IN, _LAST = 40, 100

Task = Literal["play", "give", "ask"]


class Choices(NamedTuple):
    """A decision in each of some rounds, and the moves that are open at each, in one list."""

    rounds: Array
    seats: Array
    # For each move, which of the decisions it belongs to. These never fall.
    of: Array
    moves: Array
    task: Task = "play"
    # In an exchange, how many cards are still to be chosen.
    owed: int = 0

    @property
    def starts(self) -> Array:
        return np.searchsorted(self.of, np.arange(len(self.rounds)))

    @property
    def counts(self) -> Array:
        return np.bincount(self.of, minlength=len(self.rounds))

    def only(self, wanted: Array) -> "Choices":
        kept = wanted[self.of]
        of = (np.cumsum(wanted) - 1)[self.of[kept]]
        return self._replace(rounds=self.rounds[wanted], seats=self.seats[wanted], of=of, moves=self.moves[kept])

    def best(self, scores: Array) -> Array:
        """For each decision, where in the list its first move with the highest score is."""
        starts = self.starts
        highest = np.flatnonzero(scores == np.maximum.reduceat(scores, starts)[self.of])
        return highest[np.searchsorted(highest, starts)]


class Rounds:
    """Each array has a row for each round, and most then have one for each seat."""

    def __init__(self, model: Model, count: int) -> None:
        """Nobody holds any cards yet."""
        pack, seats = model.pack, (count, model.pack.seats)
        self.model = model
        # Only these three are hidden from the other seats.
        self.hands = np.zeros((*seats, len(pack.kinds)), np.int8)
        self.columns = np.zeros((*seats, COLUMNS), np.int8)
        self.held = np.zeros((*seats, model.goes.shape[-1]), np.uint64)
        self.sizes = np.zeros(seats, np.int8)
        self.unplayed = np.tile(pack.copies, (count, 1))
        self.unplayed_columns = self.unplayed @ pack.to_columns
        self.top = np.full(count, model.empty)
        self.turn, self.owner = np.zeros(count, int), np.full(count, NOBODY)
        self.sidelined = np.zeros(seats, bool)
        self.merit = np.full(seats, _STILL_IN, np.int8)
        # A President who must come first or fall.
        self.defender = np.full(count, NOBODY)
        # The cards that each seat gained in the exchange, or less than 0 for those who gave their best.
        self.privilege = np.zeros(seats, np.int8)

    def copies(self, rounds: Array) -> "Rounds":
        other = copy(self)
        vars(other).update({name: each[rounds] for name, each in vars(self).items() if isinstance(each, np.ndarray)})
        return other

    def deal(self, hands: Array) -> None:
        self.hands, self.sizes = hands, hands.sum(2, dtype=np.int8)
        self.columns = (hands @ self.model.pack.to_columns.astype(np.float32)).astype(np.int8)
        self.held = self.model.held(hands.reshape(-1, hands.shape[-1])).reshape(self.held.shape)

    def hand_over(self, rounds: Array, givers: Array, takers: Array, moves: Array) -> None:
        self._change_hands(rounds, givers, moves, -1)
        self._change_hands(rounds, takers, moves, 1)

    def _change_hands(self, rounds: Array, seats: Array, moves: Array, sign: int) -> None:
        model = self.model
        self.hands[rounds, seats] = hands = self.hands[rounds, seats] + sign * model.uses[moves]
        self.columns[rounds, seats] += sign * model.uses_columns[moves]
        self.sizes[rounds, seats] += sign * model.sizes[moves]
        self.held[rounds, seats] = model.held(hands)

    @property
    def unfinished(self) -> Array:
        return np.flatnonzero(np.count_nonzero(self.sizes, axis=1) > 1)

    @property
    def has_a_winner(self) -> Array:
        """Whether somebody is out cleanly."""
        found: Array = self.merit.min(1) < _STILL_IN
        return found

    def places(self) -> Array:
        """From 0. In a round that is not over, only the place of somebody who is out cleanly means anything."""
        merit, rounds = self.merit.copy(), np.arange(len(self.merit))
        has_fallen = (self.defender != NOBODY) & (merit.argmin(1) != self.defender)
        merit[rounds[has_fallen], self.defender[has_fallen]] = _LAST + 1
        return merit.argsort(1, kind="stable").argsort(1)

    def choices(self, rounds: Array) -> Choices:
        """A square out of turn is always taken, and gets in before the next move."""
        model, tops, seats = self.model, self.top[rounds], self.turn[rounds]
        model.learn(tops)
        jumps_in = np.zeros(len(rounds), bool)
        if model.rules.four_in_a_row == "any-time":
            able = (self.held[rounds] & model.goes[tops, 1][:, None]).any(2) & ~self.sidelined[rounds]
            able[np.arange(len(rounds)), seats] = False
            jumps_in = able.any(1)
            seats = np.where(jumps_in, able.argmax(1), seats)
        goes = self.held[rounds, seats] & model.goes[tops, jumps_in.astype(int)]
        is_free = ~(goes & model.forcing).any(1) | (self.owner[rounds] == seats)
        is_open = np.unpackbits(goes.view(np.uint8), axis=1).view(bool)
        is_open[:, PASS] = is_free & ~jumps_in & ~model.tops["is_empty"][tops]
        return Choices(rounds, seats, *np.divmod(np.flatnonzero(is_open), is_open.shape[1]))

    def move(self, rounds: Array, seats: Array, moves: Array) -> None:
        model, tops = self.model, self.top[rounds]
        top, step, lays = model.tops.take(tops), model.step(tops, moves), np.flatnonzero(moves)
        low_wins = top["reversed"] != top["jack_back"]
        self.unplayed[rounds[lays]] -= model.uses.take(moves[lays], axis=0)
        self.unplayed_columns[rounds[lays]] -= model.uses_columns.take(moves[lays], axis=0)
        self._change_hands(rounds[lays], seats[lays], moves[lays], -1)
        clears = step["clears"] | ((moves == PASS) & (self.owner[rounds] == seats))
        self.top[rounds], self.owner[rounds] = step["top"], np.where(step["takes_over"], seats, self.owner[rounds])
        self.sidelined[rounds, seats] |= step["sidelines"]
        if (out := self.sizes[rounds, seats] == 0).any():
            self._go_out(rounds[out], seats[out], model.ends_badly[low_wins[out].astype(int), moves[out]])
            clears |= out & model.rules.going_out_clears
        self._move_on(rounds, seats, clears, step["skips"])

    def put_out(self, rounds: Array, seats: Array, badly: Array) -> None:
        before = np.count_nonzero(self.merit[rounds] != _STILL_IN, axis=1)
        self.merit[rounds, seats] = np.where(badly, _LAST - before, before)

    def _go_out(self, rounds: Array, seats: Array, badly: Array) -> None:
        self.put_out(rounds, seats, badly)
        if self.model.rules.fallen_president == "at-once":
            fallen = rounds[~badly & (self.defender[rounds] != NOBODY)]
            at = fallen, self.defender[fallen]
            self.hands[at] = self.columns[at] = self.sizes[at] = self.held[at] = 0

    def _move_on(self, rounds: Array, seats: Array, clears: Array, skips: Array) -> None:
        rules, count, rows = self.model.rules, self.model.pack.seats, np.arange(len(rounds))
        has_cards, owners = self.sizes[rounds] > 0, self.owner[rounds]
        following = (seats[:, None] + np.arange(1, count + 1)) % count
        is_in = (has_cards & ~self.sidelined[rounds])[rows[:, None], following]
        # How many seats are passed before the next player, and before the owner's, which ends the pile.
        to_the_next = np.count_nonzero(is_in.cumsum(1) <= skips[:, None], axis=1)
        to_the_owner = np.where(owners == NOBODY, count + 1, (owners - seats - 1) % count)
        comes_back = ~clears & (to_the_owner <= to_the_next)
        turn = np.where(clears, seats, np.where(comes_back, owners, (seats + 1 + to_the_next) % count))
        plays_on = has_cards[rows, turn] & (rules.owner_plays_on and rules.pass_locks_out)
        cleared = np.flatnonzero(clears | (comes_back & ~plays_on))
        leaders = (turn[cleared, None] + np.arange(count)) % count
        turn[cleared] = (turn[cleared] + has_cards[cleared[:, None], leaders].argmax(1)) % count
        self.turn[rounds], cleared = turn, rounds[cleared]
        self.top[cleared] = self.model.tops["cleared"][self.top[cleared]]
        self.owner[cleared], self.sidelined[cleared] = NOBODY, False
