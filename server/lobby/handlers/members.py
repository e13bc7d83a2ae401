"""What a standing table's members can do from anywhere: read its league, and leave it. Its host can do more."""

from collections.abc import Iterator

from server.game.refusal import Refused
from server.lobby import commands as ask
from server.lobby import text
from server.lobby.handlers import admin, seating
from server.lobby.history import league
from server.lobby.parts import Parts
from server.lobby.rooms.room import Room
from server.lobby.sessions import Player, Session
from server.table.commands import Dismiss
from server.table.events import Notice
from server.table.seat import Holder


def names(lobby: Parts, room: Room) -> dict[str, str]:
    """The members', by id. A guest is known by the name that they last played under."""
    table = room.table
    played = {id: name for result in table.results for id, name in zip(result.ids, result.names, strict=True)}
    known = played | {seat.id: seat.holder.name for seat in table.seats} | lobby.profiles.names()
    return {id: known[id] for id in table.members if id in known}


def own_table(lobby: Parts, session: Session, code: str) -> Room:
    """The standing table with that code, or else the one that they are at, or else the first in their lobby."""
    id = session.player.id
    if code:
        room = lobby.rooms.find(session, code)
        if not room.table.settings.standing:
            raise Refused(f"Table {room.table.code} is not a standing table, so it has no members", "not_standing")
        if not room.table.has_member(id):
            raise Refused(f"That is for the members of table {room.table.code}. Play a round there", "not_allowed")
        return room
    for each in (lobby.rooms.at(session), *lobby.rooms.standing):
        if each and each.table.has_member(id):
            return each
    raise Refused("You belong to no standing table. A table's host can make it one", "not_standing")


def show_league(lobby: Parts, session: Session, command: ask.ShowLeague) -> None:
    session.start(_league(lobby, session, own_table(lobby, session, command.table)))


def _league(lobby: Parts, session: Session, room: Room) -> Iterator[float]:
    tally = yield from league.count(lobby.saver, room.table.league)
    session.inbox.deliver(league.report(tally, room.table, names(lobby, room), lobby.today()))


def remove(lobby: Parts, session: Session, command: ask.Remove) -> None:
    """A member may be anywhere, and may remove themselves. Anybody else must be at the sender's table."""
    room = own_table(lobby, session, command.table) if command.table else lobby.rooms.seated_at(session)
    members, wanted = names(lobby, room) if room.table.settings.standing else {}, text.likeness(command.player)
    member = next((Holder(id, name) for id, name in members.items() if text.likeness(name) == wanted), None)
    if member is None and room is not lobby.rooms.at(session):
        raise Refused(f"No member of table {room.table.code} has that name", "unknown_player")
    if member is None:
        seating.remove(lobby, session, command)
    elif member.id == session.player.id:
        session.inbox.deliver(Notice(f"You are no longer a member of table {room.table.code}"))
        seating.show_out(lobby, room, member.id)
        _dismiss(lobby, room, Dismiss(member.id))
    elif session.player.id == room.table.host:
        seating.send_away(lobby, room, member, by=session.player)
        _dismiss(lobby, room, Dismiss(member.id))
    else:
        raise Refused("Only the table's own host can remove a member", "not_allowed")


def _dismiss(lobby: Parts, room: Room, command: Dismiss) -> None:
    # The table closes once it has no member with a profile, which may have just happened.
    if room in lobby.rooms.values():
        room.submit(None, command)


def close_table(lobby: Parts, session: Session, command: ask.CloseTable) -> None:
    room = lobby.rooms.get(text.last_word(command.table).upper())
    if room and room.table.settings.standing and room.table.host == session.player.id:
        why = f"was closed by {session.player.name}"
        for each in (each for each in lobby.sessions if room.table.has_member(each.player.id)):
            if each not in room.sessions:
                each.inbox.deliver(Notice(f"Table {room.table.code} {why}"))
        lobby.rooms.close(room, why)
    elif room and room.table.has_member(session.player.id) and not session.admin:
        raise Refused("Only the table's own host can close it", "not_allowed")
    else:
        admin.handle(lobby, session, command)


def forget(lobby: Parts, player: Player) -> None:
    """Their profile is deleted."""
    for room in [each for each in lobby.rooms.values() if player.id in each.table.members]:
        room.submit(None, Dismiss(player.id, player.name))
