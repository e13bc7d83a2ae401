"""Notices when the others at a table have waited too long for its host, or for whoever stands in."""

from collections.abc import Callable

from server.lobby.clock import LobbyClock, Timer
from server.table import referee
from server.table.seat import Seat
from server.table.state import Table

SECONDS_TO_ACT = 120


class HostWatch:
    def __init__(self, clock: LobbyClock, look_again: Callable[[], None]) -> None:
        self._clock, self._look_again = clock, look_again
        self._timer: Timer | None = None
        # Whom the others depend on, and since when. Time spent alone is not held against anybody.
        self._host: str | None = None
        self._since = 0.0

    def idle_host(self, table: Table, acted_at: float, is_asked: bool) -> Seat | None:
        """The acting host, if their time is up. If it is running, `look_again` is called when it ends."""
        self.cancel()
        host, now = table.seat(table.acting_host), self._clock.now()
        has_company = any(seat.attentive and seat is not host for seat in table.deputies)
        if (id := host.id if host and has_company else None) != self._host:
            self._host, self._since = id, now
        if host is None or not has_company or not (is_asked or referee.waits_for(table, host)):
            return None
        if (deadline := max(self._since, acted_at) + SECONDS_TO_ACT) <= now:
            return host
        self._timer = self._clock.call_at(deadline, self._look_again)
        return None

    def cancel(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
