"""What has lately happened at a table, for the log of somebody who comes back to their seat."""

from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

from server.game.events import Event
from server.lobby.sessions import Session
from server.table.events import Dropped, HostBack, Said, StandingIn
from server.table.state import Table

# This is about a round's worth.
_KEPT = 200


class _Entry(NamedTuple):
    event: Event
    # The ids of the only players who may hear it. A name won't do, since somebody else may have that name by then.
    audience: tuple[str, ...] | None
    speaker: str | None = None


class Story:
    def __init__(self) -> None:
        self._entries: deque[_Entry] = deque(maxlen=_KEPT)

    def add(self, events: Iterable[Event], table: Table) -> None:
        # A restart drops everybody, and those lines would push the game out of sight.
        for event in (each for each in events if not isinstance(each, Dropped | StandingIn | HostBack)):
            names = event.audience()
            ids = None if names is None else tuple(seat.credited for seat in table.seats if seat.name in names)
            self._entries.append(_Entry(event, ids))

    def add_talk(self, said: Said, table: Table, speaker: str) -> None:
        """Somebody who sits down later was not meant to hear it."""
        self._entries.append(_Entry(said, tuple(seat.id for seat in table.seats), speaker))

    def told_to(self, session: Session) -> list[Event]:
        return [
            event
            for event, audience, speaker in self._entries
            if speaker not in session.muted and (audience is None or session.player.id in audience)
        ]
