"""A second transport needs only the Terminal protocol and the switchboard. This one is a string in memory."""

from server.lobby.lobby import SHUTTING_DOWN
from server.terminal.input_buffer import InputBuffer
from server.terminal.protocol import Visitor
from server.terminal.switchboard import Limits
from tests.support.guest import until
from tests.support.ssh import hosted


class InMemory:
    """Both a connection and its one terminal."""

    address = "127.0.0.1"

    def __init__(self, command="", term="xterm-256color"):
        self.visitor, self.command, self.term = Visitor("Mem", self.address, None), command, term
        self.environment, self.size, self.on_resize = {}, (80, 24), None
        self.input = InputBuffer(pause=lambda: None, resume=lambda: None)
        self.closed, self.unsent, self.output, self.status = False, 0, "", None

    def write(self, text):
        self.output += text

    prompt = write

    def exit(self, status):
        self.status = status

    def probe(self):
        pass

    def abort(self):
        self.closed = True

    async def close(self):
        self.closed = True

    async def sees(self, text):
        await until(lambda: text in self.output, lambda: self.output)


async def test_it_gets_the_password_prompt_and_a_screen_beside_an_ssh_player(tmp_path):
    async with hosted(tmp_path, password="cuttlefish") as host:
        (ann,) = host.table(1)
        terminal = InMemory(f"join {ann.view().table}")
        host.server.switchboard.open(terminal)
        await terminal.sees("Password:")
        terminal.input.feed(b"cuttlefish\r/hello\r")
        await terminal.sees("Waiting for Ann")
        zoe = await host.guest("Zoe", f"join {ann.view().table}")
        await zoe.press("cuttlefish\r", "Mem")
        terminal.input.feed(b"/hi Zoe\r")
        await zoe.sees("Mem: hi Zoe")


async def test_it_shares_the_limit_on_connections_with_ssh(tmp_path):
    async with hosted(tmp_path, limits=Limits(connections=1)) as host:
        await host.connect("Zoe")
        assert "full" in host.server.switchboard.admit(InMemory())


async def test_it_is_told_of_a_shutdown_and_closed(tmp_path):
    terminal = InMemory("plain solo", term=None)
    async with hosted(tmp_path) as host:
        assert host.server.switchboard.admit(terminal) is None
        host.server.switchboard.open(terminal)
        await terminal.sees("round 1")
    assert SHUTTING_DOWN in terminal.output
    assert "rejoin " in terminal.output
    assert (terminal.status, terminal.closed) == (0, True)
