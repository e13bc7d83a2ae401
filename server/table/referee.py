"""The table's one entry point, and what it wants done next."""

from collections.abc import Iterator

from server.game.events import Event
from server.game.refusal import Refused
from server.table import awards, holds, lapsing, presence
from server.table.commands import Command, Ready
from server.table.phases import dealing, pick_up, playing, trading
from server.table.rights import CHORES, RIGHTS
from server.table.rituals import beer, drinks, house_rules, streaks, sweeping
from server.table.state import Due, Table
from server.table.views import Clock


def apply(table: Table, actor: str | None, command: Command, now: float) -> list[Event]:
    """Carry out a seat's command, or with no `actor` a chore. Raises `Refused` with nothing changed."""
    table.public_view = None
    before = (table.now, table.lost, table.untimed_at, table.rested_at)
    try:
        _keep_time(table, now)
        _carry_out(table, actor, command)
    except Refused:
        table.now, table.lost, table.untimed_at, table.rested_at = before
        raise
    events, table.outbox = table.outbox, []
    holds.hold(table, events)
    awards.count(table, events)
    return events


def changes_nothing(table: Table, actor: str | None, command: Command) -> bool:
    """Whether this would be accepted and have no effect, so that it needs neither storing nor telling."""
    seat = table.seat(actor)
    return isinstance(command, Ready) and seat is not None and not table.paused and not dealing.is_awaited(table, seat)


def _keep_time(table: Table, now: float) -> None:
    if table.stopped:
        table.lost = now - table.now
    else:
        table.now = now - table.lost
    if not table.stopped and clock(table) is None:
        table.untimed_at = table.now
    if not table.deserted and lapsing.is_resting(table):
        table.rested_at = table.now


def _carry_out(table: Table, actor: str | None, command: Command) -> None:
    if actor is None:
        CHORES[type(command)](table, command)
    else:
        seat, right = table.seat(actor), RIGHTS.get(type(command))
        if seat is None:
            raise Refused("You don't have a seat at this table", "not_seated")
        if right is None:
            raise Refused("That is not something a player can do", "not_allowed")
        if reason := right.barred(table, seat):
            raise Refused(reason, "not_allowed")
        right.apply(table, seat, command)


def next_due(table: Table) -> Due | None:
    """The time that it gives is on the lobby's clock, which runs on while the table's own is paused."""
    dues = (holds.put_off(table, due) for due in _dues(table))
    due = None if table.stopped else min(dues, key=lambda due: due.at, default=None)
    return due and due._replace(at=due.at + table.lost)


def _dues(table: Table) -> Iterator[Due]:
    yield from dealing.dues(table)
    for concern in (presence, lapsing, pick_up, drinks, sweeping, beer, streaks, house_rules):
        yield from concern.dues(table)
    if table.phase == "exchange":
        yield from trading.dues(table)
    elif table.phase == "play":
        yield from playing.dues(table)


def clock(table: Table) -> Clock | None:
    """The countdown that everybody can see."""
    return None if table.phase == "waiting" else _CLOCKS[table.phase](table)


_CLOCKS = {"deal": pick_up.clock, "exchange": trading.clock, "play": playing.clock, "results": dealing.clock}
