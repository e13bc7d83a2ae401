"""The listening socket for browsers."""

import asyncio
from collections.abc import Iterable

from aiohttp import web

from server.terminal.switchboard import SOCKETS_A_BROWSER, Headcount, Switchboard
from server.web.connection import HttpConnection
from server.web.guard import Guard
from server.web.session import Door
from server.web.site import Site

_SECONDS_TO_FINISH = 1


class WebListener:
    def __init__(self, switchboard: Switchboard, door: Door, names: Iterable[str], public_url: str) -> None:
        """`names` are the host names that this server has been given."""
        self._limits = limits = switchboard.limits
        self._sockets = Headcount(SOCKETS_A_BROWSER * limits.connections, SOCKETS_A_BROWSER * limits.per_address)
        application = Site(switchboard, door, Guard(names, public_url), public_url).application()
        # Without the cancellation, a stream would not hear that its page had gone.
        self._runner = web.AppRunner(application, handler_cancellation=True, shutdown_timeout=_SECONDS_TO_FINISH)

    async def listen(self, host: str, port: int) -> asyncio.Server:
        """Raises `OSError`."""
        await self._runner.setup()
        server = self._runner.server
        assert server
        return await asyncio.get_running_loop().create_server(
            lambda: HttpConnection(server, self._sockets, self._limits), host or None, port, backlog=512
        )

    async def close(self) -> None:
        """Call once every session has ended. Streams that still have a goodbye to send are given a moment."""
        await self._runner.cleanup()
