"""One SSH connection: who it is, and how much it may open. Everybody gets in, with no prompt."""

from __future__ import annotations

import asyncio
from contextvars import Context
from typing import TYPE_CHECKING

import asyncssh

from server.faults import log
from server.ssh.doorstep import Doorstep
from server.ssh.padding import send_no_empty_packets
from server.ssh.terminal import Terminal, Visitor

if TYPE_CHECKING:
    from server.ssh.listener import Listener


class Connection(asyncssh.SSHServer):
    """Forwarding of every kind and SFTP are refused, which is what asyncssh does unless told otherwise."""

    def __init__(self, listener: Listener) -> None:
        self._listener = listener
        self._limits = listener.limits
        self._offered: asyncssh.SSHKey | None = None
        self._key: str | None = None
        self._terminals: set[Terminal] = set()
        self._timer: asyncio.TimerHandle | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._ssh = conn
        send_no_empty_packets(conn)
        self.address = str((conn.get_extra_info("peername") or ["unknown"])[0])
        self._refusal = self._listener.admit(self)
        if transport := conn._transport:
            self._listener.turnstile.join(self.address, Doorstep(transport, conn).let_in)

    def connection_lost(self, exc: Exception | None) -> None:
        self._listener.forget(self)
        if self._timer:
            self._timer.cancel()

    async def close(self) -> None:
        self._ssh.close()
        await self._ssh.wait_closed()

    def abort(self) -> None:
        self._ssh.abort()

    def begin_auth(self, username: str) -> bool:
        self._offered = None
        if self._refusal:
            # The first moment at which a client will show a reason.
            log.info("%s refused: %s", self.address, self._refusal)
            self._ssh.disconnect(asyncssh.DISC_TOO_MANY_CONNECTIONS, self._refusal)
            return True
        # A guest is in before any key is offered, so there is no passphrase prompt and BatchMode works.
        return username.lower() != "guest"

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        # Called before the signature is checked. Every other way in forgets this key.
        self._offered = key
        return True

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        self._offered = None
        # Success with no challenge: the way in for somebody without a key.
        return True

    def auth_completed(self) -> None:
        self._key = self._offered.get_fingerprint() if self._offered else None
        self._close_if_unused()

    def session_requested(self) -> Terminal:
        if len(self._terminals) >= self._limits.channels:
            raise asyncssh.ChannelOpenError(asyncssh.OPEN_RESOURCE_SHORTAGE, "Too many sessions on one connection")
        visitor = Visitor(self._ssh.get_extra_info("username"), self.address, self._key)
        terminal = Terminal(visitor, self._listener.open, self._ended)
        self._terminals.add(terminal)
        return terminal

    def _ended(self, terminal: Terminal) -> None:
        self._terminals.discard(terminal)
        if not self._ssh.is_closed():
            self._close_if_unused()

    def _close_if_unused(self) -> None:
        """A connection with no session would otherwise live for ever."""

        def check() -> None:
            self._timer = None
            if not any(terminal.started and not terminal.closed for terminal in self._terminals):
                self._ssh.disconnect(asyncssh.DISC_BY_APPLICATION, "No session was started")

        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(self._limits.seconds_unused, check, context=Context())
