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
        self._lines: dict[str, deque[Callable[[], bool]]] = {}
        self._turning = False

    def join(self, address: str, let_in: Callable[[], bool]) -> None:
        """`let_in` returns False if they gave up waiting, and then the next goes at once."""
        self._lines.setdefault(address, deque()).append(let_in)
        if not self._turning:
            self._turn()

    async def wait(self, address: str, gone: Callable[[], bool]) -> None:
        through = asyncio.Event()

        def let_in() -> bool:
            through.set()
            return not gone()

        self.join(address, let_in)
        await through.wait()

    def _turn(self) -> None:
        self._turning = False
        while self._lines and not self._turning:
            address = next(iter(self._lines))
            line = self._lines.pop(address)
            let_in = line.popleft()
            if line:
                self._lines[address] = line
            self._turning = let_in()
        if self._turning:
            self._look(_MOST_LOOKS)

    def _look(self, looks_left: int) -> None:
        began, used = time.monotonic(), time.thread_time()

        def judge() -> None:
            if time.thread_time() - used < _FREE_SHARE * (time.monotonic() - began) or looks_left == 1:
                self._turn()
            else:
                self._look(looks_left - 1)

        asyncio.get_running_loop().call_later(_SECONDS_A_LOOK, judge, context=Context())
