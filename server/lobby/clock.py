"""Time, as something that tests can replace."""

import asyncio
import time
from collections.abc import Callable
from contextvars import Context
from typing import Protocol

_SECONDS_A_SAMPLE = 1.0
_BUSY_SHARE = 0.3
# A smaller difference is the time between two readings, and would make each view's deadlines differ from the last.
_SECONDS_OF_DRIFT = 0.25


class Timer(Protocol):
    def cancel(self) -> None: ...


class LobbyClock(Protocol):
    def now(self) -> float:
        """The lobby's time, which timers and tables go by. It never jumps."""

    def unix(self, moment: float) -> float:
        """A moment of the lobby's time as the box's clock now has it. Whatever is stored or sent out uses this."""

    def call_at(self, when: float, callback: Callable[[], None]) -> Timer: ...

    def busy(self) -> bool:
        """Whether the process is short of time, and should drop what is only decoration."""


def later(seconds: float, callback: Callable[[], None]) -> asyncio.TimerHandle:
    # An empty context, or the timer would keep the calling app alive.
    return asyncio.get_running_loop().call_later(seconds, callback, context=Context())


class RealClock:
    """Starts at Unix time, and parts from it when the box is suspended or sets its clock."""

    def __init__(self) -> None:
        self._epoch = time.time() - time.monotonic()
        self._sampled = (time.monotonic(), time.thread_time())
        self._busy = False
        self._behind = 0.0

    def now(self) -> float:
        return self._epoch + time.monotonic()

    def unix(self, moment: float) -> float:
        if abs((behind := time.time() - self.now()) - self._behind) > _SECONDS_OF_DRIFT:
            self._behind = behind
        return moment + self._behind

    def call_at(self, when: float, callback: Callable[[], None]) -> Timer:
        return later(max(0, when - self.now()), callback)

    def busy(self) -> bool:
        # It is sampled when asked, so it needs no timer of its own.
        wall, used = time.monotonic(), time.thread_time()
        if (elapsed := wall - self._sampled[0]) >= _SECONDS_A_SAMPLE:
            self._busy = (used - self._sampled[1]) / elapsed > _BUSY_SHARE
            self._sampled = (wall, used)
        return self._busy
