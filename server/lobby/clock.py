"""Time, as something that tests can replace."""

import asyncio
import time
from collections.abc import Callable
from contextvars import Context
from typing import Protocol


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    def now(self) -> float: ...

    def call_at(self, when: float, callback: Callable[[], None]) -> Timer: ...


class RealClock:
    """Reads like Unix time, but never jumps when the box sets its clock."""

    def __init__(self) -> None:
        self._epoch = time.time() - time.monotonic()

    def now(self) -> float:
        return self._epoch + time.monotonic()

    def call_at(self, when: float, callback: Callable[[], None]) -> Timer:
        # An empty context, or the timer would belong to the app of whoever moved last.
        return asyncio.get_running_loop().call_later(max(0, when - self.now()), callback, context=Context())
