"""The listening socket, and a task for each terminal."""

import asyncio
import errno
import os
from collections import Counter
from collections.abc import Awaitable, Callable
from contextvars import Context
from typing import NamedTuple

import asyncssh

from server import faults
from server.ssh.connection import Connection
from server.ssh.terminal import Terminal
from server.ssh.turnstile import Turnstile

# Dropbear fails against asyncssh's default order. OpenSSH still picks the post-quantum one.
_KEY_EXCHANGES = ["curve25519-sha256", "mlkem768x25519-sha256", "curve25519-sha256@libssh.org", "ecdh-sha2-nistp256"]
_SECONDS_TO_SAY_GOODBYE = 3
# The most input that one channel can have in flight.
_WINDOW = 1 << 16
# This far past a limit, a connection is dropped without the handshake that a reason needs.
_EXPLAINED = 32
APOLOGY = "Sorry, something went wrong on our side. Please connect again."


class Limits(NamedTuple):
    connections: int = 1024
    # A whole party may be behind one NAT or one tunnel.
    per_address: int = 512
    channels: int = 8
    # Long enough to read the fingerprint question and type a passphrase.
    seconds_to_log_in: float = 120
    seconds_unused: float = 60
    # Keeps a NAT's mapping alive. Two unanswered mean that the client has vanished. An idle server does no more.
    seconds_between_keepalives: float = 60


class Listener:
    def __init__(self, serve: Callable[[Terminal], Awaitable[int]], limits: Limits, turnstile: Turnstile) -> None:
        """`serve` talks to one terminal and returns its exit status."""
        self.connections: set[Connection] = set()
        self.limits = limits
        self.turnstile = turnstile
        self._by_address: Counter[str] = Counter()
        self._serve = serve
        self._tasks: set[asyncio.Task[None]] = set()

    async def listen(self, host: str, port: int, key: asyncssh.SSHKey) -> int:
        """Returns the port, which matters when 0 asked for any free one."""
        try:
            self._acceptor = await asyncssh.create_server(
                lambda: Connection(self),
                host,
                port,
                server_host_keys=[key],
                kex_algs=_KEY_EXCHANGES,
                encoding=None,
                line_editor=False,
                agent_forwarding=False,
                # Decompression has no cap. `ssh -C` still connects.
                compression_algs=None,
                # Saves a DNS look-up.
                gss_host=None,
                backlog=512,
                allow_scp=False,
                x11_forwarding=False,
                window=_WINDOW,
                login_timeout=self.limits.seconds_to_log_in,
                keepalive_interval=self.limits.seconds_between_keepalives,
                keepalive_count_max=2,
            )
        except (OSError, UnicodeError) as error:
            raise faults.CannotStart(_explain(error, host, port)) from None
        # With port 0, each address family gets a port of its own, and guests are told the IPv4 one.
        return int(min(self._acceptor.sockets, key=lambda each: each.family).getsockname()[1])

    def admit(self, connection: Connection) -> str | None:
        """Counts the connection, and returns the reason if it is one too many."""
        self.connections.add(connection)
        self._by_address[connection.address] += 1
        over_all = len(self.connections) - self.limits.connections
        over_address = self._by_address[connection.address] - self.limits.per_address
        if max(over_all, over_address) > _EXPLAINED:
            connection.abort()
        if over_address > 0:
            return "Too many connections from your address. Close one and try again."
        return "This Presidents server is full. Try again soon." if over_all > 0 else None

    def occupancy(self) -> int:
        """A session outlasts its connection for a moment, and one connection may have several."""
        return max(len(self.connections), len(self._tasks))

    def forget(self, connection: Connection) -> None:
        if connection in self.connections:
            self.connections.remove(connection)
            self._by_address -= Counter([connection.address])

    def open(self, terminal: Terminal) -> None:
        # Textual finds "the" app through context variables, so each terminal starts with none.
        task = asyncio.create_task(self._run(terminal), context=Context())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def close(self) -> None:
        """Call once every client has been dismissed."""
        self._acceptor.close()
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
            terminal.print(APOLOGY)
        finally:
            terminal.exit(status)


def _explain(error: OSError | UnicodeError, host: str, port: int) -> str:
    number = getattr(error, "errno", None) or 0
    if number == errno.EADDRINUSE:
        return f"Port {port} is already in use. Is Presidents running already? Otherwise try --port {port % 65535 + 1}"
    cause = os.strerror(number) if number > 0 else "this machine has no such address"
    return f"Can't listen on {host or 'all interfaces'}, port {port}: {cause}"
