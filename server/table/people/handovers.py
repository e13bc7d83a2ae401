"""A seat changes hands. Its place, its title and its tallies go with it, and all else stays with the player."""

from msgspec import structs

from server.table.commands import Drop, HandBack, HandOver
from server.table.events import NewHost, SeatTaken
from server.table.people import presence
from server.table.seat import Holder, Seat
from server.table.state import Table

_MOST_FORMER = 8


def hand_over(table: Table, command: HandOver) -> None:
    seat = table.with_id(command.id)
    is_back = any(each.id == command.to for each in seat.former)
    if is_back and table.in_round and not seat.awaits_deal and table.hands.get(seat.name):
        # The claimant loses the hand in mid-round, so it doesn't count towards their rating.
        seat.unrated, seat.dealt_blind = True, False
    table.tell(SeatTaken(command.name, seat.name, is_back))
    change_hands(table, seat, command)
    seat.sitting_out = seat.idle = False
    presence.note_back(table, seat)


def hand_back(table: Table, command: HandBack) -> None:
    change_hands(table, table.with_id(command.id), command)
    presence.drop(table, Drop(command.to, on_purpose=True))


def change_hands(table: Table, seat: Seat, command: HandOver | HandBack) -> None:
    to, name = command.to, command.name
    last = structs.replace(seat.holder, hosted=table.host == seat.id)
    if new := next((each for each in seat.former if each.id == to), None):
        seat.former = seat.former[: seat.former.index(new)]
    else:
        seat.former, new = [*seat.former[: _MOST_FORMER - 1], last], Holder(to, name)
    seat.dealt_to = "" if table.phase == "waiting" or seat.credited == to else seat.credited
    seat.id, seat.chosen_face = to, command.face
    table.drinks[to] = table.drinks.get(to, 0) + table.drinks.pop(last.id, 0)
    table.successors = {id: to if heir == last.id else heir for id, heir in table.successors.items() if id != to}
    table.successors[last.id] = to
    table.next_seats = tuple(to if id == last.id else id for id in table.next_seats)
    seat.next_name = "" if name == seat.name else name
    if seat.next_name and not table.in_round:
        table.collect_cards()
    # A host who comes back is the host again. A host's claimant is only if nobody who knew the host is left.
    if (new.hosted or last.hosted) and not table.settings.standing:
        others = (each for each in table.people if each is not seat and each.has_met(seat) and not new.hosted)
        heir = min(others, key=lambda each: (bool(each.former), each.arrival), default=seat)
        table.host = heir.id
        table.tell(NewHost(heir.next_name or heir.name))
