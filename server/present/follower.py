"""Left alone, a connection that can only watch is the party's big display, and follows the liveliest listed table."""

from contextlib import suppress

from server.game.refusal import Refused
from server.lobby.commands import Watch
from server.lobby.views import Listing
from server.present.viewer import Viewer
from server.table.views import View

SECONDS_UNATTENDED = 10
# How long it stays with a table before looking for a livelier one.
SECONDS_AT_A_TABLE = 30


def _liveliness(table: Listing, watching: bool) -> tuple[int, ...]:
    """A party that pauses, and whose phones all lock, still comes before one person and their bots."""
    is_a_party = len(table.people) > 1 and (watching or not table.deserted)
    return is_a_party, not table.deserted, len(table.people), table.phase != "waiting", watching


class Follower:
    def __init__(self, viewer: Viewer) -> None:
        self._viewer, self._client, memory = viewer, viewer.client, viewer.memory
        self._next_look = self._client.now() + SECONDS_UNATTENDED
        # The table that it went to by itself. One that a person picked is never left for another.
        self._following: str | None = None
        # After a reconnection it goes back to where it was.
        if memory.on_display and not self._client.at_table and self._watch(memory.on_display):
            self._following = memory.on_display if memory.found_by_itself else None

    def look_around(self, not_before: float) -> float:
        """Returns when to call it again."""
        self._next_look = max(self._next_look, not_before, self._viewer.pressed_at + SECONDS_UNATTENDED)
        if self._client.now() >= self._next_look:
            self._look()
        memory, here = self._viewer.memory, self._here()
        if not self._client.dismissed:
            memory.on_display, memory.found_by_itself = here or "", here == self._following
        return self._next_look

    def _here(self) -> str | None:
        return view.table if isinstance(view := self._client.view(), View) else None

    def _look(self) -> None:
        if (here := self._here()) is None:
            self._following = None
        else:
            self._next_look = self._client.now() + SECONDS_AT_A_TABLE
        if here != self._following:
            return
        tables = sorted(self._client.lobby_view().tables, key=lambda table: _liveliness(table, table.code == here))
        for table in reversed(tables):
            if table.code == here or self._watch(table.code):
                self._following = table.code
                return

    def _watch(self, code: str) -> bool:
        # The table may have closed, or its host may have sent this spectator away.
        with suppress(Refused):
            self._client.send(Watch(code))
            self._next_look = self._client.now() + SECONDS_AT_A_TABLE
            return True
        return False
