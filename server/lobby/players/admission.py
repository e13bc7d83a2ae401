"""Who may come in: anybody who isn't banned, and who knows the password if the party has one."""

import hashlib
import secrets
import unicodedata

from server.game.refusal import Refused
from server.lobby import limits, text
from server.lobby.limits import Allowance
from server.lobby.saver import Saver
from server.lobby.sessions import Session

BANNED = "You are banned from this server"


class Bans:
    """A ban is on a key or, for somebody without one, on their address."""

    def __init__(self, saver: Saver, exempt: frozenset[str]) -> None:
        # The name that each banned key or address had.
        self._names = saver.store.bans()
        self._saver = saver
        self._exempt = exempt

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self._names.values())

    def check(self, key: str | None, address: str) -> None:
        if (key or address) in self._names and key not in self._exempt:
            raise Refused(BANNED, "banned")

    def add(self, session: Session) -> None:
        self._save({**self._names, session.key or session.address: session.player.name})

    def lift(self, name: str) -> None:
        kept = {subject: each for subject, each in self._names.items() if text.likeness(each) != text.likeness(name)}
        if kept == self._names:
            raise Refused("Nobody of that name is banned", "unknown_player")
        self._save(kept)

    def _save(self, names: dict[str, str]) -> None:
        self._names = names
        self._saver.save({("bans",): lambda store: store.save_bans(names)})


def _bytes(password: str) -> bytes:
    return unicodedata.normalize("NFC", password.strip()).encode(errors="replace")


class Password:
    def __init__(self, password: str, salt: str, saver: Saver, allowance: Allowance) -> None:
        self._saver = saver
        self._allowance = allowance
        self._password = _bytes(password)
        # Stored beside each key that gave the password, so a new password forgets them all.
        self._stamp = hashlib.pbkdf2_hmac("sha256", self._password, salt.encode(), 200_000).hex() if password else ""
        self._admitted = saver.store.admitted_keys(self._stamp)

    def is_needed(self, key: str | None) -> bool:
        return bool(self._password) and key not in self._admitted

    def check_may_guess(self, address: str) -> None:
        self._allowance.check(limits.PASSWORDS, address)

    def accepts(self, guess: str, key: str | None, address: str) -> bool:
        self.check_may_guess(address)
        if not secrets.compare_digest(_bytes(guess), self._password):
            self._allowance.spend(limits.PASSWORDS, address)
            return False
        if key:
            self._admitted.add(key)
            self._saver.save({("admission", key): lambda store: store.admit(key, self._stamp)})
        return True
