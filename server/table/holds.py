"""A large moment holds the bots, automatic passes and the turn clock, so that it is seen. It never holds a person."""

from collections.abc import Iterable

from server.game.events import Drink, Event, Fell, FourInARow, Revolution, RoundOver, WentOut
from server.table.commands import Sweep
from server.table.events import CalledOut, Judged, RuleMade
from server.table.state import Due, Table

# Without a limit for each wait, somebody could stop the bots for good by calling people out.
MOST_BEATS = 3


def beats(event: Event) -> int:
    """How many of the pace's `moment`s this holds the table for."""
    match event:
        case RoundOver():
            # One is for the President, and one for the Asshole.
            return 2
        case FourInARow() | Revolution() | WentOut() | Fell() | CalledOut() | Judged() | RuleMade():
            return 1
        case Drink(why="order" | "early"):
            return 1
    return 0


def hold(table: Table, events: Iterable[Event]) -> None:
    beat = table.pace.moment
    seconds = min(beat * sum(map(beats, events)), beat * MOST_BEATS - table.held)
    if seconds > 0:
        table.held += seconds
        table.held_until = max(table.held_until, table.now) + seconds


def put_off(table: Table, due: Due) -> Due:
    """Whatever is done for a seat waits. A sweep doesn't, since its five seconds run on."""
    waits = due.seat and not isinstance(due.command, Sweep)
    return due._replace(at=max(due.at, table.held_until)) if waits else due
