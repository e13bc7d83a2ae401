"""The lobby: the one place where a client's command is checked and routed."""

import secrets
from itertools import count
from random import Random, SystemRandom

from server.game.refusal import Refused
from server.game.rules import preset
from server.lobby import commands as ask
from server.lobby import talk, text
from server.lobby.client import Client, Player
from server.lobby.clock import Clock
from server.lobby.codes import new_code
from server.lobby.room import Room
from server.lobby.views import Listing, LobbyView
from server.table.commands import Arrive, BanWord, Command, Depart, MakeRule, Start
from server.table.events import Notice, Removed
from server.table.recap import recap
from server.table.settings import Settings
from server.table.state import Table

DEFAULT_SEATS = 8
# None of these changes anything that another person can see.
_FOR_SPECTATORS = (ask.Watch, ask.Leave, ask.ShowRecap, ask.Mute, ask.Unmute, ask.Prefer)


class Lobby:
    def __init__(self, clock: Clock, rng: Random | None = None, *, family: bool = False) -> None:
        self.family = family
        self.clock = clock
        self.clients: list[Client] = []
        self.rooms: dict[str, Room] = {}
        self._rng = rng or SystemRandom()
        self._listings: dict[str, Listing] = {}

    def connect(self, user: str, *, read_only: bool = False) -> Client:
        name = self._suggest("Watcher" if read_only else user)
        client = Client(self, Player(secrets.token_hex(8), name, named=read_only), read_only=read_only)
        self.clients.append(client)
        return client

    def disconnect(self, client: Client) -> None:
        if client in self.clients:
            self._leave(client)
            self.clients.remove(client)

    def view(self, client: Client) -> LobbyView:
        player = client.player
        return LobbyView(
            you=player.name, named=player.named, read_only=client.read_only, family=self.family, tables=self.listings()
        )

    def listings(self) -> tuple[Listing, ...]:
        return tuple(self._listings.values())

    def handle(self, client: Client, command: Command) -> None:
        if client.read_only and not isinstance(command, _FOR_SPECTATORS):
            raise Refused("This connection can only watch", "read_only")
        match command:
            case ask.Rename(name):
                self._rename(client, name)
            case ask.QuickPlay():
                self._quick_play(client)
            case ask.Create():
                self._create(client, command)
            case ask.Solo(rules):
                self._create(client, ask.Create(rules, seats=4, listed=False)).submit(client.player.id, Start())
            case ask.Join(code):
                self._sit(client, self._find(code))
            case ask.Watch(code):
                self._watch(client, self._find(code))
            case ask.Leave():
                self._show_recap(client)
                self._leave(client)
            case ask.ShowRecap():
                if not self._show_recap(client):
                    raise Refused("No round has finished yet")
            case ask.Remove(name):
                self._remove(client, name)
            case ask.Say(said):
                talk.say(client, said, self._listeners(client))
            case ask.React(reaction):
                talk.react(client, reaction, self._listeners(client))
            case ask.Mute(name):
                talk.mute(client, name, self.clients)
            case ask.Unmute(name):
                talk.unmute(client, name)
            case ask.Prefer(setting, value):
                client.player.preferences = client.player.preferences.changed(setting, value)
            case MakeRule(rule):
                self._own_room(client).submit(client.player.id, MakeRule(text.line(rule)))
            case BanWord(word):
                self._own_room(client).submit(client.player.id, BanWord(text.line(word)))
            case _:
                self._own_room(client).submit(client.player.id, command)
        client.wake()

    def _listeners(self, speaker: Client) -> list[Client]:
        if speaker.room:
            return self._own_room(speaker).clients
        return [client for client in self.clients if client.room is None and (client.player.named or client is speaker)]

    def _show_recap(self, client: Client) -> bool:
        if client.room and client.room.table.results:
            client.deliver(recap(client.room.table))
            return True
        return False

    def _remove(self, host: Client, name: str) -> None:
        room = self._own_room(host)
        if room.table.host != host.player.id:
            raise Refused("Only the table's host can do that", "not_allowed")
        removed = talk.named(name, room.clients)
        if removed is host:
            raise Refused("To go yourself, leave the table")
        room.barred.add(removed.player.id)
        self._leave(removed)
        room.publish([Removed(removed.player.name, by=host.player.name)])
        removed.deliver(Notice(f"{host.player.name} removed you from table {room.table.code}"))

    def _own_room(self, client: Client) -> Room:
        if client.room is None:
            raise Refused("You are not at a table", "not_seated")
        if not client.seated:
            raise Refused("Spectators can only watch", "read_only")
        return client.room

    def _is_free(self, name: str, asker: Player | None = None) -> bool:
        others = [client.player for client in self.clients]
        others += [Player(seat.id, seat.name) for room in self.rooms.values() for seat in room.table.seats]
        taken = {text.likeness(other.name) for other in others if not asker or other.id != asker.id}
        return text.likeness(name) not in taken | text.RESERVED

    def _suggest(self, user: str) -> str:
        name = text.shortened(user, text.NAME_CELLS)
        if text.likeness(name) in text.RESERVED:
            name = "Player"
        if self._is_free(name):
            return name
        stem = text.shortened(name, text.NAME_CELLS - 3)
        return next(f"{stem}{number}" for number in count(2) if self._is_free(f"{stem}{number}"))

    def _rename(self, client: Client, wanted: str) -> None:
        if client.room and not client.seated:
            # The table sees its watchers' names, so this would be a way to talk.
            raise Refused("You can't change your name while you are watching", "read_only")
        name = text.label(wanted, text.NAME_CELLS)
        if any(room.table.seat(client.player.id) for room in self.rooms.values()):
            raise Refused("You can't change your name while you have cards at a table")
        if not text.likeness(name):
            raise Refused("Type a name", "empty")
        if not self._is_free(name, client.player):
            raise Refused(f"The name {name} is taken. Try another", "name_taken")
        client.player.name, client.player.named = name, True
        client.wake()

    def _find(self, code: str) -> Room:
        if room := self.rooms.get(code.strip().upper()):
            return room
        raise Refused(f"There is no table {text.shortened(code, 8).upper()}. Check the code", "unknown_table")

    def _check_free(self, client: Client, room: Room | None = None) -> None:
        if room and client.player.id in room.barred:
            raise Refused(f"You were removed from table {room.table.code}", "removed")
        if client.seated and client.room:
            raise Refused(f"Leave table {client.room.table.code} first", "already_seated")

    def _quick_play(self, client: Client) -> None:
        waiting = [each for each in self._listings.values() if each.phase == "waiting" and not each.full]
        waiting = [each for each in waiting if client.player.id not in self.rooms[each.code].barred]
        if waiting:
            self._sit(client, self.rooms[max(waiting, key=lambda each: len(each.people)).code])
        else:
            self._create(client, ask.Create())

    def _create(self, client: Client, wanted: ask.Create) -> Room:
        self._check_free(client)
        rules = preset(wanted.rules).with_options(wanted.options or {})
        settings = Settings(
            rules=rules,
            name=text.label(wanted.name, text.TABLE_NAME_CELLS),
            seats=min(DEFAULT_SEATS, rules.max_players) if wanted.seats is None else wanted.seats,
            pace=wanted.pace,
            turn_clock=wanted.turn_clock,
            listed=wanted.listed,
            sips="points" if self.family else wanted.sips,
            family=self.family,
        )
        settings.check()
        code = new_code(self.rooms, settings.listed, self._rng)
        room = self.rooms[code] = Room(Table(code, settings), self.clock, self._rng, self._changed)
        self._sit(client, room)
        return room

    def _sit(self, client: Client, room: Room) -> None:
        self._check_free(client, room)
        room.submit(None, Arrive(client.player.id, client.player.name))
        self._enter(client, room, seated=True)

    def _watch(self, client: Client, room: Room) -> None:
        self._check_free(client, room)
        self._enter(client, room, seated=False)

    def _enter(self, client: Client, room: Room, *, seated: bool) -> None:
        self._leave(client)
        client.room, client.seated, client.player.named = room, seated, True
        room.clients.append(client)
        room.publish()

    def _leave(self, client: Client) -> None:
        room, seated = client.room, client.seated
        client.room, client.seated = None, False
        client.wake()
        if room:
            room.clients.remove(client)
            if seated:
                room.submit(None, Depart(client.player.id))
            room.publish()

    def _changed(self, room: Room) -> None:
        table = room.table
        before = self._listings.get(table.code)
        if not table.people:
            self._close(room)
        elif table.settings.listed:
            self._listings[table.code] = room.listing()
        if self._listings.get(table.code) != before:
            for client in self.clients:
                if client.room is None:
                    client.wake()

    def _close(self, room: Room) -> None:
        room.stop()
        del self.rooms[room.table.code]
        self._listings.pop(room.table.code, None)
        for client in list(room.clients):
            self._show_recap(client)
            self._leave(client)
            client.deliver(Notice(f"Table {room.table.code} has closed"))
