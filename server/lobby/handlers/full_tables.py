"""Somebody has found a table full, and its host can add a seat for them."""

from collections.abc import Callable
from dataclasses import dataclass

from msgspec import structs

from server.game.refusal import Refused
from server.lobby.clock import LobbyClock
from server.lobby.rooms.directory import Directory
from server.lobby.rooms.room import Knock, Room
from server.lobby.sessions import Session
from server.table import seating
from server.table.commands import MakeRoom, Reconfigure
from server.table.events import FoundFull, Notice

SECONDS_TO_ANSWER = 120
_MOST_WAITING = 16


@dataclass
class FullTables:
    rooms: Directory
    clock: LobbyClock

    def knock(self, session: Session, room: Room) -> Refused:
        """Tells the table, but only once in the time that its host has to answer. Returns what to tell the guest."""
        rules = room.table.upcoming.rules
        knock = next((each for each in room.knocks if each.session is session), None)
        if knock is None and len(room.knocks) < _MOST_WAITING:
            room.knocks.append(knock := Knock(session))
            room.publish([FoundFull(session.player.name)])
            room.watch_the_host()
            self.clock.call_at(self.clock.now() + SECONDS_TO_ANSWER, lambda: _lapse(room, knock))
        reason = f"Table {room.table.code} is full"
        if not seating.can_grow(room.table):
            reason += f": {rules.name} is for {rules.max_players} at most"
        elif knock and knock.is_open:
            reason += ", so its host is being asked to make room"
        return Refused(f"{reason}. You can watch meanwhile", "table_full")

    def make_room(self, host: Session, command: MakeRoom, sit: Callable[[Session, Room], None]) -> None:
        room = self.rooms.seated_at(host)
        table, knock = room.table, room.next_knock
        room.check_host(host)
        if knock is None:
            raise Refused("Nobody is waiting for a seat")
        if command.yes and not seating.has_room(table):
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
                sit(guest, room)
            except Refused as refusal:
                guest.inbox.deliver(Notice(refusal.reason))

    def forget(self, session: Session) -> None:
        """Withdraw the knocks of a connection that has ended."""
        for room in self.rooms.values():
            for knock in (each for each in room.knocks if each.session is session):
                knock.is_open = False
                room.publish()


def _lapse(room: Room, knock: Knock) -> None:
    room.knocks.remove(knock)
    room.publish()
