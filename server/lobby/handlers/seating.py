"""Opening a table, and sitting down at, watching or leaving one."""

from contextlib import suppress

from msgspec import structs

from server.game.presets import PRESETS
from server.game.refusal import Refused
from server.lobby import commands as ask
from server.lobby.handlers import claims, configuring, returning
from server.lobby.parts import Parts
from server.lobby.personal import SeatMemory
from server.lobby.players.names import clash
from server.lobby.rooms.room import Knock, Room
from server.lobby.sessions import Player, Session, find_by_name, spread
from server.table import standing
from server.table.commands import Arrive, Bar, Drop, MakeRoom, Reconfigure
from server.table.events import FoundFull, Notice, Removed, SatDown
from server.table.people.hosting import cannot_remove
from server.table.seat import Holder
from server.table.seating import can_grow, has_room
from server.table.settings import Settings

SECONDS_TO_MAKE_ROOM = 120
_MOST_WAITING = 16


# Arriving.


def create(lobby: Parts, session: Session, command: ask.Create) -> None:
    check_unseated(lobby, session)
    room = open_table(lobby, session, configuring.settings_for(lobby, session.player, command))
    configuring.remember(lobby, session.player, configuring.as_chosen(lobby, session.player, room.table))


def open_table(lobby: Parts, session: Session, settings: Settings) -> Room:
    check_unseated(lobby, session)
    room = lobby.rooms.open(settings)
    _sit(lobby, session, room)
    return room


def quick_play(lobby: Parts, session: Session, command: ask.QuickPlay) -> None:
    waiting = (each for each in lobby.rooms.parties(session) if each.phase == "waiting" and not each.full)
    if party := next(waiting, None):
        _sit(lobby, session, lobby.rooms[party.code])
    else:
        open_table(lobby, session, configuring.settings_for(lobby, session.player, ask.Create()))


def join_party(lobby: Parts, session: Session, command: ask.JoinParty) -> None:
    """A person watches a full table while its host is asked for room. The API always gives a seat."""
    with_a_seat = (each for each in lobby.rooms.parties(session) if not each.full)
    party = next(with_a_seat, None) if session.by_api else lobby.rooms.party_for(session)
    if party is None:
        largest = ask.Create(seats=PRESETS["classic"].max_players)
        open_table(lobby, session, configuring.settings_for(lobby, session.player, largest))
    elif party.full:
        check_unseated(lobby, session)
        watch(lobby, session, ask.Watch(party.code))
        session.inbox.deliver(Notice(_knock(lobby, session, lobby.rooms[party.code]).reason))
    else:
        _sit(lobby, session, lobby.rooms[party.code])


def join(lobby: Parts, session: Session, command: ask.Join) -> None:
    room, id = lobby.rooms.find(session, command.table), session.player.id
    if lobby.rooms.seat_of(id) is room and not room.session_in_seat(id):
        returning.resume_if_free(lobby, session)
    else:
        _sit(lobby, session, room)


def watch(lobby: Parts, session: Session, command: ask.Watch) -> None:
    room = lobby.rooms.find(session, command.table)
    if session.seated:
        check_unseated(lobby, session)
    room.check_welcome(session)
    session.player.named = True
    lobby.rooms.attach(session, room, seated=False)
    if session.read_only and room.table.finale:
        session.inbox.deliver(room.table.finale)


def _sit(lobby: Parts, session: Session, room: Room) -> None:
    """A seat elsewhere is checked last, so that nobody is told to leave it for a table that won't have them."""
    player, own = session.player, lobby.rooms.seat_of(session.player.id)
    if own is not room:
        _check_admits(lobby, session, room, knock=own is None)
    check_unseated(lobby, session)
    lobby.rooms.forget_lost_seat(player.id)
    face = lobby.profiles.face_for(player, [seat.face for seat in room.table.seats])
    room.check_in(session)
    room.submit(None, Arrive(player.id, player.name, brisk=session.by_api, face=face))
    player.memory.seat = SeatMemory()
    lobby.profiles.remember(player)
    lobby.rooms.attach(session, room, seated=True)
    if (table := room.table).settings.standing:
        elsewhere = (each for each in lobby.sessions if each.table != table.code and each.player is not player)
        news = SatDown(player.name, table.code, table.settings.name)
        spread(news, player.id, (each for each in elsewhere if each.player.id in table.members))


def _check_admits(lobby: Parts, session: Session, room: Room, knock: bool) -> None:
    player, table = session.player, room.table
    room.check_welcome(session)
    if table.people and table.settings.tutorial:
        raise Refused("That table is somebody's tutorial. You can watch it", "table_full")
    standing.check_room_for(table, player.id)
    if not has_room(table):
        full = Refused(f"Table {table.code} is full", "table_full")
        raise _knock(lobby, session, room) if knock else full
    if twin := next((seat for seat in table.seats if seat.id != player.id and clash(seat.name, player.name)), None):
        raise Refused(f"Somebody called {twin.name} is at that table", "name_taken")


def check_unseated(lobby: Parts, session: Session) -> None:
    if room := lobby.rooms.seat_of(session.player.id):
        raise Refused(f"You have a seat at table {room.table.code}. Leave it first", "already_seated")


# A full table, whose host can add a seat.


