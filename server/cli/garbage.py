"""Keeps garbage collection out of the way. A collection stops every table, and a full one walks every screen."""

import asyncio
import gc
import sys
import time
from collections.abc import Callable
from contextvars import Context

# Young collections come often, so that each has little to walk. Python never starts a full one.
_THRESHOLDS = (100, 1, 1 << 30)
# In blocks of memory. A player needs some 2,000, and a connection that has closed leaves 1,000 behind.
_ALLOWED, _ALLOWED_EACH = 50_000, 4_000
_SECONDS_BETWEEN_CHECKS = 0.25


class Collector:
    """Collects fully only when the heap is larger than its connections explain.

    Python's own rule goes by how many objects have grown old, so a crowd at play would be stopped for nothing.
    """

    def __init__(self, connections: Callable[[], int]) -> None:
        self._connections = connections
        self._loop = asyncio.get_running_loop()
        self._at_start, self._excess = sys.getallocatedblocks(), 0
        self._checked = time.monotonic()

    def take_over(self) -> None:
        gc.freeze()
        gc.set_threshold(*_THRESHOLDS)
        # In place of a timer, which an idle server shouldn't have.
        gc.callbacks.append(self._collecting)

    def collect_if_due(self) -> None:
        allowed = self._at_start + _ALLOWED + _ALLOWED_EACH * self._connections()
        if (blocks := sys.getallocatedblocks()) <= allowed:
            self._excess = 0
        elif blocks > allowed + self._excess:
            gc.collect()
            # If the living need more than their allowance, they get that and room to grow.
            self._excess = max(0, sys.getallocatedblocks() + _ALLOWED // 2 - allowed) * 2

    def _collecting(self, phase: str, details: dict[str, int]) -> None:
        if time.monotonic() - self._checked > _SECONDS_BETWEEN_CHECKS and not self._loop.is_closed():
            self._checked = time.monotonic()
            # Not from inside a collection, which may be on any thread.
            self._loop.call_soon_threadsafe(self.collect_if_due, context=Context())
