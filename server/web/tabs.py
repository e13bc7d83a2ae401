"""The tabs that are open. A browser plays in one at a time, and may watch in a few."""

from collections.abc import Callable, Coroutine

from server.terminal.protocol import WATCHER, Visitor
from server.terminal.switchboard import SOCKETS_A_BROWSER, Switchboard
from server.web.messages import Farewell, Opening
from server.web.tab import Tab

# Each stream holds one of a browser's sockets. This leaves one for the tab that plays, and two for taps and loading.
MOST_WATCHING = SOCKETS_A_BROWSER - 3
_TAKEN_OVER = Farewell("You are playing in another tab now.", "Play here")
_CROWDED_OUT = Farewell("You are watching in other tabs now.", "Watch here", until_seen=True)


class TurnedAway(Exception):
    def __init__(self, farewell: Farewell) -> None:
        self.farewell = farewell


class Tabs:
    def __init__(self, switchboard: Switchboard, serve: Callable[[Tab], Coroutine[None, None, None]]) -> None:
        self._switchboard, self._serve = switchboard, serve
        self._by_id: dict[str, Tab] = {}

    def find(self, id: str, key: str | None) -> Tab | None:
        tab = self._by_id.get(id)
        return tab if tab and tab.visitor.key == key else None

    def open(self, visitor: Visitor, command: str, opening: Opening) -> Tab:
        """Raises `TurnedAway`."""
        alike = [
            tab for tab in self._by_id.values() if (tab.visitor.key, tab.visitor.user) == (visitor.key, visitor.user)
        ]
        if visitor.user == WATCHER:
            kept = [tab for tab in alike if tab.opening.tab != opening.tab][1 - MOST_WATCHING :]
            for older in (tab for tab in alike if tab not in kept):
                older.end(_CROWDED_OUT)
        # A tab that slept through being taken over must not take the seat back when it wakes.
        elif opening.again and any(tab.opening.tab > opening.tab and tab.has_a_stream for tab in alike):
            raise TurnedAway(_TAKEN_OVER)
        else:
            for older in alike:
                older.give_way(_TAKEN_OVER)

        tab = Tab(visitor, command, opening, self._switchboard, self._forget)
        self._by_id[tab.id] = tab
        if refusal := self._switchboard.admit(tab):
            tab.abort()
            raise TurnedAway(Farewell(refusal, "" if opening.again else "Try again"))
        self._switchboard.start(self._serve(tab))
        return tab

    def stream_ended(self, tab: Tab) -> None:
        tab.stream_ended()
        # A watcher has no seat to keep.
        if tab.visitor.user == WATCHER:
            tab.abort()

    def _forget(self, tab: Tab) -> None:
        self._by_id.pop(tab.id, None)
        self._switchboard.forget(tab)
