"""A table as text: a checkpoint from between rounds, and each command accepted since."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import reduce
from operator import or_
from typing import Any

import msgspec
from msgspec import Struct, structs

from server.game.events import Event
from server.game.refusal import Refused
from server.game.spelling import spell, unspell
from server.table import commands as do
from server.table import old_claims, recap, referee, seating
from server.table.commands import Command
from server.table.position import Position
from server.table.rights import CHORES, RIGHTS
from server.table.state import Checkpoint, Table

# Format 2 added `position` and a table's honours. In format 3, a seat's id is that of whoever has claimed it.
FORMAT = 3

# What is kept of a round that has to be dealt again.
_COMINGS_AND_GOINGS = (do.Arrive, do.Depart, do.Drop, do.Return, do.Rekey, do.Desert, do.Bar)
# Who was away also decides who stood in as host.
_ABSENCES = (do.StepAway, do.Cover, do.OutOfTime, do.Back, do.TakeBreak, do.Release, do.ForgetLapsed, do.Idle)
_CLAIMS = (do.HandOver, do.HandBack, do.CarryClaimOver)
_HOSTING = (do.Reconfigure, do.SeatOrder, do.MakeHost, do.GoLight, do.Recode, do.SetFamily)


class UnknownFormat(Exception):
    pass


class _Format(Struct, frozen=True):
    format: int


class _Stored(Struct, frozen=True, omit_defaults=True):
    format: int
    table: Checkpoint
    # The round in progress, once its journal has been folded into the checkpoint.
    position: Position | None = None


_COMMANDS: Any = reduce(or_, (*RIGHTS, *CHORES))
_ENCODER = msgspec.json.Encoder(enc_hook=spell)
_ENTRIES = msgspec.json.Decoder(tuple[float, str | None, _COMMANDS], dec_hook=unspell)
_CHECKPOINTS = msgspec.json.Decoder(_Stored, dec_hook=unspell)


def checkpoint(table: Table) -> str:
    return _ENCODER.encode(_Stored(FORMAT, table.as_checkpoint())).decode()


def folded(table: Table, stored: str, entries: Iterable[str]) -> str:
    """A checkpoint that needs no journal. `table` is in a round, and is what `stored` and `entries` add up to."""
    undone = before_the_deal(stored, entries)
    return _ENCODER.encode(_Stored(FORMAT, undone.as_checkpoint(), Position.of(table))).decode()


def entry(at: float, actor: str | None, command: Command) -> str:
    return _ENCODER.encode((at, actor, command)).decode()


def replay(stored: str, entries: Iterable[str], hear: Callable[[list[Event]], None] = lambda events: None) -> Table:
    decoded = _decode(stored)
    table = decoded.position.restore() if decoded.position else _table(decoded)
    for text in entries:
        at, actor, command = _ENTRIES.decode(text)
        hear(referee.apply(table, actor, command, at, was_accepted=True))
    return table


def before_the_deal(stored: str, entries: Iterable[str]) -> Table:
    """The table with its round undone, ready to be dealt again, but with the people who are there now."""
    table = _table(_decode(stored))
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


def upgraded(stored: str, entries: list[str]) -> tuple[str, list[str]]:
    """The same table in today's format."""
    if (decoded := _decode(stored)).format == FORMAT:
        return stored, entries
    newer = _Stored(FORMAT, _table(decoded).as_checkpoint(), decoded.position)
    return _ENCODER.encode(newer).decode(), old_claims.rewritten(stored, entries)


def _decode(stored: str) -> _Stored:
    if not 1 <= (number := msgspec.json.decode(stored, type=_Format).format) <= FORMAT:
        raise UnknownFormat(f"its format is {number}, and this version reads 1 to {FORMAT}")
    return _CHECKPOINTS.decode(stored)


def _table(stored: _Stored) -> Table:
    table = Table(**structs.asdict(stored.table))
    if stored.format == 1:
        # It has every result, and no honours.
        results, table.results = table.results, []
        for result in results:
            recap.add_result(table, result)
    return table
