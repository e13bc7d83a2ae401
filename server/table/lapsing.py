"""How long a seat waits for somebody who has stepped away or lost their connection."""

from collections.abc import Iterator

from server.table import seating
from server.table.commands import ForgetLapsed, Release
from server.table.events import Released
from server.table.settings import MINUTES_A_SEAT_WAITS
from server.table.state import Due, Table

_MOST_REMEMBERED = 50


def is_resting(table: Table) -> bool:
    """In a break, or with everybody away, nobody is being missed. The wait starts afresh afterwards."""
    return table.on_a_break or not any(seat.present for seat in table.seats)


def release(table: Table, command: Release) -> None:
    seat = table.with_id(command.id)
    table.lapsed = [*table.lapsed, *seat.former, seat.holder][-_MOST_REMEMBERED:]
    table.tell(Released(seat.name))
    seating.unseat(table, seat)


def forget(table: Table, command: ForgetLapsed) -> None:
    table.lapsed = [each for each in table.lapsed if each.id != command.id]
    for seat in table.seats:
        seat.former = [each for each in seat.former if each.id != command.id]


def dues(table: Table) -> Iterator[Due]:
    for seat in table.people:
        if not seat.present and not is_resting(table):
            gone_at = min(at for at in (seat.dropped_at, seat.stepped_away_at) if at is not None)
            yield Due(max(gone_at, table.rested_at) + 60 * MINUTES_A_SEAT_WAITS, Release(seat.id))
