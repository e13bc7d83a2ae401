"""The listening socket."""

from typing import Any

import asyncssh
from asyncssh.connection import SSHConnection
from asyncssh.constants import MSG_IGNORE
from asyncssh.kex import get_kex_algs

from server.ssh.connection import KEEPALIVES_UNANSWERED, SshConnection
from server.terminal.switchboard import Switchboard

# Dropbear fails against asyncssh's default order. OpenSSH still picks the post-quantum one.
_KEY_EXCHANGES = ["curve25519-sha256", "mlkem768x25519-sha256", "curve25519-sha256@libssh.org", "ecdh-sha2-nistp256"]
# The most input that one channel can have in flight.
_WINDOW = 1 << 16


def _send_without_filler(connection: asyncssh.SSHServerConnection, kind: int, *parts: bytes, **how: Any) -> None:
    # asyncssh sends an empty packet before each real one, to protect CBC ciphers, which it doesn't offer here.
    if kind != MSG_IGNORE:
        SSHConnection.send_packet(connection, kind, *parts, **how)


asyncssh.SSHServerConnection.send_packet = _send_without_filler  # type: ignore[method-assign, assignment]


async def listen(switchboard: Switchboard, host: str, port: int, keys: list[asyncssh.SSHKey]) -> asyncssh.SSHAcceptor:
    """Raises `OSError`, or `UnicodeError` for a host that can't be a name."""
    return await asyncssh.create_server(
        lambda: SshConnection(switchboard),
        host,
        port,
        server_host_keys=keys,
        # Naming one that this build of cryptography lacks would stop the server.
        kex_algs=[name for name in _KEY_EXCHANGES if name.encode() in get_kex_algs()],
        encoding=None,
        line_editor=False,
        agent_forwarding=False,
        # Decompression has no cap. `ssh -C` still connects.
        compression_algs=None,
        # This saves a DNS look-up.
        gss_host=None,
        backlog=512,
        allow_scp=False,
        x11_forwarding=False,
        window=_WINDOW,
        login_timeout=switchboard.limits.seconds_to_log_in,
        keepalive_interval=switchboard.limits.seconds_between_keepalives,
        keepalive_count_max=KEEPALIVES_UNANSWERED,
    )
