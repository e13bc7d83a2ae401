"""Who may not come in. A ban is on a key or, for somebody without one, on their address."""

from server.game.refusal import Refused
from server.lobby import text
from server.lobby.saver import Saver
from server.lobby.sessions import Session

BANNED = "You are banned from this server"


class Bans:
    def __init__(self, stored: dict[str, str], saver: Saver, exempt: frozenset[str]) -> None:
        # The name that each banned key or address had.
        self._names = stored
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
