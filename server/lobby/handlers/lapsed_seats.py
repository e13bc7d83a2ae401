"""Tells somebody that their seat was released while they were away, once, and which table it was at."""

from server.lobby import text
from server.lobby.rooms.directory import Directory
from server.lobby.rooms.room import Room
from server.lobby.sessions import Session
from server.lobby.views import SeatLapsed
from server.table.commands import ForgetLapsed
from server.table.state import Holder


def send_away_the_released(rooms: Directory, room: Room) -> None:
    """Somebody who stepped away may still be connected when their time runs out."""
    for lapsed in room.table.lapsed:
        seat, session = room.table.seat(lapsed.id), room.session_in_seat(lapsed.id)
        if session and not (seat and seat.is_person):
            rooms.detach(session)
            tell(session, room, lapsed)


def tell_if_lapsed(rooms: Directory, session: Session) -> None:
    """For somebody who has just come in, or has just given their name."""
    if session.player.named and not session.read_only and not rooms.seat_of(session.player.id):
        for room in list(rooms.values()):
            if lapsed := next((each for each in room.table.lapsed if _was_theirs(each, room, session)), None):
                tell(session, room, lapsed)


def with_token(rooms: Directory, token_hash: str) -> tuple[Room, Holder] | None:
    found = ((room, each) for room in rooms.values() for each in room.table.lapsed)
    return next(((room, each) for room, each in found if room.ticket(each.id).token_hash == token_hash), None)


def tell(session: Session, room: Room, lapsed: Holder) -> None:
    session.inbox.deliver(SeatLapsed(room.table.code))
    room.submit(None, ForgetLapsed(lapsed.id))


def _was_theirs(lapsed: Holder, room: Room, session: Session) -> bool:
    ticket = room.ticket(lapsed.id)
    if lapsed.id == session.player.id or session.key == ticket.device:
        return True
    # A name proves nothing, so it mustn't give away an unlisted table's code.
    may_know = room.table.settings.listed or ticket.address == session.origin
    names = map(text.likeness, (session.player.name, session.wanted_name))
    return ticket.guest and may_know and text.likeness(lapsed.name) in names
