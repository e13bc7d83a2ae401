"""One SSH connection: who it is, and how much it may open. Everybody gets in, with no prompt."""

import asyncio
from contextvars import Context

import asyncssh

from server.faults import log
from server.ssh.channel import SshTerminal
from server.terminal.protocol import Visitor
from server.terminal.switchboard import Switchboard


class SshConnection(asyncssh.SSHServer):
    """Forwarding of every kind and SFTP are refused, which is what asyncssh does unless told otherwise."""

    def __init__(self, switchboard: Switchboard) -> None:
        self._switchboard = switchboard
        self._limits = switchboard.limits
        self._offered: asyncssh.SSHKey | None = None
        self._key: str | None = None
        self._terminals: set[SshTerminal] = set()
        self._timer: asyncio.TimerHandle | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._ssh = conn
        self.address = str((conn.get_extra_info("peername") or ["unknown"])[0])
        self._refusal = self._switchboard.admit(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._switchboard.forget(self)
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

    def session_requested(self) -> SshTerminal:
        if len(self._terminals) >= self._limits.terminals_per_connection:
            raise asyncssh.ChannelOpenError(asyncssh.OPEN_RESOURCE_SHORTAGE, "Too many sessions on one connection")
        visitor = Visitor(self._ssh.get_extra_info("username"), self.address, self._key)
        terminal = SshTerminal(visitor, self._switchboard.open, self._ended)
        self._terminals.add(terminal)
        return terminal

    def _ended(self, terminal: SshTerminal) -> None:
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
