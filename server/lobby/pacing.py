"""Shares out the event loop's time, so that no client can slow other people's tables.

Rates can't do that alone, since they start afresh with each connection and commands differ a hundredfold in cost.
So the CPU time of whatever a connection has the server do is charged to its address, and while a game is on, all
addresses together get a fixed share of a core. Playing at a person's speed is free.

This measures the real process, so it uses real time and not the lobby's clock.
"""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from math import inf
from time import monotonic, thread_time

# A game is on for this long after any table's move, which covers the usual turn clock.
_SECONDS_IN_PLAY = 40
_LONGEST_WAIT = 30
# Reading a line and sending its answer cost about this much, outside what is timed.
_OVERHEAD = 0.0002

# A connection earns credit for this share of the time that it is idle, up to so many seconds.
_EARNINGS, MOST_CREDIT = 0.05, 0.5

# One table at a time may go as fast as its programs can: the oldest that is moving. Each of its moves earns this.
_SECONDS_FAVOURED = 10
CREDIT_FOR_A_MOVE = 0.005


class Pacer:
    def __init__(self, share: float = inf) -> None:
        """`share` is the part of a core for work that is neither play nor within a connection's credit."""
        self._share = share
        # When each address will have paid for all that it has had.
        self._paid_at: dict[str, float] = {}
        self._last_move = -inf
        self._favoured, self._favoured_until = 0, -inf
        self._closed = asyncio.Event()

    def table_moved(self, seniority: int) -> bool:
        """Tables are numbered as they open. True if this is the one that may go at any speed."""
        now = self._last_move = monotonic()
        if seniority <= self._favoured or now > self._favoured_until:
            self._favoured, self._favoured_until = seniority, now + _SECONDS_FAVOURED
        return self.favours(seniority)

    def table_closed(self, seniority: int) -> None:
        if self.favours(seniority):
            self._favoured_until = -inf

    def favours(self, seniority: int) -> bool:
        return seniority == self._favoured

    def close(self) -> None:
        """At a shutdown nobody rests any longer, or they would miss their goodbye."""
        self._closed.set()

    async def rest(self, seconds: float) -> None:
        if seconds > 0:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await self._closed.wait()

    def charge(self, address: str, seconds: float) -> float:
        """Returns how long to wait before doing any more for whoever had this."""
        now = monotonic()
        if now > self._last_move + _SECONDS_IN_PLAY:
            return 0
        self._paid_at = {each: at for each, at in self._paid_at.items() if at > now}
        owed = self._paid_at.setdefault(address, now) - now
        # Every address that owes anything gets an equal part of the share.
        wait = min(owed + seconds * len(self._paid_at) / self._share, _LONGEST_WAIT)
        self._paid_at[address] = now + wait
        return wait


class Meter:
    """What one connection has had done, and so how long it must rest. One that `earns` spends its credit first."""

    def __init__(self, pacer: Pacer, address: str, *, earns: bool = False) -> None:
        self._pacer = pacer
        self._address = address
        self._earnings = _EARNINGS if earns else 0
        self._credit = 0.0
        self._free_at = monotonic()

    @property
    def wait(self) -> float:
        return max(0, self._free_at - monotonic())

    async def rest(self) -> None:
        await self._pacer.rest(self.wait)

    def grant(self, seconds: float) -> None:
        self._credit = min(self._credit + seconds, MOST_CREDIT)

    def spend(self, seconds: float) -> None:
        now = monotonic()
        # Neither resting nor working is being idle, so a flood never earns its way out.
        self.grant(max(0, now - seconds - self._free_at) * self._earnings)
        unpaid, self._credit = seconds - self._credit, max(0, self._credit - seconds)
        wait = self._pacer.charge(self._address, unpaid) if unpaid > 0 else 0
        self._free_at = max(self._free_at, now + wait)

    @contextmanager
    def timing(self, most: float = inf) -> Iterator[None]:
        """Work that awaits has other tasks' time counted with its own, so it should give the `most` it could take."""
        began = thread_time()
        try:
            yield
        finally:
            self.spend(min(thread_time() - began, most) + _OVERHEAD)