def _knock(lobby: Parts, session: Session, room: Room) -> Refused:
    """Tells the table, but only once in the time that its host has to answer. Returns what to tell the guest."""
    rules = room.table.upcoming.rules
    knock = next((each for each in room.knocks if each.session is session), None)
    if knock is None and len(room.knocks) < _MOST_WAITING:
        room.knocks.append(knock := Knock(session))
        room.publish([FoundFull(session.player.name)])
        room.watch_the_host()
        lobby.clock.call_at(lobby.clock.now() + SECONDS_TO_MAKE_ROOM, lambda: _lapse(room, knock))
    reason = f"Table {room.table.code} is full"
    if not can_grow(room.table):
        reason += f": {rules.name} is for {rules.max_players} at most"
    elif knock and knock.is_open:
        reason += ", so its host is being asked to make room"
    return Refused(f"{reason}. You can watch meanwhile", "table_full")


def make_room(lobby: Parts, host: Session, command: MakeRoom) -> None:
    room = lobby.rooms.seated_at(host)
    table, knock = room.table, room.next_knock
    room.check_host(host)
    if knock is None:
        raise Refused("Nobody is waiting for a seat")
    if command.yes and not has_room(table):
        larger = structs.replace(table.upcoming, seats=table.settings.seats + 1)
        room.submit(None, Reconfigure(host.player.id, larger))
    knock.is_open, guest = False, knock.session
    room.publish()
    if not command.yes:
        guest.inbox.deliver(Notice(f"Table {table.code} has no room just now"))
    elif guest.by_api:
        # A program was refused, and wouldn't expect to find itself seated.
        guest.inbox.deliver(Notice(f"Table {table.code} has room for you now"))
    else:
        try:
            _sit(lobby, guest, room)
        except Refused as refusal:
            guest.inbox.deliver(Notice(refusal.reason))


def withdraw_knocks(lobby: Parts, session: Session) -> None:
    """This connection has ended."""
    for room in lobby.rooms.values():
        for knock in (each for each in room.knocks if each.session is session):
            knock.is_open = False
            room.publish()


def _lapse(room: Room, knock: Knock) -> None:
    room.knocks.remove(knock)
    room.publish()


# Going.


def leave(lobby: Parts, session: Session, command: ask.Leave) -> None:
    """From the lobby, this lets go of a seat that somebody has claimed."""
    if session.table is None:
        lobby.rooms.forget_lost_seat(session.player.id)
    leave_table(lobby, session)


def leave_table(lobby: Parts, session: Session) -> None:
    room = lobby.rooms.at(session)
    seat = room.seat_of(session) if room else None
    lobby.rooms.send_recap(session)
    lobby.rooms.detach(session)
    if room and seat:
        returning.give_up_seat(lobby, room, seat)
        claims.grant_if_nobody_can(lobby, room)


def prepare_to_quit(lobby: Parts, session: Session, keep_seat: bool) -> None:
    room = lobby.rooms.at(session)
    # Between rounds a standing table has nothing to keep a seat for, and a bot would play on for their title.
    is_under_way = room and (room.table.in_round if room.table.settings.standing else room.table.phase != "waiting")
    if room and session.seated and is_under_way and (keep_seat or len(room.table.people) > 1):
        lobby.rooms.send_recap(session)
    else:
        leave_table(lobby, session)


def drop(lobby: Parts, session: Session, *, on_purpose: bool = False) -> None:
    """The connection has ended, and its seat is kept."""
    room, seated = lobby.rooms.at(session), session.seated
    if room and room.table.settings.tutorial and not session.in_browser:
        # A kept seat would stop its player joining their friends. A browser's link offers to leave it.
        leave_table(lobby, session)
        return
    lobby.rooms.detach(session, keep_place=session.in_browser)
    if room and seated:
        # Nobody is left to hear an apology, and a shutdown must still reach the other tables.
        with suppress(Refused):
            room.submit(None, Drop(session.player.id, on_purpose))
            claims.grant_if_nobody_can(lobby, room)


def show_recap(lobby: Parts, session: Session, command: ask.ShowRecap) -> None:
    if (room := lobby.rooms.at(session)) and room.table.finale:
        session.inbox.deliver(room.table.finale)
    elif not lobby.rooms.send_recap(session):
        raise Refused("No round has finished yet")


def remove(lobby: Parts, host: Session, command: ask.Remove) -> None:
    room = lobby.rooms.seated_at(host)
    room.check_host(host)
    seat = room.person_called(command.player)
    removed = seat.holder if seat else find_by_name(command.player, room.sessions).player
    if removed.id == host.player.id:
        raise Refused("To go yourself, leave the table")
    if seat and (reason := cannot_remove(room.table, room.table.with_id(host.player.id), seat)):
        raise Refused(reason, "not_allowed")
    send_away(lobby, room, removed, by=host.player)


def send_away(lobby: Parts, room: Room, removed: Holder | Player, by: Player) -> None:
    for session in lobby.sessions.of_player(removed.id):
        if session in room.sessions or room.table.has_member(removed.id):
            session.inbox.deliver(Notice(f"{by.name} removed you from table {room.table.code}"))
    room.submit(None, Bar(removed.id))
    show_out(lobby, room, removed.id)
    room.publish([Removed(removed.name, by=by.name)])


def show_out(lobby: Parts, room: Room, id: str) -> None:
    for session in [each for each in room.sessions if each.player.id == id]:
        lobby.rooms.detach(session)
    if (seat := room.table.seat(id)) and seat.is_person:
        returning.give_up_seat(lobby, room, seat)
