"""One-time tokens, which prove whose a seat is. Only a token's hash outlives the connection that was shown it."""

import hashlib
import secrets

from server.lobby.rooms.directory import Directory
from server.lobby.rooms.room import Room
from server.lobby.sessions import Session

# There is no 0, 1, i, l or o, since a token is copied by eye. Twenty of these are 99 bits.
_ALPHABET = "23456789abcdefghjkmnpqrstuvwxyz"


def hashed(typed: str) -> str:
    """The token may come with the rest of its link or its `ssh` line."""
    token = typed.lower().rpartition("rejoin")[2]
    return hashlib.sha256("".join(filter(str.isalnum, token)).encode(errors="replace")).hexdigest()


def issue(room: Room, session: Session) -> str:
    """A seat's token is made when it is first wanted."""
    if session.token is None:
        fresh = "-".join("".join(secrets.choice(_ALPHABET) for _ in range(5)) for _ in range(4))
        room.check_in(session, hashed(fresh))
        session.token = fresh
    return session.token


def for_a_guest(rooms: Directory, session: Session) -> str | None:
    """The token of a connection that has no other way back."""
    room = rooms.at(session)
    if room and session.seated and not (session.in_browser or session.is_known_by_its_key):
        return issue(room, session)
    return session.parting_token
