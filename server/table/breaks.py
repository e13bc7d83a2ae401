"""A break: the round is played out, and the next deal waits for everybody."""

from server.table.commands import TakeBreak
from server.table.events import BreakCalled, BreakEnded
from server.table.state import Seat, Table


def cannot_call(table: Table, seat: Seat) -> str | None:
    if table.phase == "waiting":
        return "The game hasn't started"
    if table.last_round:
        return "This is the last round"
    return f"{table.party.break_by} has called a break already" if table.party.break_by else None


def call(table: Table, seat: Seat, command: TakeBreak) -> None:
    table.party.break_by, table.party.deal_called = seat.name, False
    if table.phase == "results":
        for each in table.seats:
            # A program says that it is ready once a round, and would never say it again.
            if each is seat or not each.brisk:
                each.ready = False
    table.tell(BreakCalled(seat.name))


def end(table: Table, seat: Seat) -> None:
    if table.on_a_break:
        table.party.deal_called = True
    table.party.break_by = None
    table.tell(BreakEnded(seat.name))
