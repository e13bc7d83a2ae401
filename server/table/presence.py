"""Who is really there: dropped connections, bots that cover, rejoin tokens, and pausing."""

from collections.abc import Iterator

from server.game.refusal import Refused
from server.table.commands import Back, Bar, Cover, Drop, Pause, Rekey, Return, Unpause
from server.table.events import CameBack, Covered, Dropped, Paused
from server.table.state import Due, Seat, Table

SECONDS_OF_GRACE = 20


def _seat(table: Table, id: str) -> Seat:
    if seat := table.seat(id):
        return seat
    raise Refused("That seat has gone", "not_seated")


def drop(table: Table, command: Drop) -> None:
    seat = _seat(table, command.id)
    seat.dropped_at = table.now
    seat.covered |= command.on_purpose
    table.tell(Dropped(seat.name, command.on_purpose))


def cover(table: Table, command: Cover) -> None:
    seat = _seat(table, command.id)
    seat.covered = True
    table.tell(Covered(seat.name))


def come_back(table: Table, command: Return) -> None:
    back(table, _seat(table, command.id), Back())


def not_covered(table: Table, seat: Seat) -> str | None:
    return None if seat.covered else "No bot is covering for you"


def back(table: Table, seat: Seat, command: Back) -> None:
    seat.dropped_at, seat.covered, seat.missed_deals = None, False, 0
    if table.round and seat.name in table.round.turn and not table.round.pile.opening:
        # A whole turn, rather than the end of one that they never saw.
        table.untimed_at = table.now
    table.tell(CameBack(seat.name))


def rekey(table: Table, command: Rekey) -> None:
    _seat(table, command.id).token_hash = command.token_hash


def bar(table: Table, command: Bar) -> None:
    table.barred.append(command.id)


def cannot_pause(table: Table, seat: Seat) -> str | None:
    return "The table is paused" if table.paused else "The game hasn't started" if table.phase == "waiting" else None


def not_paused(table: Table, seat: Seat) -> str | None:
    return None if table.paused else "The table isn't paused"


def pause(table: Table, seat: Seat, command: Pause | Unpause) -> None:
    table.paused = isinstance(command, Pause)
    table.tell(Paused(seat.name, table.paused))


def dues(table: Table) -> Iterator[Due]:
    for seat in table.seats:
        if seat.dropped_at is not None and not seat.bot_plays:
            yield Due(seat.dropped_at + SECONDS_OF_GRACE, Cover(seat.id))
