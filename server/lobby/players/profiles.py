"""Who people are: profiles for proven keys, and names that can't be mistaken for each other."""

import secrets
from collections.abc import Callable
from functools import partial
from itertools import count

import msgspec

from server.faults import log
from server.game.refusal import Refused
from server.game.rules import Rules
from server.lobby import commands as ask
from server.lobby import text
from server.lobby.clock import Clock
from server.lobby.preferences import Preferences
from server.lobby.saver import Saver
from server.lobby.sessions import Player, Session, Sessions, is_a_browser
from server.store.store import Store, StoredProfile

# A whole room loses its cookies when the host's address changes, so a browser's name is its own for one evening.
SECONDS_NAME_KEPT = 12 * 3600


class Profiles:
    def __init__(
        self,
        saver: Saver,
        clock: Clock,
        sessions: Sessions,
        seat_names: Callable[[], list[tuple[str, str]]],
        rename_seat: Callable[[str, str], None],
        forget_results: Callable[[str], None],
    ) -> None:
        """`seat_names` gives the id and the name of everybody who has a seat."""
        self.by_key: dict[str, Player] = {}
        self._saver = saver
        self._clock = clock
        self._visits = saver.store.visits()
        self._sessions = sessions
        self._seat_names = seat_names
        self._rename_seat = rename_seat
        self._forget_results = forget_results

    def load(self) -> None:
        for row, columns in self._saver.store.profiles():
            try:
                stored = msgspec.convert(columns, StoredProfile)
                self.by_key[stored.key] = _player(stored)
            except msgspec.DecodeError:
                log.error("Profile %d can't be read, and is set aside. Its key starts afresh", row)
                self._saver.save({("bad profile", row): partial(Store.set_profile_aside, row=row)})

    def identify(self, user: str, key: str | None) -> Player:
        if key:
            # A key that has no profile yet is still one person, however many times it is connected.
            connected = (session.player for session in self._sessions if session.player.key == key)
            if known := self.by_key.get(key) or next(connected, None):
                return known
        return Player(secrets.token_hex(8), self._suggest(user), key=key)

    def new_guest(self) -> Player:
        return self.identify("guest", None)

    def want(self, session: Session, name: str) -> bool:
        """Note that this connection would like a name, and probe any guest who has it. True if one is connected."""
        session.wanted_name = name
        guests = self._sessions.guests_wanted_by(session)
        for guest in guests:
            guest.probe()
        return bool(guests)

    def names(self) -> dict[str, str]:
        """The name of each player with a profile, by their id."""
        return {player.id: player.name for player in self.by_key.values()}

    def exists(self, id: str) -> bool:
        return id in self.names()

    def remember(self, player: Player) -> None:
        """Their name is settled. With a key, it is theirs from now on."""
        player.named = True
        if player.key:
            self._save(player.key, player)
            self.note_visit(player.key)

    def note_visit(self, key: str) -> None:
        if is_a_browser(key) and key in self.by_key:
            at = self._visits[key] = self._clock.unix(self._clock.now())
            self._saver.save({("visit", key): lambda store: store.save_visit(key, at)})

    def rename(self, session: Session, command: ask.Rename) -> None:
        name, player = text.label(command.name, text.NAME_CELLS), session.player
        if player.claimed:
            raise Refused("A seat that you have claimed keeps its owner's name")
        if any(each.table and not each.seated for each in self._sessions.of_player(player.id)):
            # The table sees its watchers' names, so this would be a way to talk.
            raise Refused("You can't change your name while you are watching", "read_only")
        if not text.likeness(name):
            raise Refused("Type a name", "empty")
        self._free_from_an_absent_browser(name)
        if text.likeness(name) in self._taken(player.id):
            advice = ". If that was you, wait ten seconds" if self.want(session, name) else ""
            raise Refused(f"The name {name} is taken. Try another{advice}", "name_taken")
        self._rename_seat(player.id, name)
        # Somebody who came back by token has the same id, but a record of their own.
        for each in (player, *(other.player for other in self._sessions.of_player(player.id))):
            each.name = name
        self.remember(player)
        self._sessions.wake_lobby()

    def prefer(self, session: Session, command: ask.Prefer) -> None:
        player = session.player
        player.preferences = player.preferences.changed(command.setting, command.value)
        if player.named:
            self.remember(player)

    def delete(self, session: Session, command: ask.DeleteProfile) -> None:
        """Their connections are sent away, so that none can bring the profile back by playing on."""
        id, key = session.player.id, session.player.key
        if key is None or key not in self.by_key:
            raise Refused("You have no profile to delete")
        if self._has_a_seat(session.player):
            raise Refused("Leave your table, and let its round end, before you delete your profile")
        del self.by_key[key]
        self._visits.pop(key, None)
        self._forget_results(id)
        self._saver.save({("profile", key): lambda store: store.delete_profile(id, key)})
        for each in self._sessions.of_player(id):
            each.player = self.new_guest()
            each.inbox.dismiss("Your profile is deleted.")
        self._sessions.wake_lobby()

    def _save(self, key: str, player: Player) -> None:
        self.by_key[key] = player
        settings = (msgspec.json.encode(each).decode() for each in (player.preferences, player.rule_sets))
        stored = StoredProfile(player.id, key, player.name, *settings)
        self._saver.save({("profile", key): lambda store: store.save_profile(stored)})

    def _free_from_an_absent_browser(self, name: str) -> None:
        """Its profile is kept, with a number after its name."""
        wanted, long_ago = text.likeness(name), self._clock.unix(self._clock.now()) - SECONDS_NAME_KEPT
        for key, owner in self.by_key.items():
            alike = is_a_browser(key) and text.likeness(owner.name) == wanted
            if alike and self._visits.get(key, 0) < long_ago and not self._is_here(owner):
                owner.name = self._numbered(owner.name, self._taken())
                self._save(key, owner)

    def _is_here(self, player: Player) -> bool:
        return self._has_a_seat(player) or bool(self._sessions.of_player(player.id))

    def _has_a_seat(self, player: Player) -> bool:
        return any(id == player.id for id, _ in self._seat_names())

    def _taken(self, except_by: str = "") -> set[str]:
        holders = [*self.names().items(), *self._seat_names()]
        holders += [(session.player.id, session.player.name) for session in self._sessions]
        return {text.likeness(name) for id, name in holders if id != except_by} | text.RESERVED

    def _suggest(self, user: str) -> str:
        name, taken = text.login_name(user), self._taken()
        if text.likeness(name) in text.RESERVED:
            name = "Player"
        return self._numbered(name, taken) if text.likeness(name) in taken else name

    @staticmethod
    def _numbered(name: str, taken: set[str]) -> str:
        stem = text.shortened(name, text.NAME_CELLS - 4)
        alike = text.likeness(stem)
        return next(f"{stem}{number}" for number in count(2) if f"{alike}{number}" not in taken)


def _player(stored: StoredProfile) -> Player:
    return Player(
        stored.id,
        stored.name,
        named=True,
        preferences=msgspec.json.decode(stored.preferences, type=Preferences),
        key=stored.key,
        rule_sets=msgspec.json.decode(stored.rule_sets, type=dict[str, Rules]),
    )
