"""Getting a seat back: by key, by token, or by asking the table's host."""

import hashlib
import secrets
from collections.abc import Callable

from server.game.refusal import Refused
from server.lobby import commands as ask
from server.lobby import limits
from server.lobby.clock import Clock
from server.lobby.limits import Allowance
from server.lobby.rooms.directory import Directory
from server.lobby.rooms.room import Claim, Room
from server.lobby.sessions import Player, Session
from server.lobby.views import Token
from server.table.commands import Approve, Rekey, Return
from server.table.events import ClaimAnswered, Claimed, Notice

SECONDS_TO_APPROVE = 60
# There is no 0, 1, i, l or o, since a token is copied by eye. Twenty of these are 99 bits.
_ALPHABET = "23456789abcdefghjkmnpqrstuvwxyz"


def _hashed(token: str) -> str:
    return hashlib.sha256("".join(filter(str.isalnum, token.lower())).encode(errors="replace")).hexdigest()


class Returning:
    def __init__(self, rooms: Directory, allowance: Allowance, clock: Clock, new_guest: Callable[[], Player]) -> None:
        self._rooms = rooms
        self._allowance = allowance
        self._clock = clock
        self._new_guest = new_guest

    # By key.

    def resume_if_free(self, session: Session) -> None:
        room = self._rooms.seat_of(session.player.id)
        if room and not room.holder(session.player.id):
            self._take_seat(session, room)

    def resume(self, session: Session, command: ask.Resume) -> None:
        room = self._rooms.seat_of(session.player.id)
        if room is None:
            raise Refused("You have no seat to go back to", "not_seated")
        self._take_seat(session, room)

    def be_guest(self, session: Session, command: ask.BeGuest) -> None:
        if session.seated:
            raise Refused("Leave the table first", "already_seated")
        self._rooms.detach(session)
        session.player = self._new_guest()

    def _take_seat(self, session: Session, room: Room) -> None:
        """Any other connection that holds the seat is sent away."""
        id = session.player.id
        if holder := room.holder(id):
            if holder is session:
                return
            self._rooms.detach(holder)
            holder.inbox.dismiss("Your seat was taken over from another terminal.")
        self._rooms.attach(session, room, seated=True)
        room.submit(None, Return(id))
        # Whatever token there was has now been used, or is in the wrong hands.
        self.token(session)
        if room.news:
            session.inbox.deliver(room.news)
        if room.claim and room.claim.seat == id:
            _close_claim(room, None, approved=False)

    # By token.

    def token(self, session: Session) -> str | None:
        """A seated guest's token is made when it is first wanted. Only its hash outlives the connection."""
        room = self._rooms.at(session)
        if room and session.seated and session.player.key is None and session.token is None:
            fresh = "-".join("".join(secrets.choice(_ALPHABET) for _ in range(5)) for _ in range(4))
            room.submit(None, Rekey(session.player.id, _hashed(fresh)))
            session.token = fresh
        return session.token or session.parting_token

    def show_token(self, session: Session, command: ask.ShowToken) -> None:
        if not (token := self.token(session)):
            raise Refused("Only a guest's seat has a token. With an SSH key, just connect again")
        session.inbox.deliver(Token(token))

    def rejoin(self, session: Session, command: ask.Rejoin) -> None:
        if session.seated:
            raise Refused("You have a seat already", "already_seated")
        self._allowance.check(limits.TOKENS, session.address)
        wanted = _hashed(command.token)
        for room in self._rooms.values():
            for seat in room.table.people:
                if seat.token_hash and secrets.compare_digest(seat.token_hash, wanted):
                    self._rooms.detach(session)
                    session.player = Player(seat.id, seat.name, named=True)
                    self.resume_if_free(session)
                    return
        self._allowance.spend(limits.TOKENS, session.address)
        raise Refused("That token doesn't open a seat. It works once, and only while the seat is kept", "unknown_token")

    # By asking.

    def claim(self, session: Session, command: ask.ClaimSeat) -> None:
        room = self._rooms.at(session)
        if command.table or room is None:
            room = self._rooms.find(session, command.table)
        seat = room.person_called(command.player)
        if seat is None or seat.connected:
            raise Refused("No empty seat there has that name", "unknown_player")
        if not seat.guest:
            raise Refused(f"{seat.name}'s seat belongs to an SSH key. Connect with that key")
        if self._rooms.seat_of(session.player.id):
            raise Refused("You have a seat already", "already_seated")
        if room.claim:
            raise Refused("Somebody else is asking for a seat there. Try again in a moment")
        room.check_welcome(session)
        self._rooms.attach(session, room, seated=False)
        claim = room.claim = Claim(session, seat.id, self._clock.now() + SECONDS_TO_APPROVE)
        room.publish([Claimed(session.player.name, seat.name)])
        if room.table.deserted:
            notice = Notice("Nobody is here to approve yet. A player with a key or a token, or an admin, can")
            session.inbox.deliver(notice)

        def expire() -> None:
            if room.claim is claim:
                _close_claim(room, None, approved=False)

        self._clock.call_at(claim.until, expire)

    def approve(self, session: Session, command: Approve) -> None:
        room = self._rooms.at(session)
        if room is None or room.claim is None:
            raise Refused("Nobody is asking for a seat")
        if not session.admin and not room.is_hosted_by(session):
            raise Refused("Only the table's host can do that", "not_allowed")
        claimant, seat = room.claim.session, room.table.seat(room.claim.seat)
        _close_claim(room, session.player.name, command.yes)
        if command.yes and seat and seat.is_person:
            claimant.player = Player(seat.id, seat.name, True, claimant.player.preferences)
            self._take_seat(claimant, room)


def _close_claim(room: Room, by: str | None, approved: bool) -> None:
    assert room.claim
    asker, room.claim = room.claim.session.player.name, None
    room.publish([ClaimAnswered(by, asker, approved)])
