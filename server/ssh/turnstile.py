"""Lets a crowd in one by one, in the gaps between other people's moves."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from contextvars import Context

_SECONDS_A_LOOK = 0.005
# A look in which the loop worked for less than this share finds it free.
_FREE_SHARE = 0.5
# So that even a server with no time to spare lets people in.
_MOST_LOOKS = 20


class Turnstile:
    """Whoever goes through brings a burst of work. The next waits until that is done, however slow the machine."""

    def __init__(self) -> None:
        # A line for each address. They take turns, so that one address's flood keeps nobody else waiting.
        self._lines: dict[str, deque[Callable[[], object]]] = {}
        self._turning = False

    def join(self, address: str, go: Callable[[], object]) -> None:
        self._lines.setdefault(address, deque()).append(go)
        if not self._turning:
            self._turn()

    async def wait(self, address: str) -> None:
        through = asyncio.Event()
        self.join(address, through.set)
        await through.wait()

    def _turn(self) -> None:
        self._turning = bool(self._lines)
        if not self._turning:
            return
        self._look(_MOST_LOOKS)
        address = next(iter(self._lines))
        line = self._lines.pop(address)
        go = line.popleft()
        if line:
            self._lines[address] = line
        go()

    def _look(self, looks_left: int) -> None:
        began, used = time.monotonic(), time.thread_time()

        def judge() -> None:
            if looks_left == 1 or time.thread_time() - used < _FREE_SHARE * (time.monotonic() - began):
                self._turn()
            else:
                self._look(looks_left - 1)

        asyncio.get_running_loop().call_later(_SECONDS_A_LOOK, judge, context=Context())
