"""Wires the layers into a running server."""

import asyncio
import gc
import logging
import os
import sqlite3
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, closing
from functools import partial
from logging.handlers import RotatingFileHandler
from random import Random
from typing import Any, NamedTuple

from server import faults
from server.cli import ports, system
from server.cli.backups import finish_any_restore
from server.cli.banner import Greeting
from server.cli.config import Config
from server.cli.dashboard import Warnings, dashboard, has_a_terminal
from server.cli.entrance import Entrance
from server.faults import log
from server.lobby.bot_workers import BotWorkers
from server.lobby.clock import LobbyClock, RealClock
from server.lobby.lobby import Lobby
from server.lobby.pacing import Pacer
from server.lobby.players.admission import Password
from server.lobby.rooms.overview import overview
from server.ssh import hostkey
from server.store import database
from server.store.disk import Disk
from server.store.store import Store
from server.terminal.address import Address, bound_port
from server.terminal.switchboard import SOCKETS_A_BROWSER, Limits, Switchboard

LOG_NAME = "presidents.log"
# A full collection comes after at most the product of these in new objects, which is several hundred screens.
_THRESHOLDS = (10_000, 10, 50)
_SECONDS_BETWEEN_COLLECTIONS = 1


class Running(NamedTuple):
    lobby: Lobby
    switchboard: Switchboard
    port: int
    web_port: int | None
    address: Address
    # Ed25519, and then ECDSA if there is one.
    fingerprints: list[str]


@asynccontextmanager
async def running(
    config: Config, clock: LobbyClock | None = None, rng: Random | None = None, limits: Limits | None = None
) -> AsyncIterator[Running]:
    admins, presets = config.admin_fingerprints, config.rule_sets
    limits = limits or Limits(config.max_connections, config.max_per_address)
    finish_any_restore(config)
    with database.opened(config.data_dir) as connection, closing(Disk(config.data_dir)) as disk:
        keys = hostkey.load_or_create(config.key_folder)
        fingerprints = [key.get_fingerprint() for key in keys]
        try:
            lobby = Lobby(
                clock or RealClock(),
                rng,
                store=Store(connection, disk.note),
                workers=BotWorkers(),
                presets=presets,
                family=config.family,
                admins=admins,
                pacer=Pacer(limits.seconds_between_turns),
            )
        except sqlite3.DatabaseError:
            raise database.damaged(config.data_dir / database.FILE_NAME) from None
        password = Password(config.password, fingerprints[0], lobby.saver, lobby.allowance)
        entrance = Entrance(lobby, password, config.address(config.port), bool(config.public_url))
        switchboard = Switchboard(entrance.serve, limits, lobby.pacer)
        async with AsyncExitStack() as at_exit:
            acceptor = await ports.open_ssh(config, switchboard, keys)
            at_exit.callback(acceptor.close)
            site = await ports.open_web(config, switchboard, entrance, at_exit)
            port, web_port = bound_port(acceptor.sockets), bound_port(site.sockets) if site else None
            entrance.address = config.address(port, web_port)
            try:
                yield Running(lobby, switchboard, port, web_port, entrance.address, fingerprints)
            finally:
                acceptor.close()
                if site:
                    site.close()
                lobby.close()
                await switchboard.close()


def serve(config: Config) -> int:
    os.umask(0o077)
    system.allow_open_files((2 + SOCKETS_A_BROWSER) * config.max_connections + 256)
    # A full disk must not turn each line of the log into a traceback.
    logging.raiseExceptions = False
    # It warns of each write to a socket that has just died, which is routine here.
    logging.getLogger("asyncio").setLevel(logging.ERROR)
    log.setLevel(logging.INFO)
    warnings, with_a_dashboard = Warnings(), has_a_terminal()
    _log_to(warnings if with_a_dashboard else logging.StreamHandler(), logging.WARNING)
    try:
        asyncio.run(_until_stopped(config, warnings, with_a_dashboard))
    finally:
        for line in warnings.lines:
            print(line, file=sys.stderr)
    return 0


def _log_to(handler: logging.Handler, level: int) -> None:
    handler.setLevel(level)
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
    log.addHandler(handler)


def _unhandled(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    # asyncio's own report prints the arguments of the call that failed.
    if error := context.get("exception"):
        faults.report("the event loop", error)


async def _until_stopped(config: Config, warnings: Warnings, with_a_dashboard: bool) -> None:
    stop, clock = asyncio.Event(), RealClock()
    asyncio.get_running_loop().set_exception_handler(_unhandled)
    system.on_stop(stop.set)
    async with running(config, clock) as server, AsyncExitStack() as at_exit:
        # What start-up made is never looked at again.
        gc.freeze()
        gc.set_threshold(*_THRESHOLDS)
        collect_the_young(clock.busy)
        file, lobby = config.data_dir / LOG_NAME, server.lobby
        _log_to(RotatingFileHandler(file, maxBytes=1 << 20, backupCount=3, encoding="utf-8", delay=True), logging.INFO)
        log.info("Listening on port %d, with %d tables restored", server.port, len(lobby.rooms))
        local = config.local_address(server.port, server.web_port)
        greeting = Greeting(server.address, local, server.fingerprints, file, nearby_only=not config.public_url)
        print(greeting.banner(), flush=True)
        if with_a_dashboard:
            await at_exit.enter_async_context(
                dashboard(greeting, partial(overview, lobby.rooms, lobby.sessions), warnings)
            )
        await stop.wait()
    if error := server.lobby.saver.error:
        cause = database.cause_of(error, config.data_dir)
        raise faults.CannotStart(f"Stopped with the latest play NOT SAVED in {config.data_dir}: {cause}")
    log.info("Stopped")


def collect_the_young(busy: Callable[[], bool]) -> None:
    """Left alone, Python does this in the middle of a move, after so many pictures that it takes 30 ms.

    A busy server is left to Python's thresholds, since it has no gaps between moves to do this in.
    """
    if not busy():
        gc.collect(0)
    asyncio.get_running_loop().call_later(_SECONDS_BETWEEN_COLLECTIONS, collect_the_young, busy)
