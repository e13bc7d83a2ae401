"""What a table's host can change as the party goes on: its settings, the order of its seats, and who hosts it."""

from collections.abc import Iterable

from msgspec import structs

from server.game.events import Event
from server.game.options import differences
from server.game.presets import polite
from server.game.refusal import Refused
from server.table import seating, standing
from server.table.commands import GoLight, MakeHost, Recode, Reconfigure, SeatOrder, SetFamily
from server.table.events import Configured, HostBack, NewCode, NewHost, Reseated, StandingIn, SteppedAway
from server.table.scoring import match
from server.table.seat import Seat
from server.table.settings import Settings
from server.table.state import Table


def not_host(table: Table, seat: Seat) -> str | None:
    return None if table.may_host(seat) else only_the_host(table)


def only_the_host(table: Table) -> str:
    """The refusal names the host, since somebody else may be standing in."""
    host = table.seat(table.acting_host)
    if host is None and table.settings.standing:
        return "Only one of the table's members can do that"
    return f"Only the table's host{f', {host.name},' if host else ''} can do that"


def is_set_up(table: Table, seat: Seat) -> str | None:
    if table.settings.tutorial:
        return "You can do that at a real table, but not in the tutorial"
    return is_one_round(table, seat)


def is_one_round(table: Table, seat: Seat) -> str | None:
    is_set = table.settings.is_one_round and table.phase != "waiting"
    return "You can't do that here: this table is for one round, as it was dealt" if is_set else None


# Settings.


def reconfigure(table: Table, command: Reconfigure) -> None:
    seat, wanted = table.with_id(command.id), command.settings
    if reason := is_set_up(table, seat):
        raise Refused(reason, "not_allowed")
    _check_room(len(table.people), wanted)
    wanted.check()
    standing.check_change(table, seat, wanted)
    if table.rules.match_rounds:
        match.check_change(table, wanted.rules)
        if match.winner(table) and wanted.rules.match_rounds != table.upcoming.rules.match_rounds:
            # The match has just been won. The game ends there, unless the host has chosen another length.
            table.last_round = wanted.rules.match_rounds == table.rules.match_rounds
    elif wanted.rules.match_rounds != table.upcoming.rules.match_rounds:
        # A match that the host calls is a fresh contest, so the rounds before it don't count.
        table.match_after = table.round_number if wanted.rules.match_rounds else 0
    _change(table, seat, wanted)


def set_family(table: Table, command: SetFamily) -> None:
    """The server's flag has changed since the table was stored."""

    def restyled(settings: Settings) -> Settings:
        if not command.family:
            return structs.replace(settings, family=False)
        return structs.replace(settings, family=True, sips="points", rules=polite(settings.rules))

    table.settings = restyled(table.settings)
    if command.family and table.next_rules:
        table.next_rules = polite(table.next_rules)
    table.finale = table.finale and structs.replace(table.finale, settings=restyled(table.finale.settings))


def recode(table: Table, command: Recode) -> None:
    table.code = command.code
    table.tell(NewCode(command.code))


def go_light(table: Table, seat: Seat, command: GoLight) -> None:
    table.party.light_offer = "over"
    if command.yes:
        _change(table, seat, structs.replace(table.upcoming, sips="light"))


def _check_room(people: int, wanted: Settings) -> None:
    rules = wanted.rules
    if people > rules.max_players:
        reason = f"{people} people have seats, and {rules.name} is for {rules.max_players} at most"
        raise Refused(reason, "bad_settings")
    if people > wanted.seats >= rules.min_players:
        raise Refused(f"{people} people have seats, so {wanted.seats} is too few", "bad_settings")


def _change(table: Table, seat: Seat, wanted: Settings) -> None:
    before, later = table.upcoming, table.phase != "waiting"
    table.settings = structs.replace(wanted, rules=table.rules) if later else wanted
    if wanted.standing and not before.standing:
        standing.begin(table)
    table.next_rules = None if wanted.rules == table.rules else wanted.rules
    if (wanted.pace, wanted.turn_clock) != (before.pace, before.turn_clock):
        # A shorter clock starts now, or it might have run out already.
        table.untimed_at = table.now
    changed = differences(*({"rules": each.rules.name, **each.choices} for each in (before, wanted)))
    table.tell(Configured(seat.name, changed, differences(before.rules.options, wanted.rules.options), later))
    if not later:
        seating.send_spare_bots_away(table)


# The order of the seats.


def seated_by_rank(table: Table, seat: Seat) -> str | None:
    by_rank = table.upcoming.rules.seats_by_rank and table.phase != "waiting"
    return "This table's rules seat everybody by rank. Turn off Seats by rank first" if by_rank else None


def everybody(table: Table, seat: Seat) -> list[str]:
    return [each.name for each in seating.in_next_order(table) if not each.leaving]


def reseat(table: Table, seat: Seat, command: SeatOrder) -> None:
    named = [table.named(name) for name in command.players]
    if not named:
        raise Refused("Name the players in the order that they should play")
    if twice := next((each for each in named if named.count(each) > 1), None):
        raise Refused(f"{twice.name} is named twice")
    table.next_seats = tuple(each.id for each in (*named, *(each for each in table.seats if each not in named)))
    table.tell(Reseated(seat.name, tuple(everybody(table, seat))))
    if not table.in_round:
        table.seats = seating.in_next_order(table)
    if table.phase == "waiting":
        # Until the start, a newcomer takes a bot's chair at once, and keeps it.
        table.next_seats = ()


# Who hosts.


def heirs(table: Table, seat: Seat) -> list[str]:
    return [other.name for other in table.people if other.present and other is not seat]


def make_host(table: Table, seat: Seat, command: MakeHost) -> None:
    heir = table.named(command.player)
    if heir is seat:
        raise Refused("You are the table's host already")
    if not heir.present:
        raise Refused(f"{heir.name} is {'a bot' if heir.bot else 'away'}. Choose somebody who is here")
    if table.settings.standing and not table.has_member(heir.id):
        raise Refused(f"{heir.name} must play a round here first")
    table.host = heir.id
    table.tell(NewHost(heir.name))


# Somebody stands in for a host who is away or idle, with fewer powers than the host has.


def announce_stand_in(table: Table, before: str | None, told: Iterable[Event]) -> None:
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
    if seat.id != table.host and table.has_member(other.id):
        return f"You are only standing in, so you can't remove {other.name}, who is a member"
    if seat.id != table.host and not other.attentive:
        return f"You are only standing in, so you can't remove {other.name}, who is away"
    return None


def can_vouch(table: Table, seat: Seat, absent: Seat) -> bool:
    """A stranger who had just sat down could otherwise approve their own claims, from a second device."""
    has_played = seat.name in table.hands or any(seat.credited in result.ids for result in table.results)
    return seat.id == table.host or (seat.has_met(absent) and (has_played or table.phase == "waiting"))
