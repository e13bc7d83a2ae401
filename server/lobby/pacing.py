"""Keeps a greedy client from slowing other people's tables. Nothing here holds anybody up unless a game is on.

A name such as (`logins`) is the client in `tools/benchmarks/hogs.py` that gets through without that piece.
It guards the real event loop, so it uses real time and not the lobby's clock.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext
from time import monotonic
from weakref import WeakValueDictionary

# A game is on for this long after any table's move, which covers the usual turn clock.
_SECONDS_IN_PLAY = 40
# A table counts as moving for this long after its last move.
_SECONDS_MOVING = 5

# A connection earns a free key or line for each second that it waits, and can save this many.
BURST = 30

# These multiply the usual gap. Painting a whole screen costs far more than a key does (`screens`).
_SLOWER_FOR_SCREENS, _SLOWER_FOR_BOTS = 40, 3
# A turn that takes longer than this is not waited for.
_LONGEST_TURN = 0.5
_SECONDS_BETWEEN_LOOKS = 0.005


class Lane:
    """Lets one waiter through at a time, with a gap after each. Addresses take turns."""

    def __init__(self, gap: float) -> None:
        self.gap = gap
        self._opens_at = 0.0
        self._gate = asyncio.Lock()
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def turn(self, address: str) -> AsyncIterator[None]:
        # Only the first waiter from each address queues at the gate.
        async with self._queues.setdefault(address, asyncio.Lock()), self._gate:
            while self.gap and monotonic() < self._opens_at:  # noqa: ASYNC110 (the time can move either way)
                await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
        began = monotonic()
        self._opens_at = began + _LONGEST_TURN
        try:
            yield
        finally:
            # One key can take thirty times as long as another (`screens`), so a long turn is followed by a long gap.
            self._opens_at = monotonic() + self.gap + 3 * min(monotonic() - began, _LONGEST_TURN)


class Pacer:
    """The lanes that all connections share. A limit for each connection would not do, since anybody can open fifty."""

    def __init__(self, gap: float = 0) -> None:
        """With no `gap`, nobody ever waits."""
        self._work, self._screens = Lane(gap), Lane(gap * _SLOWER_FOR_SCREENS)
        # When each moving table last moved. Tables are numbered as they open.
        self._moving: dict[int, float] = {}
        self._in_play_until = 0.0

    def turn(self, address: str, *, whole_screen: bool = False) -> AbstractAsyncContextManager[None]:
        if monotonic() > self._in_play_until:
            return nullcontext()
        return (self._screens if whole_screen else self._work).turn(address)

    async def wait_for_a_turn(self, address: str) -> None:
        """For work that can't be wrapped in a turn: a handshake or a session (`logins`), or a request (`pages`)."""
        async with self.turn(address):
            pass

    def table_moved(self, number: int) -> None:
        now = monotonic()
        self._moving = {each: at for each, at in self._moving.items() if at > now - _SECONDS_MOVING} | {number: now}
        self._in_play_until = now + _SECONDS_IN_PLAY

    def table_closed(self, number: int) -> None:
        self._moving.pop(number, None)

    def has_right_of_way(self, number: int) -> bool:
        """The oldest moving table may go at any speed, so that a program can play flat out."""
        return number <= min(self._moving, default=number)

    def pause_for_bots(self, number: int) -> float:
        """Bots at an instant table never pause (`games`), so all the other tables' bots share one rate."""
        return 0 if self.has_right_of_way(number) else self._work.gap * _SLOWER_FOR_BOTS * (len(self._moving) - 1)

    def close(self) -> None:
        """At a shutdown nobody waits any longer, or they would miss their goodbye."""
        self._work.gap = self._screens.gap = 0


class Throttle:
    """One connection's input. At a person's speed it never waits, and beyond that it takes turns.

    It covers lines (`verbs`), keys (`screens`) and POSTs (`heartbeats`).
    """

    def __init__(self, pacer: Pacer, address: str) -> None:
        self.pacer, self._address = pacer, address
        # It starts with none, or connecting again would be a way round the limit.
        self._free = 0.0
        self._idle_since = monotonic()

    def allow(self, more: float = 1) -> None:
        self._free = min(self._free + more, BURST)

    @asynccontextmanager
    async def turn(self, *, whole_screen: bool = False) -> AsyncIterator[None]:
        self.allow(monotonic() - self._idle_since)
        self._idle_since = monotonic()
        is_free = self._free >= 1
        self._free -= is_free
        async with nullcontext() if is_free else self.pacer.turn(self._address, whole_screen=whole_screen):
            yield
        # Neither queueing nor working earns anything, so a flood stays in the queue.
        self._idle_since = monotonic()
