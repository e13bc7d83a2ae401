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

# Programs are cheap to multiply, so all their credits together are good for only this much of a core.
_PROGRAMS_SHARE, _PROGRAMS_BURST = 0.1, 2

# One table at a time may go as fast as its programs can: the oldest that is moving. Each of its moves earns this.
_SECONDS_FAVOURED = 5
CREDIT_FOR_A_MOVE = 0.005


class _Debts:
    """When each address will have paid for all that it has had."""

    def __init__(self) -> None:
        self._paid_at: dict[str, float] = {}

    def owed(self, address: str) -> float:
        return max(0, self._paid_at.get(address, 0) - monotonic())

    def _debtors_with(self, address: str) -> int:
        now = monotonic()
        self._paid_at = {each: at for each, at in self._paid_at.items() if at > now}
        return len(self._paid_at) + (address not in self._paid_at)

    def add(self, address: str, seconds: float) -> float:
        """Every address that owes anything gets an equal part of the time. Returns what this one now owes."""
        owed = min(self.owed(address) + seconds * self._debtors_with(address), _LONGEST_WAIT)
        self._paid_at[address] = monotonic() + owed
        return owed


class Pacer:
    def __init__(self, share: float = inf) -> None:
        """Errands get this `share` of a core, and play that is beyond its credit gets as much again."""
        self._share = share
        # These are kept apart so that a move never queues behind an errand.
        self._errands, self._play, self._programs = _Debts(), _Debts(), _Debts()
        self._last_move = -inf
        self._favoured, self._favoured_until = 0, -inf
        self._closed = asyncio.Event()

    def table_moved(self, seniority: int) -> bool:
        """Tables are numbered as they open. True if this is the one that may go at any speed."""
        now = self._last_move = monotonic()
        if seniority <= self._favoured or now > self._favoured_until:
            self._favoured, self._favoured_until = seniority, now + _SECONDS_FAVOURED
        return seniority == self._favoured

    def table_closed(self, seniority: int) -> None:
        if seniority == self._favoured:
            self._favoured_until = -inf

    def close(self) -> None:
        """At a shutdown nobody rests any longer, or they would miss their goodbye."""
        self._closed.set()

    async def rest(self, seconds: float) -> None:
        if seconds > 0:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await self._closed.wait()

    def lend(self, address: str, seconds: float) -> bool:
        """Whether a program from this address may use its credit for this."""
        if allowed := self._programs.owed(address) <= _PROGRAMS_BURST:
            self._programs.add(address, seconds / _PROGRAMS_SHARE)
        return allowed

    def charge(self, address: str, seconds: float, *, play: bool = False) -> float:
        """Returns how long to wait before doing any more for whoever had this."""
        if monotonic() > self._last_move + _SECONDS_IN_PLAY:
            return 0
        return (self._play if play else self._errands).add(address, seconds / self._share)


class Meter:
    """What one connection has had done, and so how long it must rest. One for `play` earns credit to spend first."""

    def __init__(self, pacer: Pacer, address: str, *, play: bool = False) -> None:
        self.is_a_program = False
        self._pacer = pacer
        self._address = address
        self._play = play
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
        if self._play:
            self.grant(max(0, now - seconds - self._free_at) * _EARNINGS)
        covered = min(seconds, self._credit)
        if covered and self.is_a_program and not self._pacer.lend(self._address, covered):
            covered = 0
        self._credit -= covered
        wait = self._pacer.charge(self._address, seconds - covered, play=self._play) if seconds > covered else 0
        self._free_at = max(self._free_at, now + wait)

    @contextmanager
    def timing(self, most: float = inf) -> Iterator[None]:
        """Work that awaits has other tasks' time counted with its own, so it should give the `most` it could take."""
        began = thread_time()
        try:
            yield
        finally:
            self.spend(min(thread_time() - began, most) + _OVERHEAD)
