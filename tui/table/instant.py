"""The moment at which the table is drawn, and when that drawing goes out of date."""

from math import ceil, inf


class Instant:
    def __init__(self, now: float) -> None:
        self.now = now
        # The earliest time that was asked about and is still to come. With none, the table needs no timer.
        self.next_change = inf

    def is_before(self, time: float) -> bool:
        if time <= self.now:
            return False
        self.next_change = min(time, self.next_change)
        return True

    def seconds_until(self, deadline: float) -> int:
        """For a countdown, which changes as each second goes."""
        seconds = max(0, ceil(deadline - self.now - 1e-3))
        if seconds:
            self.is_before(deadline - seconds + 1)
        return seconds
