"""What the server's admins can do."""

from server.faults import log
from server.game.refusal import Refused
from server.lobby import commands as ask
from server.lobby import text
from server.lobby.handlers import returning
from server.lobby.parts import Parts
from server.lobby.players.admission import BANNED
from server.lobby.sessions import Session, find_by_name
from server.lobby.views import Connected, Roll
from server.table.events import Notice


def handle(lobby: Parts, admin: Session, command: ask.AdminCommand) -> None:
    """Every admin command comes through here, so that none can skip the check or the log."""
    if not admin.admin:
        raise Refused("Only an admin can do that", "not_allowed")
    subject = ""
    match command:
        case ask.Who():
            admin.inbox.deliver(_roll(lobby))
            return
        case ask.Announce(words):
            notice = Notice(f"Announcement from {admin.player.name}: {text.line(words)}")
            for session in lobby.sessions:
                session.inbox.deliver(notice)
        case ask.Kick(subject):
            _throw_out(lobby, _target(lobby, subject), "An admin removed you from the server.")
        case ask.Ban(subject):
            target = _target(lobby, subject)
            lobby.bans.add(target)
            _throw_out(lobby, target, f"{BANNED}.")
        case ask.Unban(subject):
            lobby.bans.lift(subject)
        case ask.CloseTable(subject):
            lobby.rooms.close(lobby.rooms.find(admin, subject), "was closed by an admin")
    log.info("Admin %s: %s %s", admin.player.name, command.verb(), text.shortened(subject, text.NAME_CELLS))


def _roll(lobby: Parts) -> Roll:
    connected = (
        Connected(each.player.name, each.address, each.key, each.table, each.seated) for each in lobby.sessions
    )
    return Roll(tuple(connected), tuple(lobby.rooms), lobby.bans.names)


def _target(lobby: Parts, name: str) -> Session:
    target = find_by_name(name, lobby.sessions)
    if target.admin:
        raise Refused("That is an admin")
    return target


def _throw_out(lobby: Parts, target: Session, why: str) -> None:
    for session in lobby.sessions.of_player(target.player.id):
        lobby.rooms.detach(session)
        session.inbox.dismiss(why)
    if room := lobby.rooms.seat_of(target.player.id):
        returning.give_up_seat(lobby, room, room.table.with_id(target.player.id))
