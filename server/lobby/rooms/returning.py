"""Putting a connection back in a seat: by key, by cookie, by token, or because its claim was granted."""

import hashlib
import secrets
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from math import inf
from typing import NamedTuple

import msgspec

from server.game.refusal import Refused
from server.lobby import commands as ask
from server.lobby import limits, text
from server.lobby.limits import Allowance
from server.lobby.preferences import Preferences
from server.lobby.rooms import lapsed_seats
from server.lobby.rooms.directory import Directory
from server.lobby.rooms.room import Room
from server.lobby.sessions import Player, Session, Sessions
from server.lobby.views import SeatLapsed, Token
from server.table.commands import Depart, HandBack, HandOver, Rekey, Return
from server.table.state import Lapsed, Seat

# There is no 0, 1, i, l or o, since a token is copied by eye. Twenty of these are 99 bits.
_ALPHABET = "23456789abcdefghjkmnpqrstuvwxyz"


def _hashed(token: str) -> str:
    return hashlib.sha256("".join(filter(str.isalnum, token.lower())).encode(errors="replace")).hexdigest()


class _Holder(NamedTuple):
    room: Room
    seat: Seat
    # 0 for the seat's owner, and then each claimant in turn.
    number: int

    @property
    def was_displaced(self) -> bool:
        return self.number < len(self.seat.claimants)


