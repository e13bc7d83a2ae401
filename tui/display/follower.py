"""Left alone, a `watch@` screen is the party's big display, and follows the liveliest listed table."""

from contextlib import suppress

from server.game.refusal import Refused
from server.lobby.client import Client
from server.lobby.commands import Watch
from server.lobby.views import Listing
from server.table.views import View

SECONDS_UNATTENDED = 10
# How long it stays with a table before looking for a livelier one.
SECONDS_AT_A_TABLE = 30
SECONDS_FOR_A_RECAP = 30


def _liveliness(table: Listing, watching: bool) -> tuple[int, ...]:
    """A party that pauses, and whose phones all lock, still comes before one person and their bots."""
    is_a_party = len(table.people) > 1 and (watching or not table.deserted)
    return is_a_party, not table.deserted, len(table.people), table.phase != "waiting", watching


class Follower:
    def __init__(self, client: Client) -> None:
        self._client = client
        # The table that it went to by itself. One that a person picked is never left for another.
        self._following: str | None = None
        self.next_look = client.now() + SECONDS_UNATTENDED
        # A browser makes no sound until it has had a key or a click.
        self.was_attended = False

    def attended(self) -> None:
        self.was_attended, self.next_look = True, self._client.now() + SECONDS_UNATTENDED

    def look_around(self) -> None:
        if self._client.now() < self.next_look:
            return
        view = self._client.view()
        here = view.table if isinstance(view, View) else None
        if here is None:
            self._following = None
        else:
            self.next_look = self._client.now() + SECONDS_AT_A_TABLE
        if here != self._following:
            return
        tables = sorted(self._client.lobby_view().tables, key=lambda table: _liveliness(table, table.code == here))
        for table in reversed(tables):
            if table.code == here:
                return
            # Its host may have sent this spectator away.
            with suppress(Refused):
                self._client.send(Watch(table.code))
                self._following, self.next_look = table.code, self._client.now() + SECONDS_AT_A_TABLE
                return
