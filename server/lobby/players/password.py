"""The password of a closed party."""

import hashlib
import secrets
import unicodedata

from server.lobby import limits
from server.lobby.limits import Allowance
from server.lobby.saver import Saver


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
