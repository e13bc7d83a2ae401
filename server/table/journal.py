"""A table as text: a checkpoint from between rounds, and each command accepted since."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import reduce
from operator import or_
from typing import Any

import msgspec
from msgspec import Struct, structs

from server.game.cards import Cards, spell, unspell
from server.game.events import Event, Passed, Played, Skipped
from server.game.exchange import Exchange, Trade
from server.game.pile import Move
from server.game.refusal import Refused
from server.game.round import Round
from server.table import commands as do
from server.table import referee, seating
from server.table.commands import Command
from server.table.rights import CHORES, RIGHTS
from server.table.state import Checkpoint, Table

FORMAT = 4

# What is kept of a round that has to be dealt again.
_COMINGS_AND_GOINGS = (do.Arrive, do.Depart, do.Drop, do.Return, do.Desert, do.Bar, do.ChangeFace)
# Who was away also decides who stood in as host.
_ABSENCES = (do.StepAway, do.Cover, do.OutOfTime, do.Back, do.TakeBreak, do.Release, do.ForgetLapsed, do.Idle)
_CLAIMS = (do.HandOver, do.HandBack)
_HOSTING = (do.Reconfigure, do.SeatOrder, do.MakeHost, do.GoLight, do.Recode, do.SetFamily, do.Dismiss, do.RenameMember)


class _RoundSoFar(Struct, frozen=True):
    """A table in the middle of a round."""

    table: Checkpoint
    # As the exchange has left them so far, which is before any card is played.
    hands: dict[str, Cards]
    trades: list[Trade]
    trading_since: float
    lead: str | None
    # None until play begins.
    moves: list[tuple[str, Cards]] | None
    acts: dict[str, Played | Passed | Skipped]
    covered_moves: list[int]
    # What jokers stood for, by each move's place in `moves`.
    read_as: dict[int, Cards] = {}

    def restore(self) -> Table:
        table = _table(self.table)
        table.trading_since, table.acts, table.covered_moves = self.trading_since, self.acts, self.covered_moves
        table.exchange = Exchange(table.rules, self.hands, table.order)
        table.exchange.trades = self.trades
        if self.moves is not None:
            table.round = Round(table.rules, self.hands, self.lead, table.order)
            for at, (player, cards) in enumerate(self.moves):
                table.round.move(Move(player, cards, self.read_as.get(at, ())))
        return table


class _Stored(Struct, frozen=True, omit_defaults=True):
    format: int
    table: Checkpoint
    # The round in progress, once its journal has been folded into the checkpoint.
    position: _RoundSoFar | None = None


_COMMANDS: Any = reduce(or_, (*RIGHTS, *CHORES))
_ENCODER = msgspec.json.Encoder(enc_hook=spell)
_ENTRIES = msgspec.json.Decoder(tuple[float, str | None, _COMMANDS], dec_hook=unspell)
_CHECKPOINTS = msgspec.json.Decoder(_Stored, dec_hook=unspell)


def checkpoint(table: Table) -> str:
    return _ENCODER.encode(_Stored(FORMAT, table.as_checkpoint())).decode()


def folded(table: Table, undone: Table) -> str:
    """A checkpoint that needs no journal. `table` is in a round, and `undone` is the same one `before_the_deal`."""
    assert table.exchange
    round = table.round
    position = _RoundSoFar(
        table=table.as_checkpoint(),
        hands=table.exchange.hands,
        trades=table.exchange.trades,
        trading_since=table.trading_since,
        lead=round.lead if round else None,
        moves=[(move.player, move.cards) for move in round.moves] if round else None,
        acts=table.acts,
        covered_moves=table.covered_moves,
        read_as={at: move.read_as for at, move in enumerate(round.moves if round else ()) if move.read_as},
    )
    return _ENCODER.encode(_Stored(FORMAT, undone.as_checkpoint(), position)).decode()


def tidied(stored: str) -> str:
    """Without any field that a table doesn't have."""
    return _ENCODER.encode(_CHECKPOINTS.decode(stored)).decode()


def entry(at: float, actor: str | None, command: Command) -> str:
    return _ENCODER.encode((at, actor, command)).decode()


def replay(stored: str, entries: Iterable[str], hear: Callable[[list[Event]], None] = lambda events: None) -> Table:
    decoded = _CHECKPOINTS.decode(stored)
    table = decoded.position.restore() if decoded.position else _table(decoded.table)
    for text in entries:
        at, actor, command = _ENTRIES.decode(text)
        hear(referee.apply(table, actor, command, at, was_accepted=True))
    return table


def before_the_deal(stored: str, entries: Iterable[str]) -> Table:
    """The table with its round undone, ready to be dealt again, but with the people who are there now."""
    table = _table(_CHECKPOINTS.decode(stored).table)
    for text in entries:
        with suppress(Refused, msgspec.DecodeError):
            at, actor, command = _ENTRIES.decode(text)
            if isinstance(command, _COMINGS_AND_GOINGS + _ABSENCES + _CLAIMS + _HOSTING):
                referee.apply(table, actor, command, at)
    if table.gathered:
        seating.line_up(table)
    # No view of the lost round may pass for one of the new.
    table.version += 10_000
    table.outbox.clear()
    return table


def _table(stored: Checkpoint) -> Table:
    return Table(**structs.asdict(stored))
