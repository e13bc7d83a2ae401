"""The table's one entry point, and what it wants done next."""

from server.game.events import Event
from server.game.refusal import Refused
from server.table import holds
from server.table.commands import ChangeFace, Command, Idle, PassAhead, Predict, Ready
from server.table.people import hosting, presence
from server.table.phases import dealing, pick_up, playing, trading
from server.table.rights import CHORES, RIGHTS
from server.table.rituals import beer, drinks, house_rules, predictions, streaks, sweeping
from server.table.scoring import awards
from server.table.seat import Seat
from server.table.state import Due, Table
from server.table.views import Clock

# Each has `dues`. Of two things that are due at once, the earlier concern's comes first.
_CONCERNS = (dealing, presence, pick_up, drinks, sweeping, beer, streaks, house_rules, trading, playing)
_CLOCKS = {"deal": pick_up.clock, "exchange": trading.clock, "play": playing.clock, "results": dealing.clock}


def apply(table: Table, actor: str | None, command: Command, now: float, *, was_accepted: bool = False) -> list[Event]:
    """Carry out a seat's command, or with no `actor` a chore. Raises `Refused` with nothing changed.

    One that `was_accepted` is not checked against the seat's rights, which an earlier version may have judged.
    """
    table.views, host = {}, table.acting_host
    before = (table.now, table.lost, table.untimed_at, table.rested_at)
    try:
        _keep_time(table, now, command)
        _carry_out(table, actor, command, was_accepted)
    except Refused:
        table.now, table.lost, table.untimed_at, table.rested_at = before
        raise
    hosting.announce_stand_in(table, host, table.outbox)
    events, table.outbox = table.outbox, []
    holds.hold(table, events)
    awards.count(table, events)
    return events


def changes_nothing(table: Table, actor: str | None, command: Command) -> bool:
    """Whether this would be accepted and have no effect, so that it needs neither storing nor telling."""
    match command, table.seat(actor):
        case Ready(), Seat() as seat:
            return not table.paused and not dealing.is_awaited(table, seat)
        case Predict(player), Seat() as seat:
            return player == predictions.own_prediction(seat) and player in predictions.open_to(table, seat)
        case PassAhead(yes), Seat() as seat:
            return yes == seat.passes_ahead and not RIGHTS[PassAhead].barred(table, seat)
        case ChangeFace(id, face), _:
            return any(seat.id == id and seat.face == face for seat in table.seats)
    return False


def _keep_time(table: Table, now: float, command: Command) -> None:
    if table.stopped:
        table.lost = now - table.now
    else:
        table.now = now - table.lost
        if clock(table) is None:
            table.untimed_at = table.now
    # The lobby sends `Idle` by itself during a break, and that must not restart the wait for absent players.
    if not table.deserted and presence.is_resting(table) and not isinstance(command, Idle):
        table.rested_at = table.now


def _carry_out(table: Table, actor: str | None, command: Command, was_accepted: bool) -> None:
    if actor is None:
        CHORES[type(command)](table, command)
    else:
        seat, right = table.seat(actor), RIGHTS.get(type(command))
        if seat is None:
            raise Refused("You don't have a seat at this table", "not_seated")
        if right is None:
            raise Refused("That is not something a player can do", "not_allowed")
        if not was_accepted and (reason := right.barred(table, seat)):
            raise Refused(reason, "not_allowed")
        right.apply(table, seat, command)


def next_due(table: Table) -> Due | None:
    """The time that it gives is on the lobby's clock, which runs on while the table's own is paused."""
    dues = (holds.put_off(table, due) for concern in _CONCERNS for due in concern.dues(table))
    due = None if table.stopped else min(dues, key=lambda due: due.at, default=None)
    return due and due._replace(at=due.at + table.lost)


def waits_for(table: Table, host: Seat) -> bool:
    """Whether nothing will happen by itself until its host, or whoever stands in, does something."""
    if table.phase == "waiting" or table.stopped or table.on_a_break:
        return True
    return clock(table) is None and (presence.is_waited_for(table, host) or dealing.is_awaited(table, host))


def clock(table: Table) -> Clock | None:
    """The countdown that everybody can see."""
    return None if table.phase == "waiting" else _CLOCKS[table.phase](table)
