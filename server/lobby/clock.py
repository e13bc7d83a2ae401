"""Time, as something that tests can replace."""

import asyncio
import time
from collections.abc import Callable
from contextvars import Context
from typing import Protocol

_SECONDS_A_SAMPLE = 1.0
_BUSY_SHARE = 0.3


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    def now(self) -> float: ...

    def call_at(self, when: float, callback: Callable[[], None]) -> Timer: ...

    def busy(self) -> bool:
        """Whether the process is short of time, and should drop what is only decoration."""


class RealClock:
    """Reads like Unix time, but never jumps when the box sets its clock."""

    def __init__(self) -> None:
        self._epoch = time.time() - time.monotonic()
        self._sampled = (time.monotonic(), time.thread_time())
        self._busy = False

    def now(self) -> float:
        return self._epoch + time.monotonic()

    def call_at(self, when: float, callback: Callable[[], None]) -> Timer:
        # An empty context, or the timer would belong to the app of whoever moved last.
        return asyncio.get_running_loop().call_later(max(0, when - self.now()), callback, context=Context())

    def busy(self) -> bool:
        # Sampled when asked, so that an idle server has no timer.
        wall, used = time.monotonic(), time.thread_time()
        if (elapsed := wall - self._sampled[0]) >= _SECONDS_A_SAMPLE:
            self._busy = (used - self._sampled[1]) / elapsed > _BUSY_SHARE
            self._sampled = (wall, used)
        return self._busy
