"""What a standing table's members can do from anywhere: read its league, and leave it. Its host can do more."""

from collections.abc import Iterator

from server.game.refusal import Refused
from server.lobby import commands as ask
from server.lobby import text
from server.lobby.handlers import admin, configuring, seating
from server.lobby.history import league
from server.lobby.parts import Parts
from server.lobby.rooms.room import Room
from server.lobby.sessions import Player, Session
from server.table.commands import Dismiss, ForgetLapsed, MakeHost, RenameMember
from server.table.events import Notice
from server.table.seat import Holder
from server.table.state import Table


def names(lobby: Parts, room: Room) -> dict[str, str]:
    """The members', by id. A guest who has gone is known by their last name, unless somebody else has it now."""
    table = room.table
    current = {seat.id: seat.holder.name for seat in table.seats} | lobby.profiles.names()
    played = (pair for result in table.results for pair in zip(result.ids, result.names, strict=True))
    gone, taken = {name: id for id, name in played if id not in current}, set(current.values())
    known = current | {id: name for name, id in gone.items() if name not in taken}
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
        _dismiss(lobby, room, member)
    elif session.player.id == room.table.host:
        seating.send_away(lobby, room, member, by=session.player)
        _dismiss(lobby, room, member)
    else:
        raise Refused("Only the table's own host can remove a member", "not_allowed")


def _dismiss(lobby: Parts, room: Room, member: Holder | Player) -> None:
    """If it is the host who goes, the member of longest standing who could be one takes over."""
    profiles = lobby.profiles.names()

    def unfitness(id: str) -> tuple[bool, bool]:
        return id not in profiles, configuring.hosts_the_most(lobby, id)

    heir = min((id for id in room.table.members if id != member.id), key=unfitness, default="")
    # The table closes once it has no member with a profile, which may have just happened.
    if room in lobby.rooms.values():
        room.submit(None, ForgetLapsed(member.id))
        room.submit(None, Dismiss(member.id, member.name, heir))


def make_host(lobby: Parts, session: Session, command: MakeHost) -> None:
    room = lobby.rooms.seated_at(session)
    heir = room.table.named(command.player)
    is_handing_over = room.table.host == session.player.id and heir.id != session.player.id
    if is_handing_over and room.table.has_member(heir.id):
        if heir.id not in lobby.profiles.names():
            raise Refused(f"{heir.name} is a guest, and a standing table's host needs a profile", "no_profile")
        if configuring.hosts_the_most(lobby, heir.id):
            raise Refused(f"{heir.name} hosts as many standing tables as one player may", "too_many_tables")
    room.submit(session.player.id, command)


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


def rename(lobby: Parts, player: Player, name: str) -> None:
    for room in _remembering(lobby, player):
        if not room.table.seat(player.id):
            room.submit(None, RenameMember(player.id, player.name, name))


def forget(lobby: Parts, player: Player) -> None:
    """Their profile is deleted."""
    for room in _remembering(lobby, player):
        _dismiss(lobby, room, player)


def _remembering(lobby: Parts, player: Player) -> list[Room]:
    def is_known(table: Table) -> bool:
        return player.id in table.members or bool(table.last_time and player.id in table.last_time.ids)

    return [room for room in lobby.rooms.values() if room.table.members and is_known(room.table)]
