"""What the server's admins can do."""

from dataclasses import dataclass

from server.faults import log
from server.game.refusal import Refused
from server.lobby import commands as ask
from server.lobby import text
from server.lobby.handlers.returning import Returning
from server.lobby.players.admission import BANNED, Bans
from server.lobby.rooms.directory import Directory
from server.lobby.sessions import Session, Sessions, find_by_name
from server.lobby.views import Connected, Roll
from server.table.events import Notice


@dataclass
class Admin:
    rooms: Directory
    sessions: Sessions
    bans: Bans
    returning: Returning

    def handle(self, admin: Session, command: ask.AdminCommand) -> None:
        """Every admin command comes through here, so that none can skip the check or the log."""
        if not admin.admin:
            raise Refused("Only an admin can do that", "not_allowed")
        subject = ""
        match command:
            case ask.Who():
                admin.inbox.deliver(self._roll())
                return
            case ask.Announce(words):
                notice = Notice(f"Announcement from {admin.player.name}: {text.line(words)}")
                for session in self.sessions:
                    session.inbox.deliver(notice)
            case ask.Kick(subject):
                self._throw_out(self._target(subject), "An admin removed you from the server.")
            case ask.Ban(subject):
                target = self._target(subject)
                self.bans.add(target)
                self._throw_out(target, f"{BANNED}.")
            case ask.Unban(subject):
                self.bans.lift(subject)
            case ask.CloseTable(subject):
                self.rooms.close(self.rooms.find(admin, subject), "was closed by an admin")
        log.info("Admin %s: %s %s", admin.player.name, command.verb(), text.shortened(subject, text.NAME_CELLS))

    def _roll(self) -> Roll:
        connected = (
            Connected(each.player.name, each.address, each.key, each.table, each.seated) for each in self.sessions
        )
        return Roll(tuple(connected), tuple(self.rooms), self.bans.names)

    def _target(self, name: str) -> Session:
        target = find_by_name(name, self.sessions)
        if target.admin:
            raise Refused("That is an admin")
        return target

    def _throw_out(self, target: Session, why: str) -> None:
        for session in self.sessions.of_player(target.player.id):
            self.rooms.detach(session)
            session.inbox.dismiss(why)
        if room := self.rooms.seat_of(target.player.id):
            self.returning.give_up_seat(room, room.table.with_id(target.player.id))
