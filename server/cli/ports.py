"""Opens the ports for SSH and for browsers, and says why one can't be opened."""

import asyncio
import errno
import os
from contextlib import AsyncExitStack

import asyncssh

from server.cli.config import Config
from server.cli.entrance import Entrance
from server.faults import CannotStart, log
from server.ssh.listener import listen
from server.terminal.switchboard import Switchboard

# Browsers won't open these, since other protocols use them. They are the Fetch standard's "bad ports".
_BLOCKED_IN_BROWSERS = {
    1, 7, 9, 11, 13, 15, 17, 19, 20, 21, 22, 23, 25, 37, 42, 43, 53, 69, 77, 79, 87, 95, 101, 102, 103, 104, 109, 110,
    111, 113, 115, 117, 119, 123, 135, 137, 139, 143, 161, 179, 389, 427, 465, 512, 513, 514, 515, 526, 530, 531, 532,
    540, 548, 554, 556, 563, 587, 601, 636, 989, 990, 993, 995, 1719, 1720, 1723, 2049, 3659, 4045, 4190, 5060, 5061,
    6000, 6566, 6665, 6666, 6667, 6668, 6669, 6679, 6697, 10080,
}  # fmt: skip


async def open_ssh(config: Config, switchboard: Switchboard, keys: list[asyncssh.SSHKey]) -> asyncssh.SSHAcceptor:
    try:
        return await listen(switchboard, config.host, config.port, keys)
    except (OSError, UnicodeError) as error:
        free = (config.port + 1) % 65535 + 1
        advice = f"Is Presidents running already? It takes the next port too, for browsers. Otherwise try --port {free}"
        raise CannotStart(_explain(error, config.host, config.port, advice)) from None


async def open_web(
    config: Config, switchboard: Switchboard, door: Entrance, at_exit: AsyncExitStack
) -> asyncio.Server | None:
    """None if browsers aren't served. Only a port that the host asked for stops the server by being taken."""
    if config.no_web:
        return None
    # aiohttp takes a good part of a second to import.
    from server.web.listener import WebListener

    usual = config.port + 1 if config.port else 0
    port = usual if config.web_port is None else config.web_port
    listener = WebListener(switchboard, door, (config.host, config.address(config.port).host), config.public_url)
    at_exit.push_async_callback(listener.close)
    advice = "Choose another with --web-port"
    if port in _BLOCKED_IN_BROWSERS and not config.public_url:
        problem = f"Browsers refuse to open port {port}. {advice}"
    else:
        try:
            return await listener.listen(config.host, port)
        except (OSError, OverflowError) as error:
            problem = _explain(error, config.host, port, advice)
    if config.web_port is not None:
        raise CannotStart(problem)
    log.warning("Browsers can't join, so this is SSH only. %s", problem)
    return None


def _explain(error: Exception, host: str, port: int, if_in_use: str) -> str:
    number = getattr(error, "errno", None) or 0
    if number == errno.EADDRINUSE:
        return f"Port {port} is already in use. {if_in_use}"
    if isinstance(error, OverflowError):
        return f"There is no port {port}. {if_in_use}"
    cause = os.strerror(number) if number > 0 else "this machine has no such address"
    return f"Can't listen on {host or 'all interfaces'}, port {port}: {cause}"
