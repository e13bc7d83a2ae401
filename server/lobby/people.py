"""Who people are: profiles for proven keys, and names that can't be mistaken for each other."""

from __future__ import annotations

import secrets
from itertools import count
from typing import TYPE_CHECKING

import msgspec

from server.game.refusal import Refused
from server.lobby import text
from server.lobby.client import Client, Player
from server.lobby.preferences import Preferences
from server.store.store import StoredProfile

if TYPE_CHECKING:
    from server.lobby.lobby import Lobby


class People:
    def __init__(self, lobby: Lobby) -> None:
        self._lobby = lobby
        self.profiles = {
            each.key: Player(
                each.id, each.name, True, msgspec.json.decode(each.preferences, type=Preferences), each.key
            )
            for each in lobby.saver.store.profiles()
        }

    def identify(self, user: str, key: str | None) -> Player:
        if key:
            # A key that has no profile yet is still one person, however many times it is connected.
            connected = (client.player for client in self._lobby.clients if client.player.key == key)
            if known := self.profiles.get(key) or next(connected, None):
                return known
        return Player(secrets.token_hex(8), self._suggest(user), key=key)

    def rename(self, client: Client, wanted: str) -> None:
        name, player = text.label(wanted, text.NAME_CELLS), client.player
        if any(room.table.seat(player.id) for room in self._lobby.rooms.values()):
            raise Refused("You can't change your name while you have a seat at a table")
        if any(each.room for each in self._lobby.clients if each.player is player):
            # The table sees its watchers' names, so this would be a way to talk.
            raise Refused("You can't change your name while you are watching", "read_only")
        if not text.likeness(name):
            raise Refused("Type a name", "empty")
        if text.likeness(name) in self._taken(player.id):
            raise Refused(f"The name {name} is taken. Try another", "name_taken")
        player.name = name
        self.remember(player)

    def remember(self, player: Player) -> None:
        """Their name is settled. With a key, it is theirs from now on."""
        player.named = True
        if player.key:
            self.profiles[player.key] = player
            stored = StoredProfile(player.id, player.key, player.name, msgspec.json.encode(player.preferences).decode())
            self._lobby.saver.save({("profile", player.key): lambda store: store.save_profile(stored)})

    def _taken(self, except_by: str = "") -> set[str]:
        holders = [(player.id, player.name) for player in self.profiles.values()]
        holders += [(client.player.id, client.player.name) for client in self._lobby.clients]
        holders += [(seat.id, seat.name) for room in self._lobby.rooms.values() for seat in room.table.seats]
        return {text.likeness(name) for id, name in holders if id != except_by} | text.RESERVED

    def _suggest(self, user: str) -> str:
        name, taken = text.shortened(user, text.NAME_CELLS), self._taken()
        if text.likeness(name) in text.RESERVED:
            name = "Player"
        stem = text.shortened(name, text.NAME_CELLS - 4)
        names = (name if number == 1 else f"{stem}{number}" for number in count(1))
        return next(each for each in names if text.likeness(each) not in taken)
