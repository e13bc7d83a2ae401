"""A seat's view as a round that the networks can read. Only that seat's own hand is filled in."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from server.bots.model import Model, fewest_on, plain, single
from server.bots.pack import Array, Pack, pack_for
from server.bots.rounds import Choices, Rounds, Task
from server.bots.tells import Tells
from server.game.plays import Play
from server.table.commands import Ask, Give
from server.table.views import SeatView, View

_ONLY = np.zeros(1, int)


def pack_of(view: View) -> Pack:
    return pack_for(view.rules, len(view.dealt_in))


def task_of(view: View) -> Task:
    return "ask" if view.action(Ask) else "give" if view.action(Give) else "play"


def options(view: View) -> list[Play | None]:
    """What the seat may do, with None for a pass. In an exchange each is one card, and no two are of a kind."""
    pack, trade = pack_of(view), view.your_trade
    if task_of(view) == "play" or trade is None:
        return [*[None] * view.can_pass, *view.plays]
    if task_of(view) == "give":
        return [*{pack.kind(card): single(card) for card in reversed(view.hand)}.values()]
    unasked = [card for card in pack.kinds if card.rank not in trade.missed]
    unheld = pack.copies > pack.counts(view.hand)
    return [*map(single, [card for card in unasked if unheld[pack.kind(card)]] or unasked)]


class Position:
    def __init__(self, view: View, model: Model) -> None:
        """`model` must have the view's options."""
        seats = view.dealt_in
        self.view, self.model, self.names = view, model, [seat.name for seat in seats]
        self.seat = self.names.index(view.you or "")
        self.rounds = rounds = Rounds(model, 1)
        rounds.hands[0, self.seat] = hand = model.pack.counts(view.hand)
        rounds.columns[0, self.seat] = hand @ model.pack.to_columns
        rounds.sizes[0], rounds.sidelined[0] = [seat.cards for seat in seats], [seat.locked_out for seat in seats]
        rounds.top[0], rounds.turn[0] = model.top(view.pile), self.seat
        model.learn(rounds.top)
        for numbers, name in ((rounds.owner, view.pile.owner), (rounds.defender, view.defender)):
            if name in self.names:
                numbers[0] = self.names.index(name)
        for trade in view.trades:
            rounds.privilege[0, [self.names.index(trade.winner), self.names.index(trade.loser)]] = (
                trade.count,
                -trade.count,
            )
        self._put_out(seats)
        rounds.unplayed[0] -= model.pack.counts(card for move in view.moves for card in move.cards)
        rounds.unplayed_columns = rounds.unplayed @ model.pack.to_columns

    def _put_out(self, seats: Sequence[SeatView]) -> None:
        placed = sorted((seat for seat in seats if seat.place), key=lambda seat: seat.place or 0)
        for name in (*(seat.name for seat in placed), *self.view.offenders):
            self.rounds.put_out(_ONLY, np.array([self.names.index(name)]), np.array([name in self.view.offenders]))

    @cached_property
    def tells(self) -> Tells:
        tells, pack = Tells(self.rounds), self.model.pack
        for move in self.view.moves:
            assert move.on is not None
            columns, fewest = pack.counts(move.cards) @ pack.to_columns, fewest_on(pack, plain(pack.rules, move.on))
            at = _ONLY, np.array([self.names.index(move.player)])
            tells.note(at, columns[None], fewest[None], np.array([move.on.low_wins]), np.array([not move.on.top]))
        return tells

    @property
    def unseen(self) -> Array:
        """By kind. Hands that were set up, and not dealt, can make a count fall below 0."""
        unseen: Array = self.rounds.unplayed[0] - self.rounds.hands[0, self.seat]
        return unseen

    @property
    def owed(self) -> int:
        """How many cards are still to be chosen in an exchange."""
        trade, task = self.view.your_trade, task_of(self.view)
        return 0 if task == "play" or trade is None else trade.count - len(trade.up if task == "ask" else trade.down)

    def choices(self, among: Sequence[Play | None]) -> Choices:
        moves = np.array([self.model.move(each) for each in among])
        return Choices(_ONLY, np.array([self.seat]), np.zeros_like(moves), moves, task_of(self.view), self.owed)
