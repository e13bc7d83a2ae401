"""The tabs that are open. A browser plays in one at a time, and may watch in several."""

from server.terminal.protocol import WATCHER, Visitor
from server.terminal.switchboard import Switchboard
from server.web.messages import Farewell, Opening
from server.web.tab import Tab

_TAKEN_OVER = Farewell(again=False, button="Play here", note="You are playing in another tab now.")


class TurnedAway(Exception):
    def __init__(self, end: Farewell) -> None:
        self.end = end


class Tabs:
    def __init__(self, switchboard: Switchboard) -> None:
        self._switchboard = switchboard
        self._by_id: dict[str, Tab] = {}

    def find(self, id: str, key: str | None) -> Tab | None:
        tab = self._by_id.get(id)
        return tab if tab and tab.visitor.key == key else None

    def open(self, visitor: Visitor, command: str, opening: Opening) -> Tab:
        """Raises `TurnedAway`."""
        others = [tab for tab in self._by_id.values() if tab.visitor.key == visitor.key]
        if visitor.user == WATCHER:
            replaced = [tab for tab in others if tab.loaded_at == opening.tab]
        else:
            replaced = [tab for tab in others if tab.visitor.user != WATCHER]
        # A tab that slept through being taken over must not take the seat back when it wakes.
        if opening.again and any(tab.loaded_at > opening.tab and tab.has_a_stream for tab in replaced):
            raise TurnedAway(_TAKEN_OVER)
        if len(others) - len(replaced) >= self._switchboard.limits.terminals_per_connection:
            raise TurnedAway(Farewell(again=False, button="Try again", note="Too many tabs are open. Close one."))
        for older in replaced:
            older.give_way(_TAKEN_OVER)

        tab = Tab(visitor, command, opening, self._switchboard, self._forget)
        self._by_id[tab.id] = tab
        if refusal := self._switchboard.admit(tab):
            tab.abort()
            raise TurnedAway(Farewell(again=opening.again, button="Try again", note=refusal))
        self._switchboard.open(tab)
        return tab

    def stream_ended(self, tab: Tab) -> None:
        tab.stream_ended()
        # A watcher has no seat to keep.
        if tab.visitor.user == WATCHER:
            tab.abort()

    def _forget(self, tab: Tab) -> None:
        self._by_id.pop(tab.id, None)
        self._switchboard.forget(tab)
