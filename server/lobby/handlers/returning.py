"""Putting a connection in a seat that is already at a table, and giving a seat up."""

from dataclasses import dataclass

from server.game.refusal import Refused
from server.lobby import commands as ask
from server.lobby.players.profiles import Profiles
from server.lobby.rooms.directory import Directory
from server.lobby.rooms.room import Room
from server.lobby.sessions import Player, Session, Sessions
from server.lobby.views import HeldSeat
from server.table.commands import Depart, Drop, HandBack, HandOver, Return
from server.table.events import Notice
from server.table.state import Holder, Seat


@dataclass
class Returning:
    rooms: Directory
    sessions: Sessions
    profiles: Profiles

    def held_seat(self, player: Player) -> HeldSeat | None:
        if room := self.rooms.seat_of(player.id):
            return HeldSeat(room.table.code, in_use=bool(room.session_in_seat(player.id)))
        if found := self.rooms.claimed_from(player.id):
            return HeldSeat(found.room.table.code, found.seat.connected, taken_by=found.seat.holder.name)
        return None

    def player_for(self, room: Room, holder: Holder) -> Player:
        """A guest has no profile, so the room keeps what is theirs."""
        if known := self.profiles.find(holder.id):
            return known
        preferences, memory = room.ticket(holder.id).preferences, room.memory_of(holder.id)
        return Player(holder.id, holder.name, named=True, preferences=preferences, memory=memory)

    def resume_if_free(self, session: Session) -> None:
        room = self.rooms.seat_of(session.player.id)
        if room and not room.session_in_seat(session.player.id):
            self._take_seat(session, room)

    def resume(self, session: Session, command: ask.Resume) -> None:
        """Take the player's seat even if another connection is in it, or somebody has claimed it."""
        id = session.player.id
        if room := self.rooms.seat_of(id):
            self._take_seat(session, room)
        elif found := self.rooms.claimed_from(id):
            self.hand_over(session, found.room, found.seat, found.holder.name)
        else:
            raise Refused("You have no seat to go back to", "not_seated")

    def resume_browser(self, session: Session) -> None:
        """A browser plays in one tab, so its older ones are sent away. It never takes a seat from another device."""
        tabs = (each for each in self.sessions if each.key == session.key and each is not session)
        older = [each for each in tabs if not (each.read_only or each.inbox.dismissed)]
        if found := self.rooms.find_holder(lambda ticket: ticket.device == session.key):
            session.player = self.player_for(found.room, found.holder)
            if session.player.key is None:
                self.profiles.move(session.player, session.key)
        elif older:
            session.player = older[-1].player
        session.muted = session.player.muted
        room = self.rooms.seat_of(session.player.id)
        if room and room.ticket(session.player.id).device in ("", session.key):
            self._take_seat(session, room)
        for each in older:
            each.inbox.dismiss("You are playing in another tab now.")

    def be_guest(self, session: Session, command: ask.BeGuest) -> None:
        if session.seated:
            raise Refused("Leave the table first", "already_seated")
        self.rooms.detach(session)
        session.player = self.profiles.identify("", None)

    def hand_over(self, session: Session, room: Room, seat: Seat, name: str) -> None:
        """Give the seat to a claimant, or back to an earlier holder. The seat takes their id, and they keep theirs."""
        player, giver, present = session.player, seat.id, room.session_in_seat(seat.id)
        player.named, name = True, self.profiles.name_for(player, name, giver)
        if present:
            self.rooms.detach(present)
            present.inbox.deliver(Notice(f"{name} came back for that seat"))
        room.check_in(session)
        room.submit(None, HandOver(giver, player.id, name))
        self.profiles.give_name(player, name, giver)
        self.rooms.forget_lost_seat(player.id)
        room.submit(None, Return(session.player.id, brisk=session.by_api))
        if session in self.sessions:
            self._attach(session, room)
        else:
            # The claimant's page is reloading, or their phone has locked.
            room.submit(None, Drop(player.id))
        for claim in [claim for claim in room.claims if claim.seat == giver]:
            room.close_claim(claim)

    def give_up_seat(self, room: Room, seat: Seat) -> None:
        """A claimed seat goes back to waiting for its last holder, if they have a way to return."""
        if earlier := [each for each in seat.former if self._can_come_back(room, each)]:
            player = self.player_for(room, earlier[-1])
            name = self.profiles.name_for(player, earlier[-1].name)
            room.submit(None, HandBack(seat.id, player.id, name))
            self.profiles.give_name(player, name)
        else:
            room.submit(None, Depart(seat.id))

    def _can_come_back(self, room: Room, holder: Holder) -> bool:
        ticket = room.ticket(holder.id)
        return bool(ticket.token_hash or ticket.device or self.profiles.find(holder.id))

    def _take_seat(self, session: Session, room: Room) -> None:
        """Any other connection that holds the seat is sent away."""
        if (present := room.session_in_seat(session.player.id)) is not session:
            if present:
                self.rooms.detach(present)
                present.inbox.dismiss("Your seat was taken over from another terminal.")
            room.check_in(session)
            room.submit(None, Return(session.player.id, brisk=session.by_api))
            self._attach(session, room)

    def _attach(self, session: Session, room: Room) -> None:
        session.story = [each for each in room.story.told_to(session) if not session.inbox.has(each)]
        self.rooms.attach(session, room, seated=True)
        # A guest gets a new token, so that the old one no longer opens the seat.
        self.rooms.token_for_a_guest(session)
        for news in filter(None, (room.news, room.table.finale)):
            session.inbox.deliver(news)
        for claim in [claim for claim in room.claims if claim.seat == session.player.id]:
            room.close_claim(claim)
