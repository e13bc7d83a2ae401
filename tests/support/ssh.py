"""A real server on a loopback port, and guests who come to it over SSH."""

from contextlib import AsyncExitStack, asynccontextmanager

import asyncssh

from server.cli.config import Config
from server.cli.serve import running
from server.terminal.switchboard import Limits
from tests.support.guest import Guest
from tests.support.host import Host
from tests.support.lobby import FakeClock, RiggedShuffle

# asyncssh takes several times as long over its default. The tests of real clients use theirs.
_CIPHER = "aes128-gcm@openssh.com"


class SshHost(Host):
    def __init__(self, server, clock, rng):
        self.server, self.lobby, self.clock, self.rng = server, server.lobby, clock, rng
        self.port, self.web_port = server.port, server.web_port
        self.connections = []
        self.at_exit = AsyncExitStack()

    async def connect(self, user, key=None, **options):
        options = {"client_keys": [key] if key else None, "password": "", "encryption_algs": [_CIPHER], **options}
        connection = await asyncssh.connect(
            "127.0.0.1", self.port, username=user, known_hosts=None, agent_path=None, config=None, **options
        )
        self.connections.append(connection)
        return connection

    async def guest(self, user, command=None, *, size=(80, 24), term="xterm-256color", key=None, env=()):
        connection = await self.connect(user, key)
        process = await connection.create_process(command, term_type=term, term_size=size, encoding=None, env=env)
        return Guest(connection, process, size)


@asynccontextmanager
async def hosted(folder, clock=None, limits=None, **settings):
    clock, rng = clock or FakeClock(), RiggedShuffle()
    config = Config(host="127.0.0.1", data_dir=folder / "data", host_keys=folder / "keys", **{"port": 0, **settings})
    # Tests press keys and turn the clock faster than any person, so nothing is paced unless a test asks for it.
    limits = limits or Limits(config.max_connections, config.max_per_address, seconds_between_turns=0)
    async with running(config, clock, rng, limits) as server:
        host = SshHost(server, clock, rng)
        try:
            yield host
        finally:
            for connection in host.connections:
                connection.abort()
            await host.at_exit.aclose()
