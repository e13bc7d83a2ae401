"""Who is really there: dropped connections, stepping away, bots that cover, pauses and breaks."""

from collections.abc import Iterator

from server.table import commands as do
from server.table import seating
from server.table.events import BreakCalled, BreakEnded, CameBack, Covered, Dropped, Paused, Released, SteppedAway
from server.table.seat import Seat
from server.table.settings import MINUTES_A_SEAT_WAITS
from server.table.state import Due, Table

SECONDS_OF_GRACE = 20
_MOST_BARRED = 200
_MOST_REMEMBERED = 50


def drop(table: Table, command: do.Drop) -> None:
    seat = table.with_id(command.id)
    seat.dropped_at, seat.arrivals_seen = table.now, table.arrivals
    seat.covered |= command.on_purpose
    table.tell(Dropped(seat.name, command.on_purpose))


def is_away(table: Table, seat: Seat) -> str | None:
    return "You have stepped away, and a bot has your cards until you are back" if seat.stepped_away else None


def step_away(table: Table, seat: Seat, command: do.StepAway) -> None:
    host_before = table.acting_host
    seat.stepped_away_at, seat.covered = table.now, True
    host = table.seat(table.acting_host)
    table.tell(SteppedAway(seat.name, host.name if host and host.id != host_before else None))


def cover(table: Table, command: do.Cover) -> None:
    seat = table.with_id(command.id)
    seat.covered = True
    table.tell(Covered(seat.name))


def come_back(table: Table, command: do.Return) -> None:
    seat = table.with_id(command.id)
    seat.brisk = command.brisk
    if seat.stepped_away:
        # A phone in a pocket connects again by itself, which doesn't mean that its owner is back.
        seat.dropped_at = table.deserted_at = None
    else:
        seat.idle &= seat.connected or seat.sitting_out
        back(table, seat, do.Back())


def set_idle(table: Table, command: do.Idle) -> None:
    table.with_id(command.id).idle = command.is_idle


def desert(table: Table, command: do.Desert) -> None:
    table.deserted_at = command.at


def not_covered(table: Table, seat: Seat) -> str | None:
    return None if seat.covered else "No bot is covering for you"


def back(table: Table, seat: Seat, command: do.Back) -> None:
    if seat.connected and not seat.covered:
        # Another tab or terminal has taken the seat over, which is nobody else's business.
        return
    note_back(table, seat)
    table.tell(CameBack(seat.name))


def note_back(table: Table, seat: Seat) -> None:
    seat.dropped_at = seat.stepped_away_at = table.deserted_at = None
    seat.covered, seat.missed_deals = False, 0
    if table.awaits_one_of is not None and seat.arrival <= table.awaits_one_of:
        table.awaits_one_of = None
    if seat.dealt_blind and not seat.awaits_deal and not _a_bot_has_moved(table, seat):
        seat.unrated = False
    if table.round and seat.name in table.round.turn and not table.round.pile.opening:
        # Their turn clock starts again, since they didn't see it start.
        table.untimed_at = table.now


def _a_bot_has_moved(table: Table, seat: Seat) -> bool:
    moves = table.round.moves if table.round else []
    return bool(moves) and any(moves[number - 1].player == seat.name for number in table.covered_moves)


def bar(table: Table, command: do.Bar) -> None:
    table.barred = [*table.barred, command.id][-_MOST_BARRED:]
    forget_lapsed(table, do.ForgetLapsed(command.id))


def is_paused(table: Table, seat: Seat) -> str | None:
    return "The table is paused" if table.stopped else None


def not_paused(table: Table, seat: Seat) -> str | None:
    return None if table.paused or table.awaits_its_players or table.party.break_by else "The table isn't paused"


def pause(table: Table, seat: Seat, command: do.Pause) -> None:
    table.paused = True
    table.tell(Paused(seat.name, paused=True))


def unpause(table: Table, seat: Seat, command: do.Unpause) -> None:
    if table.paused or table.awaits_its_players:
        table.paused, table.awaits_one_of = False, None
        table.tell(Paused(seat.name, paused=False))
    else:
        table.party.deal_called |= table.on_a_break
        table.party.break_by = None
        table.tell(BreakEnded(seat.name))


def is_waited_for(table: Table, seat: Seat) -> bool:
    if table.phase == "exchange":
        return bool(table.exchange and table.exchange.to_decide(seat.name))
    return table.phase == "play" and table.round is not None and seat.name in table.round.turn


# A break: the round is played out, and the next deal waits for everybody.


def cannot_break(table: Table, seat: Seat) -> str | None:
    if table.last_round:
        return "This is the last round"
    return f"{table.party.break_by} has called a break already" if table.party.break_by else None


def call_a_break(table: Table, seat: Seat, command: do.TakeBreak) -> None:
    table.party.break_by, table.party.deal_called = seat.name, False
    if table.phase == "results":
        for each in table.seats:
            # A program says that it is ready only once a round.
            if each is seat or not each.brisk:
                each.ready = False
    table.tell(BreakCalled(seat.name))


# How long a seat waits for somebody who has stepped away or lost their connection.


def is_resting(table: Table) -> bool:
    """In a break, or with everybody away, nobody is being missed. The wait starts afresh afterwards."""
    return table.on_a_break or not any(seat.present for seat in table.seats)


def release(table: Table, command: do.Release) -> None:
    seat = table.with_id(command.id)
    table.lapsed = [*table.lapsed, *seat.former, seat.holder][-_MOST_REMEMBERED:]
    table.tell(Released(seat.name))
    seating.unseat(table, seat)


def forget_lapsed(table: Table, command: do.ForgetLapsed) -> None:
    table.lapsed = [each for each in table.lapsed if each.id != command.id]
    for seat in table.seats:
        seat.former = [each for each in seat.former if each.id != command.id]


def dues(table: Table) -> Iterator[Due]:
    """Phones lock all the time, so nobody is covered for merely being away. An `instant` table covers them anyway."""
    for seat in table.seats:
        if seat.dropped_at is None or seat.bot_plays:
            continue
        if table.instant:
            yield Due(seat.dropped_at + SECONDS_OF_GRACE, do.Cover(seat.id))
        elif is_waited_for(table, seat):
            yield Due(max(seat.dropped_at, table.since) + SECONDS_OF_GRACE, do.Cover(seat.id))
    for seat in table.people:
        if not seat.present and not is_resting(table):
            gone_at = min(at for at in (seat.dropped_at, seat.stepped_away_at) if at is not None)
            yield Due(max(gone_at, table.rested_at) + 60 * MINUTES_A_SEAT_WAITS, do.Release(seat.id))
