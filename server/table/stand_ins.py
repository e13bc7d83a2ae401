"""Somebody stands in for a host who is away or idle, with fewer powers than the host has."""

from collections.abc import Iterable

from server.game.events import Event
from server.table.events import HostBack, NewHost, StandingIn, SteppedAway
from server.table.state import Seat, Table


def announce(table: Table, before: str | None, told: Iterable[Event]) -> None:
    """`before` was the acting host, and `told` is what has been said since."""
    if before is None or before == table.acting_host or any(isinstance(each, NewHost | SteppedAway) for each in told):
        return
    acting, host = table.seat(table.acting_host), table.seat(table.host)
    if acting and host and acting.connected:
        table.tell(HostBack(host.name) if acting is host else StandingIn(acting.name, host.name))


def only_stands_in(table: Table, seat: Seat) -> str | None:
    return None if seat.id == table.host else "You are only standing in, so the table isn't yours to hand over"


def most_are_away(table: Table, seat: Seat) -> str | None:
    is_a_minority = 2 * sum(each.attentive for each in table.people) < len(table.people)
    if seat.id != table.host and (is_a_minority or table.awaits_its_players):
        return "You are only standing in, so you can't end the game while most of its players are away"
    return None


def cannot_remove(table: Table, seat: Seat, other: Seat) -> str | None:
    if seat.id != table.host and not other.attentive:
        return f"You are only standing in, so you can't remove {other.name}, who is away"
    return None


def can_vouch(table: Table, seat: Seat, absent: Seat) -> bool:
    """A stranger who had just sat down could otherwise approve their own claims, from a second device."""
    has_played = seat.name in table.hands or any(seat.credited in result.ids for result in table.results)
    return seat.id == table.host or (seat.has_met(absent) and (has_played or table.phase == "waiting"))
