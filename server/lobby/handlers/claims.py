"""Asking for an empty seat with no proof. The table's host decides, if anybody who knew its player is there."""

from dataclasses import dataclass

from server.game.refusal import Refused
from server.lobby import commands as ask
from server.lobby import text
from server.lobby.clock import LobbyClock
from server.lobby.handlers.returning import Returning
from server.lobby.players.names import is_a_placeholder
from server.lobby.players.profiles import Profiles
from server.lobby.rooms.directory import Directory
from server.lobby.rooms.room import Claim, Room
from server.lobby.sessions import Session
from server.table.commands import Approve
from server.table.events import Claimed, Notice
from server.table.people.hosting import can_vouch
from server.table.state import Seat

SECONDS_TO_APPROVE = 60
_MOST_WAITING = 16


@dataclass
class Claims:
    rooms: Directory
    returning: Returning
    profiles: Profiles
    clock: LobbyClock

    def claim(self, session: Session, command: ask.ClaimSeat) -> None:
        name = text.shortened(command.player, text.NAME_CELLS)
        room = self._find(session, name, command.table)
        seat = room.person_called(name) if room else None
        if room is None or seat is None or seat.connected:
            self.profiles.want(session, name)
            advice = ". If that is you on another device, give that name as your own" if seat else ""
            raise Refused(f"No empty seat there has that name{advice}", "unknown_player")
        if not room.ticket(seat.id).guest:
            raise Refused(f"{seat.name}'s seat belongs to an SSH key. Connect with that key")
        if self.rooms.seat_of(session.player.id):
            raise Refused("You have a seat already", "already_seated")
        if room.table.seat(session.player.id):
            raise Refused("A bot is finishing your own hand at that table. Join it again instead", "already_seated")
        if len(room.claims) >= _MOST_WAITING:
            raise Refused("Too many people are asking for a seat there. Try again in a moment")
        room.check_welcome(session)
        claim = Claim(session, seat.id, _name_for(session, seat), self.clock.now() + SECONDS_TO_APPROVE)
        if _needs_no_approval(room, claim):
            self._grant(room, claim)
            return
        self.rooms.attach(session, room, seated=False)
        room.claims.append(claim)
        room.publish([Claimed(claim.name, seat.holder.name)])
        room.watch_the_host()
        self.clock.call_at(claim.until, lambda: self._lapse(room, claim))

    def approve(self, session: Session, command: Approve) -> None:
        room = self.rooms.at(session)
        if room is None or not room.claims:
            raise Refused("Nobody is asking for a seat")
        if (claim := room.claim_before(session)) is None:
            room.check_host(session)
            raise Refused("Somebody who has played with that player must answer", "not_allowed")
        room.close_claim(claim, session.player.name, command.yes)
        if command.yes:
            self._grant(room, claim)
        self.send_back_the_nameless(room)

    def resume(self, session: Session) -> None:
        """A claim outlasts a reload of its page."""
        for room in self.rooms.values():
            for claim in [each for each in room.claims if session.key and each.session.key == session.key]:
                claim.session, session.player = session, claim.session.player
                self.rooms.attach(session, room, seated=False)

    def grant_if_nobody_can(self, room: Room) -> None:
        """Call when somebody has left, since they may have been the last person who could approve a claim."""
        if claim := next((each for each in room.claims if _needs_no_approval(room, each)), None):
            room.claims.remove(claim)
            self._grant(room, claim)

    def _lapse(self, room: Room, claim: Claim) -> None:
        room.close_claim(claim)
        self.send_back_the_nameless(room)

    def send_back_the_nameless(self, room: Room) -> None:
        """A newcomer whose claim has failed has no name of their own yet, so they go back to choose one."""
        for session in [each for each in room.sessions if not each.player.named]:
            if all(claim.session.player is not session.player for claim in room.claims):
                self.rooms.detach(session)
                session.inbox.deliver(Notice("You didn't get that seat. Choose another name, and you can join in"))

    def _find(self, session: Session, name: str, code: str) -> Room | None:
        if code:
            return self.rooms.find(session, code)
        found = self.rooms.empty_seat(session, name)
        return self.rooms.at(session) or (found[0] if found else None)

    def _grant(self, room: Room, claim: Claim) -> None:
        seat, id = room.table.seat(claim.seat), claim.session.player.id
        if seat and seat.is_person and not seat.connected and not (self.rooms.seat_of(id) or room.table.seat(id)):
            self.returning.hand_over(claim.session, room, seat, claim.name)


def _name_for(session: Session, seat: Seat) -> str:
    """The seat's name, if that is the one that they typed. Otherwise their own."""
    player, theirs = session.player, seat.holder.name
    typed_it = text.likeness(session.wanted_name) == text.likeness(theirs)
    return theirs if typed_it or not player.named or is_a_placeholder(player.name) else player.name


def _needs_no_approval(room: Room, claim: Claim) -> bool:
    """If nobody can vouch for them, the seat's last address is proof enough, unless it is a proxy's."""
    table, seat, session = room.table, room.table.seat(claim.seat), claim.session
    if seat is None or any(each.connected and can_vouch(table, each, seat) for each in table.seats):
        return False
    return session.origin == room.ticket(seat.id).address and not session.relayed
