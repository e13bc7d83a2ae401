"""The real app under Textual's `run_test`, on a terminal in memory. There is no server, socket or file.

Keys go in through the terminal, because the app reads its own input and `Pilot.press` would go round its guards.
"""

import asyncio
from contextlib import asynccontextmanager

from server.cli.config import Config
from server.cli.entrance import Entrance
from server.lobby.players.admission import Password
from server.terminal.input_buffer import InputBuffer
from server.terminal.protocol import Visitor
from server.terminal.switchboard import Limits, Switchboard
from tests.support.guest import Guest
from tests.support.host import Host


class InMemory:
    """To the app it is a `Terminal`, and to a `Guest` it is the connection, the process and both of its pipes."""

    # This has the app run with a `Pilot`, which is then kept here.
    pilot = None
    unsent = 0

    def __init__(self, visitor, command, size, term, environment):
        self.visitor, self.command, self.size, self.term = visitor, command, size, term
        self.environment = environment
        self.input = InputBuffer(pause=lambda: None, resume=lambda: None)
        self.closed, self.on_resize, self.exit_status = False, None, None
        self.stdin, self.stdout = _Keys(self.input), asyncio.StreamReader()

    def write(self, text):
        if not self.closed:
            self.stdout.feed_data(text.encode(errors="replace"))

    prompt = write

    def probe(self):
        pass

    def exit(self, status):
        if not self.closed:
            self.closed, self.exit_status = True, status
            self.stdout.feed_eof()

    def abort(self):
        self.exit(None)
        self.input.end(discard=True)

    def change_terminal_size(self, width, height):
        self.size = width, height
        if self.on_resize:
            self.on_resize()

    async def wait_closed(self):
        pass


class _Keys:
    def __init__(self, buffer):
        self.write, self.write_eof = buffer.feed, buffer.end


class PilotHost(Host):
    def __init__(self, config, workers):
        super().__init__(family=config.family, admins=config.admin_fingerprints, workers=workers)
        password = Password(config.password, "", self.lobby.saver, self.lobby.allowance)
        entrance = Entrance(self.lobby, password, config.address(2222, 2223), bool(config.public_url))
        self.switchboard = Switchboard(entrance.serve, Limits(), self.lobby.pacer)
        self.terminals = []

    async def guest(self, user, command=None, *, size=(80, 24), term="xterm-256color", key=None, env=()):
        visitor = Visitor(user, "127.0.0.1", key and key.get_fingerprint())
        self.terminals.append(terminal := InMemory(visitor, command or "", size, term, dict(env)))
        self.switchboard.open(terminal)
        return Guest(terminal, terminal, size)


@asynccontextmanager
async def piloted(workers=None, **settings):
    host = PilotHost(Config(host="127.0.0.1", **settings), workers)
    try:
        yield host
    finally:
        for terminal in host.terminals:
            terminal.abort()
        host.lobby.close()
        await host.switchboard.close()
