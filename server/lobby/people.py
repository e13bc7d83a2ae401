"""Who people are: profiles for proven keys, and names that can't be mistaken for each other."""

from __future__ import annotations

import secrets
from itertools import count
from typing import TYPE_CHECKING

import msgspec

from server.game.refusal import Refused
from server.game.rules import Rules, preset
from server.lobby import rule_sets, text
from server.lobby.client import Client, Player
from server.lobby.commands import SaveRules
from server.lobby.preferences import Preferences
from server.store.store import StoredProfile
from server.table.events import Notice

if TYPE_CHECKING:
    from server.lobby.lobby import Lobby


class People:
    def __init__(self, lobby: Lobby) -> None:
        self._lobby = lobby
        self.profiles = {each.key: _player(each) for each in lobby.saver.store.profiles()}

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
            settings = (msgspec.json.encode(each).decode() for each in (player.preferences, player.rule_sets))
            stored = StoredProfile(player.id, player.key, player.name, *settings)
            self._lobby.saver.save({("profile", player.key): lambda store: store.save_profile(stored)})

    def save_rules(self, client: Client, wanted: SaveRules) -> None:
        player = client.player
        if wanted.rules is not None:
            rules = preset(wanted.rules, client.rule_sets())
        elif client.room:
            rules = client.room.table.rules
        else:
            raise Refused("Sit at a table to save its rules, or say which rules to start from")
        rules = rule_sets.named(wanted.name, rules.with_options(wanted.options or {}), self._lobby.presets)
        if len(player.rule_sets.keys() | {rules.name}) > rule_sets.MOST_SAVED:
            raise Refused(f"You have saved {rule_sets.MOST_SAVED} rule sets. Forget one first")
        player.rule_sets[rules.name] = rules
        self.remember(player)
        until = "" if player.key else ", until you disconnect. With an SSH key they would last"
        client.deliver(Notice(f"Saved as {rules.name}{until}"))

    def forget_rules(self, player: Player, name: str) -> None:
        if player.rule_sets.pop(name.lower(), None) is None:
            raise Refused("You have saved no rules by that name", "unknown_rules")
        self.remember(player)

    def delete(self, player: Player) -> None:
        """Their connections are sent away, so that none can bring the profile back by playing on."""
        lobby, id, key = self._lobby, player.id, player.key
        if key is None or key not in self.profiles:
            raise Refused("You have no profile to delete")
        if any(room.table.seat(id) for room in lobby.rooms.values()):
            raise Refused("Leave your table, and let its round end, before you delete your profile")
        del self.profiles[key]
        lobby.history.forget(id)
        lobby.saver.save({("profile", key): lambda store: store.delete_profile(id, key)})
        for client in [each for each in lobby.clients if each.player is player]:
            client.player = self.identify("guest", None)
            client.dismiss("Your profile is deleted.")

    def _taken(self, except_by: str = "") -> set[str]:
        holders = [(player.id, player.name) for player in self.profiles.values()]
        holders += [(client.player.id, client.player.name) for client in self._lobby.clients]
        holders += [(seat.id, seat.name) for room in self._lobby.rooms.values() for seat in room.table.seats]
        return {text.likeness(name) for id, name in holders if id != except_by} | text.RESERVED

    def _suggest(self, user: str) -> str:
        name, taken = text.shortened(user, text.NAME_CELLS), self._taken()
        if text.likeness(name) in text.RESERVED:
            name = "Player"
        if text.likeness(name) not in taken:
            return name
        stem = text.shortened(name, text.NAME_CELLS - 4)
        alike = text.likeness(stem)
        return next(f"{stem}{number}" for number in count(2) if f"{alike}{number}" not in taken)


def _player(stored: StoredProfile) -> Player:
    preferences = msgspec.json.decode(stored.preferences, type=Preferences)
    return Player(
        stored.id,
        stored.name,
        True,
        preferences,
        stored.key,
        msgspec.json.decode(stored.rule_sets, type=dict[str, Rules]),
    )
