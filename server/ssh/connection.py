"""One SSH connection. Everybody gets in, with no prompt."""

from __future__ import annotations

from typing import TYPE_CHECKING

import asyncssh

from server.ssh.terminal import Terminal, Visitor

if TYPE_CHECKING:
    from server.ssh.listener import Listener


class Connection(asyncssh.SSHServer):
    def __init__(self, listener: Listener) -> None:
        self._listener = listener

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._ssh = conn
        self.address = str((conn.get_extra_info("peername") or ["unknown"])[0])
        self._listener.connections.add(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._listener.connections.discard(self)

    async def close(self) -> None:
        self._ssh.close()
        await self._ssh.wait_closed()

    def abort(self) -> None:
        self._ssh.abort()

    def begin_auth(self, username: str) -> bool:
        # A guest is in before any key is offered, so there is no passphrase prompt and BatchMode works.
        return username.lower() != "guest"

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        return True

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        # Success with no challenge: the way in for somebody without a key.
        return True

    def session_requested(self) -> Terminal:
        return Terminal(Visitor(self._ssh.get_extra_info("username"), self.address, None), self._listener.open)
