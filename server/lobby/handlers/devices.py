"""Moving a player to another device. It takes proof: their seat's token, or a yes on the device that they are on."""

from dataclasses import dataclass, field

from server.game.refusal import Refused
from server.lobby import commands as ask
from server.lobby import limits
from server.lobby.clock import LobbyClock
from server.lobby.handlers import lapsed_seats
from server.lobby.handlers.returning import Returning
from server.lobby.limits import Allowance
from server.lobby.players.profiles import Profiles
from server.lobby.rooms import tickets
from server.lobby.rooms.directory import Directory
from server.lobby.rooms.room import Room
from server.lobby.sessions import Player, Session, Sessions
from server.lobby.views import SeatLapsed, Token
from server.table.commands import ThatsMe
from server.table.events import Notice
from server.table.state import Holder

SECONDS_TO_ANSWER = 60


@dataclass(eq=False)
class _Request:
    """A device asks to become a player. A refused request is kept until it lapses, so that it can't be repeated."""

    sender: Session
    player: Player
    refused: bool = False


@dataclass
class Devices:
    rooms: Directory
    sessions: Sessions
    returning: Returning
    profiles: Profiles
    allowance: Allowance
    clock: LobbyClock
    _requests: list[_Request] = field(default_factory=list)

    def prefer(self, session: Session, command: ask.Prefer) -> None:
        """A seat's ticket has its player's settings, so that they follow a guest to another device."""
        self.profiles.prefer(session, command)
        if session.seated:
            self.rooms.seated_at(session).check_in(session)

    # By asking.

    def rename(self, session: Session, command: ask.Rename) -> None:
        try:
            self.profiles.rename(session, command)
        except Refused as refusal:
            asked = self._ask_its_holder(session) if refusal.code == "name_taken" else None
            raise asked or refusal from None
        self.forget(session)
        lapsed_seats.tell_if_lapsed(self.rooms, session)

    def _ask_its_holder(self, session: Session) -> Refused | None:
        """Returns what to tell somebody who has given a name that is taken, if its player could be asked."""
        people = [each for each in self.sessions.wanted_by(session) if not each.by_api]
        if not people or self.rooms.seat_of(session.player.id):
            return None
        player, asked = people[0].player, self._asked_of(people[0].player)
        refused = (each.sender for each in self._requests if each.refused and each.player is player)
        if any(each.address == session.address for each in refused) or (asked and asked.sender is not session):
            return None
        if asked is None:
            self._requests.append(request := _Request(session, player))
            self.clock.call_at(self.clock.now() + SECONDS_TO_ANSWER, lambda: self._lapse(request))
            self._wake(player)
        advice = "If that is you, say yes on your other device. If not, try another name"
        return Refused(f"{player.name} is already here. {advice}", "name_taken")

    def moving_to(self, session: Session) -> str | None:
        """The kind of device that this connection is being asked about."""
        if session.by_api or (request := self._asked_of(session.player)) is None:
            return None
        return "A browser" if request.sender.in_browser else "A terminal"

    def answer(self, session: Session, command: ThatsMe) -> None:
        if (request := self._asked_of(session.player)) is None:
            raise Refused("No other device is asking to be you")
        if command.yes:
            self._requests.remove(request)
            self._move(request.sender, request.player)
        else:
            request.refused = True
            request.sender.inbox.deliver(Notice(f"{request.player.name} is somebody else. Choose another name"))
            self._wake(request.player)

    def forget(self, session: Session) -> None:
        """Drop this connection's requests, because it has ended or has chosen another name."""
        for request in [each for each in self._requests if each.sender is session and not each.refused]:
            self._requests.remove(request)
            self._wake(request.player)

    def _asked_of(self, player: Player) -> _Request | None:
        waiting = (each for each in self._requests if each.player.id == player.id and not each.refused)
        return next((each for each in waiting if not self.rooms.seat_of(each.sender.player.id)), None)

    def _lapse(self, request: _Request) -> None:
        if self._asked_of(request.player) is request and self.sessions.wanted_by(request.sender):
            request.sender.inbox.deliver(Notice(f"{request.player.name} didn't answer. Ask again, or try another name"))
        if request in self._requests:
            self._requests.remove(request)
            self._wake(request.player)

    def _wake(self, player: Player) -> None:
        for session in self.sessions.of_player(player.id):
            session.inbox.wake()

    # By token.

    def show_token(self, session: Session, command: ask.ShowToken) -> None:
        session.inbox.deliver(Token(self.rooms.seated_at(session).token_for(session)))

    def rejoin(self, session: Session, command: ask.Rejoin) -> None:
        self.allowance.check(limits.TOKENS, session.address)
        token_hash = tickets.hashed(command.token)
        found = self.rooms.find_holder(lambda ticket: ticket.token_hash == token_hash)
        # Somebody who claimed their own seat may find its old token after all, and may use it while seated.
        if session.seated and not (found and found.seat.id == session.player.id != found.holder.id):
            self.allowance.spend(limits.TOKENS, session.address)
            raise Refused("You have a seat already", "already_seated")
        if found:
            self._move(session, self.returning.player_for(found.room, found.holder))
        elif late := lapsed_seats.with_token(self.rooms, token_hash):
            self._come_too_late(session, *late)
        else:
            self.allowance.spend(limits.TOKENS, session.address)
            reason = "That link or token doesn't open a seat. It works once, and only while the seat is kept"
            raise Refused(reason, "unknown_token")

    def _come_too_late(self, session: Session, room: Room, lapsed: Holder) -> None:
        """The seat was released. The API gives an error, and a person goes on to the lobby under their old name."""
        if session.by_api:
            raise Refused(SeatLapsed(room.table.code).explanation, "unknown_token")
        player = session.player
        if player.key is None and session.table is None:
            self.profiles.give_name(player, self.profiles.name_for(player, lapsed.name))
            player.memory = room.memory_of(lapsed.id)
        lapsed_seats.tell(session, room, lapsed)

    # The move itself.

    def _move(self, session: Session, player: Player) -> None:
        for other in (each for each in self.sessions.of_player(player.id) if each is not session):
            session.muted |= other.muted
            self.rooms.detach(other)
            other.player = self.profiles.identify("", None)
            other.inbox.dismiss(f"You have moved to another device, and are {player.name} there.")
        self.rooms.detach(session)
        session.player, session.wanted_name = player, ""
        self.profiles.move(player, session.key)
        if self.returning.held_seat(player):
            self.returning.resume(session, ask.Resume())
        if (room := self.rooms.at(session)) and session.token is None:
            # The old token is spent, or is still on the old device's screen.
            room.check_in(session, token_hash="")
        self.sessions.wake_lobby()
