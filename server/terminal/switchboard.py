"""Counts the connections of every transport, runs a task for each session, and ends them all at a shutdown."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Coroutine
from contextvars import Context
from typing import NamedTuple, Protocol

from server import faults
from server.lobby.pacing import Pacer
from server.terminal.goodbye import APOLOGY
from server.terminal.protocol import Terminal, print_lines

# This far past a limit, a connection is dropped without the handshake that a reason needs.
_EXPLAINED = 32
_SECONDS_TO_SAY_GOODBYE = 4
# A browser counts as one connection, and opens up to this many sockets.
SOCKETS_A_BROWSER = 6


class Headcount:
    def __init__(self, in_all: int, per_address: int) -> None:
        self._in_all, self._per_address = in_all, per_address
        self._by_address: Counter[str] = Counter()

    def add(self, address: str) -> str | None:
        """Returns the reason if this is one too many. It is counted even so, until it is removed."""
        self._by_address[address] += 1
        if self._by_address[address] > self._per_address:
            return "Too many connections from your address. Close one and try again."
        return "This Presidents server is full. Try again soon." if self._by_address.total() > self._in_all else None

    def remove(self, address: str) -> None:
        self._by_address -= Counter([address])

    def is_swamped(self, address: str) -> bool:
        excess = max(self._by_address.total() - self._in_all, self._by_address[address] - self._per_address)
        return excess > _EXPLAINED


class Limits(NamedTuple):
    connections: int = 1024
    # A whole party may be behind one NAT or one tunnel.
    per_address: int = 512
    terminals_per_connection: int = 8
    # This is long enough to read the fingerprint question and type a passphrase.
    seconds_to_log_in: float = 120
    seconds_unused: float = 60
    # A keepalive holds a NAT's mapping open, and two unanswered ones mean that the client has vanished.
    seconds_between_keepalives: float = 60
    # The same while a link is probed, when five go unanswered.
    seconds_between_probes: float = 1
    # A page answers each heartbeat. One that is silent for this long has gone, and a shorter gap is never noticed.
    seconds_between_heartbeats: float = 10
    seconds_of_silence: float = 35
    seconds_for_a_request: float = 10
    # While a game is on, work that is not play takes turns, with this gap after each piece.
    seconds_between_turns: float = 0.008


class Connection(Protocol):
    address: str

    async def close(self) -> None:
        """End it once the client has had time to show all that it was sent."""

    def abort(self) -> None:
        """End it now."""


class Switchboard:
    def __init__(self, serve: Callable[[Terminal], Awaitable[int]], limits: Limits, pacer: Pacer) -> None:
        """`serve` talks to one terminal and returns its exit status."""
        self.connections: set[Connection] = set()
        self.limits = limits
        self.pacer = pacer
        self.closing = False
        self._headcount = Headcount(limits.connections, limits.per_address)
        self._serve = serve
        self._tasks: set[asyncio.Task[None]] = set()

    def admit(self, connection: Connection) -> str | None:
        """Counts the connection, and returns the reason if it is one too many."""
        self.connections.add(connection)
        refusal = self._headcount.add(connection.address)
        if self._headcount.is_swamped(connection.address):
            connection.abort()
        return refusal

    def forget(self, connection: Connection) -> None:
        if connection in self.connections:
            self.connections.remove(connection)
            self._headcount.remove(connection.address)

    def open(self, terminal: Terminal) -> None:
        self.start(self._run(terminal))

    def start(self, session: Coroutine[None, None, None]) -> None:
        # Textual finds "the" app through context variables, so each session starts with none.
        task = asyncio.create_task(session, context=Context())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def close(self) -> None:
        """Call once the transports have stopped listening and every client has been dismissed."""
        self.closing = True
        if self._tasks:
            # Each screen takes a moment to restore its terminal.
            await asyncio.wait(self._tasks, timeout=_SECONDS_TO_SAY_GOODBYE + len(self._tasks) / 50)
        try:
            async with asyncio.timeout(_SECONDS_TO_SAY_GOODBYE):
                await asyncio.gather(*(connection.close() for connection in list(self.connections)))
        except TimeoutError:
            for connection in list(self.connections):
                connection.abort()
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=_SECONDS_TO_SAY_GOODBYE)

    async def _run(self, terminal: Terminal) -> None:
        status = 1
        try:
            status = await self._serve(terminal)
        except (Exception, SystemExit) as error:
            faults.report("a player's session", error)
            print_lines(terminal, APOLOGY)
        finally:
            terminal.exit(status)
