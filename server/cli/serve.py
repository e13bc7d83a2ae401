"""Wires the layers into a running server."""

import asyncio
import logging
import signal
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from random import Random
from typing import NamedTuple

from server.cli.config import Config
from server.cli.door import Door
from server.faults import log
from server.lobby.clock import Clock, RealClock
from server.lobby.lobby import Lobby
from server.ssh import hostkey
from server.ssh.address import Address
from server.ssh.listener import Listener


class Running(NamedTuple):
    lobby: Lobby
    port: int
    address: Address
    fingerprint: str


@asynccontextmanager
async def running(config: Config, clock: Clock | None = None, rng: Random | None = None) -> AsyncIterator[Running]:
    key = hostkey.load_or_create(config.key_folder)
    lobby = Lobby(clock or RealClock(), rng, family=config.family)
    door = Door(lobby, config.address(config.port))
    listener = Listener(door.serve)
    port = await listener.listen(config.host, config.port, key)
    door.address = config.address(port)
    try:
        yield Running(lobby, port, door.address, key.get_fingerprint())
    finally:
        for client in list(lobby.clients):
            client.dismiss("The server is shutting down.")
        await listener.close()


def serve(config: Config) -> int:
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    asyncio.run(_until_stopped(config))
    return 0


async def _until_stopped(config: Config) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with running(config) as server:
        print(_banner(server), flush=True)
        await stop.wait()


def _banner(server: Running) -> str:
    return f"""
Presidents is open.

  To play:   {server.address.command()}
  To watch:  {server.address.command("watch")}

Guests type yes at the fingerprint question. It should show
  {server.fingerprint}

Ctrl+C stops the server.
"""
