"""Opens the ports for SSH and for browsers, and says why one can't be opened."""

import asyncio
import errno
import os
from contextlib import AsyncExitStack

import asyncssh

from server.cli.config import Config
from server.faults import CannotStart, log
from server.ssh.listener import listen
from server.terminal.switchboard import Switchboard


async def open_ssh(config: Config, switchboard: Switchboard, keys: list[asyncssh.SSHKey]) -> asyncssh.SSHAcceptor:
    try:
        return await listen(switchboard, config.host, config.port, keys)
    except (OSError, UnicodeError) as error:
        advice = f"Is Presidents running already? Otherwise try --port {(config.port + 1) % 65535 + 1}"
        raise CannotStart(_explain(error, config.host, config.port, advice)) from None


async def open_web(config: Config, switchboard: Switchboard, at_exit: AsyncExitStack) -> asyncio.Server | None:
    """None if browsers aren't served. Only a port that the host asked for stops the server by being taken."""
    if config.no_web:
        return None
    # aiohttp takes a good part of a second to import.
    from server.web.listener import WebListener

    usual = config.port + 1 if config.port else 0
    port = usual if config.web_port is None else config.web_port
    listener = WebListener(switchboard, (config.host, config.address(config.port).host), config.public_url)
    at_exit.push_async_callback(listener.close)
    try:
        return await listener.listen(config.host, port)
    except (OSError, OverflowError) as error:
        problem = _explain(error, config.host, port, "Choose another with --web-port")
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
