"""Who people are: profiles for proven keys, and names that can't be mistaken for each other."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

import msgspec

from server.faults import log
from server.game.refusal import Refused
from server.game.rules import Rules
from server.lobby import text
from server.lobby.personal import Memory, Preferences, Usual
from server.lobby.players.names import Names, clash
from server.lobby.saver import Saver
from server.lobby.sessions import Player, Sessions, is_a_browser
from server.store.store import Store, StoredProfile
from server.table.faces import Face, first_face

# Memories are kept for this many displays and keys without a profile.
MOST_STRANGERS = 1024


@dataclass
class Profiles:
    saver: Saver
    sessions: Sessions
    # The id and the name of everybody who has a seat.
    seat_names: Callable[[], list[tuple[str, str]]]
    by_key: dict[str, Player] = field(default_factory=dict)
    # The one that connected longest ago comes first.
    _strangers: dict[str, Memory] = field(default_factory=dict)

    def load(self) -> None:
        for row, columns in self.saver.store.profiles():
            try:
                stored = msgspec.convert(columns, StoredProfile)
                self.by_key[stored.key] = _player(stored)
            except msgspec.DecodeError:
                log.error("Profile %d can't be read, and is set aside. Its key starts afresh", row)
                self.saver.save({("bad profile", row): partial(Store.set_profile_aside, row=row)})

    # Who somebody is.

    def identify(self, user: str, key: str | None) -> Player:
        if key:
            # A key that has no profile yet is still one person, however many times it is connected.
            connected = (session.player for session in self.sessions if session.player.key == key)
            if known := self.by_key.get(key) or next(connected, None):
                return known
        memory = self._memory_for(key) if key else Memory()
        return Player(secrets.token_hex(8), self.taken().nearest(text.login_name(user)), key=key, memory=memory)

    def display(self, key: str | None, address: str) -> Player:
        """A read-only connection is nobody, even if its key has a profile. Only its memory lasts."""
        player = self.identify("Watcher", None)
        player.memory = self._memory_for(f"display {key or address}")
        return player

    def _memory_for(self, stranger: str) -> Memory:
        memory = self._strangers[stranger] = self._strangers.pop(stranger, Memory())
        if len(self._strangers) > MOST_STRANGERS:
            del self._strangers[next(iter(self._strangers))]
        return memory

    def find(self, id: str) -> Player | None:
        """Somebody who has a profile, or is connected."""
        return next((player for player in self._everybody() if player.id == id), None)

    def names(self) -> dict[str, str]:
        """By id, for everybody who has a profile."""
        return {player.id: player.name for player in self.by_key.values()}

    def remember(self, player: Player) -> None:
        """Settle a player's name. If they have a key, store their profile, which reserves the name."""
        player.named = True
        for other in self.by_key.values():
            if other is not player and clash(other.name, player.name) and self._has_let_go(other):
                self._renumber(other, player.name)
        self._save(player)

    def move(self, player: Player, key: str | None) -> None:
        """A profile follows its player to a device that has none. One that an SSH key holds stays with that key."""
        if key and key not in self.by_key and not player.has_an_ssh_key:
            for other in (each.player for each in self.sessions if each.player.key == key):
                # Another terminal with that key has yet to choose a name, and must not overwrite this profile.
                other.key = None
            self.by_key.pop(player.key or "", None)
            player.key = key
            self.remember(player)

    def delete(self, player: Player) -> None:
        id, key = player.id, player.key
        if key is None or key not in self.by_key:
            raise Refused("You have no profile to delete")
        if self._has_a_seat(player):
            raise Refused("Leave your table, and let its round end, before you delete your profile")
        del self.by_key[key]
        self.saver.save({("profile", id): lambda store: store.delete_profile(id, key)})

    def face_for(self, player: Player, at_the_table: Sequence[str]) -> Face:
        """Somebody who has yet to choose one is given one, which they keep."""
        if (face := player.preferences.face) is None:
            face = first_face(player.name, at_the_table, [each.preferences.face for each in set(self._everybody())])
            player.preferences = msgspec.structs.replace(player.preferences, face=face)
        return face

    # Names.

    def name_for(self, player: Player, wanted: str, giver: str = "") -> str:
        """What they can be called in a seat that they take from the player whose id is `giver`."""
        taken = self.taken(player.id, giver)
        return taken.nearest(player.name) if wanted in taken else wanted

    def give_name(self, player: Player, name: str, giver: str = "") -> None:
        """The name must be from `name_for`."""
        player.name = name
        if (other := self.find(giver)) and clash(other.name, name):
            self._renumber(other, name)
        self.remember(player)

    def welcome_back(self, player: Player) -> None:
        """Settle any clash with somebody who was offered this player's name while they were away."""
        others = (each.player for each in self.sessions if each.player.id != player.id)
        for other in [each for each in others if clash(each.name, player.name)]:
            if not other.named:
                self._renumber(other, player.name)
            elif not self._has_a_seat(player):
                self._renumber(player, other.name)

    def taken(self, *except_by: str) -> Names:
        keyed = (player for player in self.by_key.values() if player.has_an_ssh_key)
        holders = [(each.id, each.name) for each in (*keyed, *(session.player for session in self.sessions))]
        return Names(name for id, name in (*holders, *self.seat_names()) if id not in except_by)

    def _save(self, player: Player) -> None:
        if player.key and player.named:
            self.by_key[player.key] = player
            self._strangers.pop(player.key, None)
            kept = (player.preferences, player.rule_sets, player.usual)
            settings = (msgspec.json.encode(each).decode() for each in kept)
            stored = StoredProfile(player.id, player.key, player.name, *settings)
            self.saver.save({("profile", player.id): lambda store: store.save_profile(stored)})

    def _renumber(self, player: Player, lost: str) -> None:
        """Add a number to a name that has gone to somebody else. It clashes with nobody, present or absent."""
        seated = (name for _, name in self.seat_names())
        player.name = Names((lost, *seated, *(each.name for each in self._everybody()))).nearest(player.name)
        self._save(player)

    def _has_let_go(self, player: Player) -> bool:
        """A cookie is easily lost, so it holds a name only while its player is connected or seated."""
        return is_a_browser(player.key) and not (self.sessions.of_player(player.id) or self._has_a_seat(player))

    def _has_a_seat(self, player: Player) -> bool:
        return any(id == player.id for id, _ in self.seat_names())

    def _everybody(self) -> list[Player]:
        return [*self.by_key.values(), *(session.player for session in self.sessions)]


def _player(stored: StoredProfile) -> Player:
    return Player(
        stored.id,
        stored.name,
        named=True,
        preferences=msgspec.json.decode(stored.preferences, type=Preferences),
        key=stored.key,
        rule_sets=msgspec.json.decode(stored.rule_sets, type=dict[str, Rules]),
        usual=msgspec.json.decode(stored.usual, type=Usual),
    )
