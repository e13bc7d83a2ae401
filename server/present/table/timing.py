"""The instant at which a table is drawn, and which moment is being shown then."""

from collections.abc import Sequence
from math import ceil, inf
from typing import NamedTuple

from server.table.holds import MOST_BEATS
from server.table.settings import PACES
from server.table.views import Clock
from server.words.moments import Moment

SECONDS_FOR_A_SMALL_MOMENT = 1.5
# An `instant` table is not held, but its moments still need time to be read.
_SHORTEST_BEAT = PACES["fast"].moment
# One card can make a square, go out, crown a President, name an Asshole and end a match.
_MOST_AT_ONCE = 5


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

    def seconds_left(self, clock: Clock) -> int:
        """While a moment holds the table, its clock stands still at the start."""
        whole = ceil(clock.seconds)
        return whole if self.is_before(clock.deadline - whole) else self.seconds_until(clock.deadline)

    def frame_since(self, began: float, seconds_a_frame: float, frames: int) -> int:
        """Which frame of an animation is due, from 0. Once it is over, this is `frames`."""
        frame = min(frames, int((self.now - began) / seconds_a_frame + 1e-6))
        if frame < frames:
            self.is_before(began + (frame + 1) * seconds_a_frame)
        return frame


class Slot(NamedTuple):
    moment: Moment
    start: float
    end: float


class MomentQueue:
    def __init__(self) -> None:
        self._slots: list[Slot] = []

    def add(self, moments: Sequence[Moment], now: float, beat: float, *, moved_on: bool) -> None:
        """`beat` is how long each large one holds the table. `moved_on` says that a move came despite the hold."""
        running = [slot for slot in self._slots if slot.end > now and not (moved_on and slot.moment.kind == "deal")]
        waiting = [slot for slot in running if slot.moment.large] if beat else []
        large = [each for each in moments if each.large][-_MOST_AT_ONCE:]
        if not waiting and not large:
            self._slots = [Slot(moments[-1], now, now + SECONDS_FOR_A_SMALL_MOMENT)] if moments else running
            return
        longest = beat / 2 if moved_on else beat
        # The table is held for only so long, so the oldest make way.
        waiting = waiting[max(0, len(waiting) + len(large) - MOST_BEATS) :]
        self._slots, free_at = [], now
        for moment, start, end in waiting:
            begins = start if start <= now else free_at
            free_at += min(end - max(start, now), longest)
            self._slots.append(Slot(moment, begins, free_at))
        for moment in large:
            seconds = max(beat, _SHORTEST_BEAT) * min(1, MOST_BEATS / len(large))
            self._slots.append(Slot(moment, free_at, free_at := free_at + seconds))

    def at(self, instant: Instant) -> Slot | None:
        return next((slot for slot in self._slots if instant.is_before(slot.end)), None)
