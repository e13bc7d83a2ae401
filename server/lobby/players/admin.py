"""What the server's admins can do."""

from typing import Protocol

from server.faults import log
from server.game.refusal import Refused
from server.lobby import commands as ask
from server.lobby import text
from server.lobby.players.bans import BANNED, Bans
from server.lobby.sessions import Session, Sessions, find_by_name
from server.lobby.views import Connected, Roll
from server.table.events import Notice


class Tables(Protocol):
    """As much of the tables as an admin needs."""

    def codes(self) -> tuple[str, ...]: ...

    def close_table(self, admin: Session, code: str) -> None: ...

    def unseat(self, session: Session) -> None: ...


class Admin:
    def __init__(self, sessions: Sessions, bans: Bans, tables: Tables) -> None:
        self._sessions = sessions
        self._bans = bans
        self._tables = tables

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
                for session in self._sessions:
                    session.inbox.deliver(notice)
            case ask.Kick(subject):
                self._throw_out(self._target(subject), "An admin removed you from the server.")
            case ask.Ban(subject):
                target = self._target(subject)
                self._bans.add(target)
                self._throw_out(target, f"{BANNED}.")
            case ask.Unban(subject):
                self._bans.lift(subject)
            case ask.CloseTable(subject):
                self._tables.close_table(admin, subject)
        log.info("Admin %s: %s %s", admin.player.name, command.verb(), text.shortened(subject, text.NAME_CELLS))

    def _roll(self) -> Roll:
        connected = (
            Connected(each.player.name, each.address, each.key, each.table, each.seated) for each in self._sessions
        )
        return Roll(tuple(connected), self._tables.codes(), self._bans.names)

    def _target(self, name: str) -> Session:
        target = find_by_name(name, self._sessions)
        if target.admin:
            raise Refused("That is an admin")
        return target

    def _throw_out(self, target: Session, why: str) -> None:
        for session in self._sessions.of_player(target.player.id):
            self._tables.unseat(session)
            session.inbox.dismiss(why)