class Returning:
    def __init__(
        self,
        rooms: Directory,
        sessions: Sessions,
        allowance: Allowance,
        identify: Callable[[str, str | None], Player],
        has_a_profile: Callable[[str], bool],
    ) -> None:
        """`identify` gives the player for a user name and a key. `has_a_profile` takes a player's id."""
        self._has_a_profile = has_a_profile
        self._rooms = rooms
        self._sessions = sessions
        self._allowance = allowance
        self._identify = identify
        rooms.listeners.append(partial(lapsed_seats.send_away_the_released, rooms, self.stop_claiming))

    # By key.

    def resume_if_free(self, session: Session) -> None:
        room = self._rooms.seat_of(session.player.id)
        if room and not room.holder(session.player.id):
            self.resume(session, ask.Resume())

    def resume(self, session: Session, command: ask.Resume) -> None:
        room = self._rooms.seat_of(session.player.id)
        if room is None:
            raise Refused("You have no seat to go back to", "not_seated")
        seat = room.table.seat(session.player.id)
        if seat and seat.claimants and session.player.key:
            self._take_back(session, _Holder(room, seat, 0))
        else:
            self._take_seat(session, room)

    def resume_browser(self, session: Session) -> None:
        """A browser plays in one tab, so its older ones are sent away, and it is never asked which should sit."""
        older = [each for each in self._sessions if each.key == session.key and each is not session]
        if self._rooms.seat_of(session.player.id):
            self.resume(session, ask.Resume())
        elif found := self._find_holder(session.key or ""):
            self._become(session, found)
            self._take_seat(session, found.room)
        for each in older:
            if not each.read_only:
                each.inbox.dismiss("You are playing in another tab now.")

    def tell_if_too_late(self, session: Session) -> None:
        lapsed_seats.tell_if_lapsed(self._rooms, session)

    def be_guest(self, session: Session, command: ask.BeGuest) -> None:
        if session.seated:
            raise Refused("Leave the table first", "already_seated")
        self._rooms.detach(session)
        session.player = self._identify("guest", None)

    def _take_seat(self, session: Session, room: Room, holder: int | None = None) -> None:
        """Any other connection that holds the seat is sent away."""
        if (present := room.holder(session.player.id)) is not session:
            if present:
                self._send_away(present, "Your seat was taken over from another terminal.")
            address = "" if session.player.has_an_ssh_key else session.address
            self._seat(session, room, Return(session.player.id, holder, address, session.by_api))

    def _take_back(self, session: Session, holder: _Holder) -> None:
        self._change_hands(holder.seat, session, "The seat's owner came back for it.")
        self._take_seat(session, holder.room, holder.number)

    def _seat(self, session: Session, room: Room, arrival: Return | HandOver) -> None:
        # The table hears first, since it says whether this connection may see the seat's cards.
        room.submit(None, arrival)
        session.story = room.story.told_to(session)
        self._rooms.attach(session, room, seated=True)
        # Whatever token this holder had has now been used, or is in the wrong hands.
        if session.in_browser:
            self.keep_preferences(session)
        self.token(session)
        if room.news:
            session.inbox.deliver(room.news)
        for claim in [claim for claim in room.claims if claim.seat == arrival.id]:
            room.close_claim(claim)

    def _send_away(self, session: Session, why: str) -> None:
        self._rooms.detach(session)
        session.inbox.dismiss(why)

    def _change_hands(self, seat: Seat, to: Session | None, why: str) -> None:
        """The last holder's connections go, even any that were only watching, since each could take the seat up."""
        for session in self._sessions.of_player(seat.id):
            if session is not to:
                self._send_away(session, why)
                self.stop_claiming(session, keep_name=False)

    # By token.

    def token(self, session: Session) -> str | None:
        """A seated guest's token is made when it is first wanted. Only its hash outlives the connection."""
        room = self._rooms.at(session)
        if room and session.seated and session.player.key is None and session.token is None and not session.in_browser:
            fresh = "-".join("".join(secrets.choice(_ALPHABET) for _ in range(5)) for _ in range(4))
            room.submit(None, _rekey(session.player, _hashed(fresh)))
            session.token = fresh
        return session.token or session.parting_token

    def keep_preferences(self, session: Session) -> None:
        """A guest has no profile, so their settings are kept with their token.

        A browser in a seat that isn't its profile's has its cookie for a token. Nothing that is typed hashes to that.
        """
        token_hash = session.key if session.in_browser else session.token and _hashed(session.token)
        if token_hash and session.seated and session.player.key is None and (room := self._rooms.at(session)):
            room.submit(None, _rekey(session.player, token_hash))

    def show_token(self, session: Session, command: ask.ShowToken) -> None:
        if not (token := self.token(session)):
            raise Refused("Only a guest's seat has a token. With an SSH key, just connect again")
        session.inbox.deliver(Token(token))

    def rejoin(self, session: Session, command: ask.Rejoin) -> None:
        self._allowance.check(limits.TOKENS, session.address)
        found = self._find_holder(_hashed(command.token))
        # A claimant who finds the owner's token after all may use it from where they sit.
        if session.seated and not (found and found.seat.id == session.player.id and found.was_displaced):
            self._allowance.spend(limits.TOKENS, session.address)
            raise Refused("You have a seat already", "already_seated")
        if found is None and (late := lapsed_seats.with_token(self._rooms, _hashed(command.token))):
            self._come_too_late(session, *late)
            return
        if found is None:
            self._allowance.spend(limits.TOKENS, session.address)
            reason = "That token doesn't open a seat. It works once, and only while the seat is kept"
            raise Refused(reason, "unknown_token")
        self._become(session, found)
        self.resume_if_free(session)

    def _come_too_late(self, session: Session, room: Room, lapsed: Lapsed) -> None:
        """A program counts on being refused. A person goes on to the lobby, under the name that they had."""
        if session.by_api:
            raise Refused(SeatLapsed(room.table.code).explanation, "unknown_token")
        player = session.player
        if player.key is None and session.table is None:
            if text.likeness(player.name) != text.likeness(lapsed.name):
                player.name = self._identify(lapsed.name, None).name
            player.named = True
        lapsed_seats.tell(session, room, lapsed)

    def _become(self, session: Session, holder: _Holder) -> None:
        """Take on the player whose token this was, and the seat too if a later claimant has it."""
        seat = holder.seat
        self._rooms.detach(session)
        session.player = Player(seat.id, seat.name, True, session.player.preferences)
        with suppress(msgspec.DecodeError):
            # A token from before settings were kept has none.
            session.player.preferences = msgspec.json.decode(seat.holders[holder.number].preferences, type=Preferences)
        if holder.number:
            session.player.claimed, session.player.replays_after = True, inf
        if holder.was_displaced:
            self._take_back(session, holder)

    def _find_holder(self, token_hash: str) -> _Holder | None:
        for room in self._rooms.values():
            for seat in room.table.people:
                for number, holder in enumerate(seat.holders):
                    if holder.token_hash and secrets.compare_digest(holder.token_hash, token_hash):
                        return _Holder(room, seat, number)
        return None

    # By claim.

    def hand_over(self, session: Session, room: Room, seat: Seat) -> None:
        self._rooms.detach(session)
        self._change_hands(seat, session, "Your seat was given to somebody who asked for it.")
        session.player = Player(seat.id, seat.name, True, session.player.preferences, claimed=True, replays_after=inf)
        self._seat(session, room, HandOver(seat.id, session.address, session.by_api))

    def give_up_seat(self, room: Room, seat: Seat, sessions: Iterable[Session]) -> None:
        """These connections have been taken away from it. A claimant can't give up what another can still open."""
        owner_has_a_cookie = bool(seat.claimants) and self._has_a_profile(seat.id)
        handed_back = owner_has_a_cookie or any(holder.token_hash for holder in seat.holders[:-1])
        for session in sessions:
            self.stop_claiming(session, keep_name=not handed_back)
        if seat.claimants:
            self._change_hands(seat, None, "You no longer have that seat.")
        room.submit(None, HandBack(seat.id) if handed_back else Depart(seat.id))

    def stop_claiming(self, session: Session, *, keep_name: bool = True) -> None:
        """Away from the claimed seat, its owner's id would still open their other hands and their replays."""
        if (borrowed := session.player).claimed:
            own = session.player = self._identify(session.user, session.key)
            # A browser has no user name to fall back on, and is asked for a name.
            if not own.named and not session.in_browser:
                own.named, own.preferences = True, borrowed.preferences
                if keep_name and not own.key:
                    own.name = borrowed.name


def _rekey(player: Player, token_hash: str) -> Rekey:
    return Rekey(player.id, token_hash, msgspec.json.encode(player.preferences).decode())
