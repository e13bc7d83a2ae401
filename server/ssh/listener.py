"""The listening socket, and a task for each terminal."""

import asyncio
import errno
import os
from collections.abc import Awaitable, Callable
from contextvars import Context

import asyncssh

from server import faults
from server.ssh.connection import Connection
from server.ssh.terminal import Terminal

# Dropbear fails against asyncssh's default order. OpenSSH still picks the post-quantum one.
_KEY_EXCHANGES = ["curve25519-sha256", "mlkem768x25519-sha256", "curve25519-sha256@libssh.org", "ecdh-sha2-nistp256"]
_SECONDS_TO_SAY_GOODBYE = 3
APOLOGY = "Sorry, something went wrong on our side. Please connect again."


class Listener:
    def __init__(self, serve: Callable[[Terminal], Awaitable[int]]) -> None:
        """`serve` talks to one terminal and returns its exit status."""
        self.connections: set[Connection] = set()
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
            )
        except (OSError, UnicodeError) as error:
            raise faults.CannotStart(_explain(error, host, port)) from None
        return self._acceptor.get_port()

    def open(self, terminal: Terminal) -> None:
        # Textual finds "the" app through context variables, so each terminal starts with none.
        task = asyncio.create_task(self._run(terminal), context=Context())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def close(self) -> None:
        """Call once every client has been dismissed."""
        self._acceptor.close()
        try:
            async with asyncio.timeout(_SECONDS_TO_SAY_GOODBYE):
                if self._tasks:
                    await asyncio.wait(self._tasks)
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
