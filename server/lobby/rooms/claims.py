"""Asking for an empty seat with neither key nor token. The table's host decides, if anybody is there to ask."""

from collections.abc import Callable

from server.game.refusal import Refused
from server.lobby import commands as ask
from server.lobby import text
from server.lobby.clock import Clock
from server.lobby.rooms.directory import Directory
from server.lobby.rooms.returning import Returning
from server.lobby.rooms.room import Claim, Room
from server.lobby.sessions import Session
from server.table.commands import Approve
from server.table.events import Claimed

SECONDS_TO_APPROVE = 60
_MOST_WAITING = 16


class Claims:
    def __init__(
        self, rooms: Directory, returning: Returning, clock: Clock, want: Callable[[Session, str], bool]
    ) -> None:
        """`want` probes the link of any guest who has that name, and says whether there is one."""
        self._rooms = rooms
        self._returning = returning
        self._clock = clock
        self._want = want

    def claim(self, session: Session, command: ask.ClaimSeat) -> None:
        name = text.shortened(command.player, text.NAME_CELLS)
        room = self._find(session, name, command.table)
        seat = room.person_called(name) if room else None
        if room is None or seat is None or seat.connected:
            advice = ". If your link has just died, try again in ten seconds" if self._want(session, name) else ""
            raise Refused(f"No empty seat there has that name{advice}", "unknown_player")
        if not seat.guest:
            raise Refused(f"{seat.name}'s seat belongs to an SSH key. Connect with that key")
        if self._rooms.seat_of(session.player.id):
            raise Refused("You have a seat already", "already_seated")
        if len(room.claims) >= _MOST_WAITING:
            raise Refused("Too many people are asking for a seat there. Try again in a moment")
        room.check_welcome(session)
        if room.table.deserted:
            self._returning.hand_over(session, room, seat)
            return
        self._rooms.attach(session, room, seated=False)
        claim = Claim(session, seat.id, seat.name, self._clock.now() + SECONDS_TO_APPROVE)
        room.claims.append(claim)
        room.publish([Claimed(session.player.name, seat.name)])
        self._clock.call_at(claim.until, lambda: room.close_claim(claim))

    def approve(self, session: Session, command: Approve) -> None:
        room = self._rooms.at(session)
        if room is None or not room.claims:
            raise Refused("Nobody is asking for a seat")
        if not session.admin:
            room.check_host(session)
        claim = room.claims[0]
        room.close_claim(claim, session.player.name, command.yes)
        if command.yes:
            self._grant(room, claim)

    def grant_if_nobody_can(self, room: Room) -> None:
        """For when somebody has left a table, who may have been the last that could approve."""
        if room.claims and room.table.deserted:
            self._grant(room, room.claims.pop(0))

    def _find(self, session: Session, name: str, code: str) -> Room | None:
        if code:
            return self._rooms.find(session, code)
        found = self._rooms.empty_seat(session, name)
        return self._rooms.at(session) or (found[0] if found else None)

    def _grant(self, room: Room, claim: Claim) -> None:
        seat = room.table.seat(claim.seat)
        if seat and seat.is_person and not seat.connected and not self._rooms.seat_of(claim.session.player.id):
            self._returning.hand_over(claim.session, room, seat)
