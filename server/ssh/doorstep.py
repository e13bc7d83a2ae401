"""Holds a new connection's key exchange back until its turn."""

import asyncio

import asyncssh

# Far more than a client says before it has been answered.
_MOST_HELD = 1 << 16


class Doorstep(asyncio.Protocol):
    """Stands in for asyncssh. It goes on reading, or a caller who hung up would still count as a connection."""

    def __init__(self, transport: asyncio.Transport, connection: asyncssh.SSHServerConnection) -> None:
        self._transport, self._connection = transport, connection
        self._said = bytearray()
        transport.set_protocol(self)

    def let_in(self) -> bool:
        """False if they have gone."""
        if self._transport.is_closing():
            return False
        self._transport.set_protocol(self._connection)
        self._connection.data_received(bytes(self._said))
        return True

    def data_received(self, data: bytes) -> None:
        self._said += data
        if len(self._said) > _MOST_HELD:
            self._transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._said.clear()
        self._connection.connection_lost(exc)
