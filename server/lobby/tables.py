"""Which tables exist, and who is at each."""

from __future__ import annotations

from contextlib import suppress
from random import Random
from typing import TYPE_CHECKING

from server.game.refusal import Refused
from server.game.rules import preset
from server.lobby import limits, talk, text
from server.lobby.client import Client
from server.lobby.codes import new_code
from server.lobby.commands import Create, Solo
from server.lobby.room import Room
from server.lobby.views import Listing
from server.table import journal
from server.table.commands import AddBot, Arrive, Bar, Depart, Drop, Start
from server.table.events import Notice, Removed
from server.table.recap import recap
from server.table.settings import Settings
from server.table.state import Table

if TYPE_CHECKING:
    from server.lobby.lobby import Lobby

DEFAULT_SEATS = 8


class Tables:
    def __init__(self, lobby: Lobby, rng: Random) -> None:
        self.rooms: dict[str, Room] = {}
        self.listings: tuple[Listing, ...] = ()
        self._lobby = lobby
        self._rng = rng
        self._listed: dict[str, Listing] = {}

    def restore(self) -> None:
        for room in [self._open(*stored) for stored in self._lobby.saver.store.tables()]:
            room.restart()

    def _open(self, checkpoint: str, entries: list[str]) -> Room:
        room = Room(checkpoint, entries, self._lobby, self._rng)
        self.rooms[room.table.code] = room
        return room

    def find(self, client: Client, code: str) -> Room:
        lobby = self._lobby
        lobby.allowance.check(limits.CODES, client.address, lobby.clock.now())
        if room := self.rooms.get(code.strip().upper()):
            return room
        lobby.allowance.spend(limits.CODES, client.address, lobby.clock.now())
        raise Refused(f"There is no table {text.shortened(code, 8).upper()}. Check the code", "unknown_table")

    def seat_of(self, id: str) -> Room | None:
        """The table where this player has a seat, whether or not they are connected to it."""
        return next((room for room in self.rooms.values() if (seat := room.table.seat(id)) and seat.is_person), None)

    def solo(self, client: Client, wanted: Solo, tutorial: bool = False) -> None:
        room, id = self.create(client, Create(wanted.rules, seats=4, listed=False), tutorial), client.player.id
        for _ in range(3):
            room.submit(id, AddBot(wanted.level))
        room.submit(id, Start())

    def create(self, client: Client, wanted: Create, tutorial: bool = False) -> Room:
        self._check_unseated(client)
        rules, family = preset(wanted.rules, client.rule_sets()).with_options(wanted.options or {}), self._lobby.family
        settings = Settings(
            rules=rules,
            name=text.label(wanted.name, text.TABLE_NAME_CELLS),
            seats=min(DEFAULT_SEATS, rules.max_players) if wanted.seats is None else wanted.seats,
            pace=wanted.pace,
            turn_clock=wanted.turn_clock,
            listed=wanted.listed,
            sips="points" if family else wanted.sips,
            family=family,
            hints=wanted.hints,
            tutorial=tutorial,
        )
        settings.check()
        self._make_room()
        room = self._open(journal.checkpoint(Table(new_code(self.rooms, settings.listed, self._rng), settings)), [])
        self.sit(client, room)
        return room

    def _make_room(self) -> None:
        """At the limit, a deserted table where no round was ever finished gives way."""
        if len(self.rooms) < limits.MAX_TABLES:
            return
        spare = next((room for room in self.rooms.values() if room.table.deserted and not room.table.results), None)
        if spare is None:
            raise Refused("This server has all the tables it can hold. Join one instead", "too_many_tables")
        self.close(spare)

    def quick_play(self, client: Client) -> None:
        waiting = [each for each in self.listings if each.phase == "waiting" and not each.full and not each.paused]
        waiting = [each for each in waiting if client.player.id not in self.rooms[each.code].table.barred]
        if waiting:
            self.sit(client, self.rooms[max(waiting, key=lambda each: len(each.people)).code])
        else:
            self.create(client, Create())

    def _check_unseated(self, client: Client) -> None:
        if room := self.seat_of(client.player.id):
            raise Refused(f"You have a seat at table {room.table.code}. Leave it first", "already_seated")

    def sit(self, client: Client, room: Room) -> None:
        player, table = client.player, room.table
        self._check_unseated(client)
        _check_welcome(client, room)
        if table.people and table.settings.tutorial:
            raise Refused("That table is somebody's tutorial. You can watch it", "table_full")
        if table.people and table.deserted:
            # A newcomer would start the clocks, and bots would play away everybody's cards.
            raise Refused(f"Table {table.code} is paused until one of its players is back", "paused")
        room.submit(None, Arrive(player.id, player.name, guest=player.key is None))
        self._lobby.people.remember(player)
        self.enter(client, room, seated=True)

    def watch(self, client: Client, room: Room) -> None:
        if client.seated:
            self._check_unseated(client)
        _check_welcome(client, room)
        self.enter(client, room, seated=False)

    def enter(self, client: Client, room: Room, *, seated: bool) -> None:
        self.detach(client)
        client.room, client.seated, client.player.named = room, seated, True
        room.clients.append(client)
        room.publish()

    def detach(self, client: Client) -> None:
        """Take the connection away from its table. The seat, if it has one, is not touched."""
        room, client.room, client.seated, client.token = client.room, None, False, None
        client.wake()
        if room:
            room.clients.remove(client)
            if room.claim and room.claim.client is client:
                room.claim = None
            room.publish()

    def leave(self, client: Client) -> None:
        room, seated = client.room, client.seated
        self.show_recap(client)
        self.detach(client)
        if room and seated:
            room.submit(None, Depart(client.player.id))

    def drop(self, client: Client, *, on_purpose: bool = False) -> None:
        room, seated = client.room, client.seated
        if room and room.table.settings.tutorial:
            # A kept seat here would stand between its player and their friends' table.
            self.leave(client)
            return
        self.detach(client)
        if room and seated:
            # Nobody is left to hear an apology, and a shutdown must still reach the other tables.
            with suppress(Refused):
                room.submit(None, Drop(client.player.id, on_purpose))

    def show_recap(self, client: Client) -> bool:
        if client.room and client.room.table.results:
            client.deliver(recap(client.room.table))
            return True
        return False

    def remove(self, host: Client, room: Room, name: str) -> None:
        table = room.table
        if table.acting_host != host.player.id:
            raise Refused("Only the table's host can do that", "not_allowed")
        seat = next((seat for seat in table.people if text.likeness(seat.name) == text.likeness(name)), None)
        removed = seat or talk.named(name, room.clients).player
        if removed.id == host.player.id:
            raise Refused("To go yourself, leave the table")
        for client in [each for each in room.clients if each.player.id == removed.id]:
            self.detach(client)
            client.deliver(Notice(f"{host.player.name} removed you from table {table.code}"))
        room.submit(None, Bar(removed.id))
        if seat:
            room.submit(None, Depart(seat.id))
        room.publish([Removed(removed.name, by=host.player.name)])

    def changed(self, room: Room) -> None:
        if not room.table.people:
            self.close(room)
        elif room.table.settings.listed and (listing := room.listing()) != self._listed.get(listing.code):
            self._listed[listing.code] = listing
            self._publish_list()

    def close(self, room: Room, why: str = "has closed") -> None:
        code = room.table.code
        room.close()
        del self.rooms[code]
        for client in list(room.clients):
            self.show_recap(client)
            self.detach(client)
            client.deliver(Notice(f"Table {code} {why}"))
        if self._listed.pop(code, None):
            self._publish_list()

    def _publish_list(self) -> None:
        self.listings = tuple(sorted(self._listed.values(), key=lambda listing: listing.paused))
        for client in self._lobby.clients:
            # Somebody still choosing a name isn't shown the list.
            if client.room is None and client.player.named:
                client.wake()


def _check_welcome(client: Client, room: Room) -> None:
    if client.player.id in room.table.barred:
        raise Refused(f"You were removed from table {room.table.code}", "removed")
