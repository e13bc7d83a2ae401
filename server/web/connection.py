"""One socket. aiohttp would let a request take for ever to arrive, and any number of sockets stay open."""

import asyncio
import logging
from typing import cast

from aiohttp import web

from server.terminal.switchboard import Headcount, Limits

# aiohttp logs each malformed request with its bytes and a traceback, which is no concern of a host's.
_UNHEARD = logging.Logger("aiohttp", logging.CRITICAL + 1)
_SECONDS_IDLE = 60


class HttpConnection(web.RequestHandler):
    def __init__(self, server: web.Server, sockets: Headcount, limits: Limits) -> None:
        super().__init__(
            server,
            loop=asyncio.get_running_loop(),
            keepalive_timeout=_SECONDS_IDLE,
            logger=_UNHEARD,
            access_log=_UNHEARD,
            # Decompression has no cap.
            auto_decompress=False,
        )
        self.refusal: str | None = None
        self._sockets, self._limits = sockets, limits
        self._address = ""
        self._deadline: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._address = str((transport.get_extra_info("peername") or ["unknown"])[0])
        self.refusal = self._sockets.add(self._address)
        if self._sockets.is_swamped(self._address):
            cast(asyncio.Transport, transport).abort()
        self._await_a_request()

    def data_received(self, data: bytes) -> None:
        self._await_a_request()
        super().data_received(data)

    def connection_lost(self, exc: BaseException | None) -> None:
        self._sockets.remove(self._address)
        self.request_arrived()
        super().connection_lost(exc)

    def request_arrived(self) -> None:
        """Call once its body has been read too."""
        if self._deadline:
            self._deadline.cancel()
            self._deadline = None

    def _await_a_request(self) -> None:
        if not self._deadline:
            self._deadline = asyncio.get_running_loop().call_later(self._limits.seconds_for_a_request, self._too_slow)

    def _too_slow(self) -> None:
        if transport := self.transport:
            reason = f"That request was too slow: it has {self._limits.seconds_for_a_request:g} seconds to arrive."
            head = f"HTTP/1.1 408 Request Timeout\r\nConnection: close\r\nContent-Length: {len(reason)}"
            transport.write(f"{head}\r\nContent-Type: text/plain\r\n\r\n{reason}".encode())
            # Closing would wait for a client that may not be reading.
            transport.abort()
