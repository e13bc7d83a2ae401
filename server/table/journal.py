"""A table as text: a checkpoint from between rounds, and each command accepted since."""

from collections.abc import Iterable
from contextlib import suppress
from functools import reduce
from operator import or_
from typing import Any

import msgspec
from msgspec import Struct, structs

from server.game.refusal import Refused
from server.game.spelling import spell, unspell
from server.table import referee, seating
from server.table.commands import Arrive, Bar, Command, Depart, Drop, Rekey, Return
from server.table.rights import CHORES, RIGHTS
from server.table.state import Checkpoint, Table

FORMAT = 1
# What is kept of a round that has to be dealt again.
_COMINGS_AND_GOINGS = (Arrive, Depart, Drop, Return, Rekey, Bar)


class _Stored(Struct, frozen=True):
    format: int
    table: Checkpoint


_COMMANDS: Any = reduce(or_, (*RIGHTS, *CHORES))
_ENCODER = msgspec.json.Encoder(enc_hook=spell)
_ENTRIES = msgspec.json.Decoder(tuple[float, str | None, _COMMANDS], dec_hook=unspell)
_CHECKPOINTS = msgspec.json.Decoder(_Stored, dec_hook=unspell)


def checkpoint(table: Table) -> str:
    fields = {name: getattr(table, name) for name in Checkpoint.__struct_fields__}
    return _ENCODER.encode(_Stored(FORMAT, Checkpoint(**fields))).decode()


def entry(at: float, actor: str | None, command: Command) -> str:
    return _ENCODER.encode((at, actor, command)).decode()


def replay(stored: str, entries: Iterable[str]) -> Table:
    table = Table(**structs.asdict(_CHECKPOINTS.decode(stored).table))
    for text in entries:
        at, actor, command = _ENTRIES.decode(text)
        referee.apply(table, actor, command, at)
    return table


def before_the_deal(stored: str, entries: Iterable[str]) -> Table:
    """The table with its round undone, ready to be dealt again, but with the people who are there now."""
    table = replay(stored, ())
    for text in entries:
        with suppress(Refused, msgspec.DecodeError):
            at, actor, command = _ENTRIES.decode(text)
            if isinstance(command, _COMINGS_AND_GOINGS):
                referee.apply(table, actor, command, at)
    if table.gathered:
        seating.line_up(table)
    # No view of the lost round may pass for one of the new.
    table.version += 10_000
    table.outbox.clear()
    return table
