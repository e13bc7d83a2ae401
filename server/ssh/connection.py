"""One SSH connection: who it is, and how much it may open. Everybody gets in, with no prompt."""

import asyncio
from contextlib import suppress
from contextvars import Context

import asyncssh

from server.faults import log
from server.lobby.clock import later
from server.ssh.channel import SshTerminal, transport_of
from server.terminal.protocol import Visitor
from server.terminal.switchboard import Switchboard

KEEPALIVES_UNANSWERED = 2
_PROBES_UNANSWERED = 5
_SECONDS_TO_HANG_UP = 2


class SshConnection(asyncssh.SSHServer):
    """Forwarding of every kind and SFTP are refused, which is what asyncssh does unless told otherwise."""

    def __init__(self, switchboard: Switchboard) -> None:
        self._switchboard = switchboard
        self._limits = switchboard.limits
        self._offered: asyncssh.SSHKey | None = None
        self._key: str | None = None
        self._terminals: set[SshTerminal] = set()
        self._timer: asyncio.TimerHandle | None = None
        self._probing = self._had_a_session = False

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._ssh = conn
        self.address = str((conn.get_extra_info("peername") or ["unknown"])[0])
        self._refusal = self._switchboard.admit(self)
        self._queueing = asyncio.create_task(self._queue_for_the_handshake())

    async def _queue_for_the_handshake(self) -> None:
        """A handshake can't begin until the client has been heard."""
        if transport := transport_of(self._ssh):
            transport.pause_reading()
            await self._switchboard.pacer.wait_for_a_turn(self.address)
            transport.resume_reading()

    def connection_lost(self, exc: Exception | None) -> None:
        self._switchboard.forget(self)
        self._queueing.cancel()
        if self._timer:
            self._timer.cancel()

    async def close(self) -> None:
        # Told to disconnect, OpenSSH drops the output that it still holds. It hangs up itself once its channel closes.
        with suppress(TimeoutError):
            await asyncio.wait_for(self._ssh.wait_closed(), _SECONDS_TO_HANG_UP if self._had_a_session else 0)
        self._ssh.close()
        await self._ssh.wait_closed()

    def abort(self) -> None:
        self._ssh.abort()

    def begin_auth(self, username: str) -> bool:
        self._offered = None
        # This is the first moment at which a client will show a reason.
        if self._turn_away():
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

    def password_auth_supported(self) -> bool:
        return True

    def validate_password(self, username: str, password: str) -> bool:
        self._offered = None
        # Any will do. This is for the phone apps that know no other way in without a key.
        return True

    def auth_completed(self) -> None:
        # An empty user name gets here without `begin_auth`.
        if self._turn_away():
            return
        self._key = self._offered.get_fingerprint() if self._offered else None
        self._close_if_unused()

    def session_requested(self) -> SshTerminal:
        if len(self._terminals) >= self._limits.terminals_per_connection:
            raise asyncssh.ChannelOpenError(asyncssh.OPEN_RESOURCE_SHORTAGE, "Too many sessions on one connection")
        visitor = Visitor(self._ssh.get_extra_info("username"), self.address, self._key)
        terminal = SshTerminal(visitor, self._switchboard.open, self._ended, self._probe)
        self._had_a_session = True
        self._terminals.add(terminal)
        return terminal

    def _turn_away(self) -> bool:
        if self._refusal:
            log.info("%s refused: %s", self.address, self._refusal)
            self._ssh.disconnect(asyncssh.DISC_TOO_MANY_CONNECTIONS, self._refusal)
        return bool(self._refusal)

    def _probe(self) -> None:
        """Keepalives come fast for a few seconds, and asyncssh ends the connection if none is answered."""

        def relax() -> None:
            self._probing = False
            if not self._ssh.is_closed():
                self._ssh.set_keepalive(self._limits.seconds_between_keepalives, KEEPALIVES_UNANSWERED)

        if not self._probing and not self._ssh.is_closed():
            self._probing, interval = True, self._limits.seconds_between_probes
            Context().run(self._ssh.set_keepalive, interval, _PROBES_UNANSWERED)
            later(interval * (_PROBES_UNANSWERED + 4), relax)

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
        self._timer = later(self._limits.seconds_unused, check)
