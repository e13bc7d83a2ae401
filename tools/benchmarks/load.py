"""The load generator: server processes, and players who press keys at real 80×24 screens or tap phones."""

import asyncio
import json
import re
import secrets
import sys
from asyncio.subprocess import PIPE
from contextlib import asynccontextmanager, nullcontext
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter

import asyncssh
import psutil

from tools.benchmarks.pages import Phone
from tui.runtime.reader import SECONDS_TO_FIRST_REPEAT

SEATS = 8
MB = 1 << 20
# Longer than the time for which a screen ignores Enter, and than any effect.
SETTLE = 0.34
PATIENCE = 5.0
# The seats are on rows 2 to 7. Every move repaints one, and a countdown never does.
_SEAT_ROW = re.compile(rb"\x1b\[[2-7];\d+H")
_TITLE = re.compile(rb"\x1b\]2;(YOUR TURN)?")


class Server:
    def __init__(self, pid, port, web_port):
        self.process, self.port, self.web_port = psutil.Process(pid), port, web_port
        self.connections, self.phones = [], []

    def cpu(self):
        return sum(self.process.cpu_times()[:2])

    def memory(self):
        return self.process.memory_info().rss

    async def connect(self, key=None):
        who = {"username": "player", "client_keys": [key]} if key else {"username": "guest", "client_keys": None}
        connection = await asyncssh.connect(
            "127.0.0.1", self.port, known_hosts=None, agent_path=None, config=None, **who
        )
        self.connections.append(connection)
        return connection

    async def screen(self, command=None, size=(80, 24), wait=True, effects=True, kind=None):
        if effects:
            connection = await self.connect()
        else:
            # A setting belongs to a key.
            connection = await self.connect(asyncssh.generate_private_key("ssh-ed25519"))
            await connection.run("api", input='{"do": "prefer", "setting": "effects", "value": false}\n', check=True)
        options = {"term_type": "xterm-256color", "term_size": size, "encoding": None}
        _, screen = await connection.create_session(kind or Screen, command, **options)
        if wait:
            await screen.drawn.wait()
        return screen

    async def phone(self, code):
        self.phones.append(phone := Phone(self, f"/join/{code}"))
        name = f"Phone{len(self.phones)}"
        await phone.drawn.wait()
        phone.send("name", name)
        await phone.seated.wait()
        return phone

    async def program(self, key=None):
        return Program(await (await self.connect(key)).create_process("api"))


@asynccontextmanager
async def python(*arguments):
    process = await asyncio.create_subprocess_exec(sys.executable, "-W", "ignore", *arguments, stdin=PIPE, stdout=PIPE)
    try:
        yield process
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()


@asynccontextmanager
async def started(*arguments):
    async with python(*arguments) as process:
        banner = b""
        while not (found := re.search(rb"-p (\d+)", banner)):
            banner += (line := await process.stdout.readline())
            assert line, "The server did not start"
        web = re.search(rb"http://\S+:(\d+)", banner)
        server = Server(process.pid, int(found[1]), int(web[1]) if web else None)
        try:
            yield server
        finally:
            for connection in server.connections:
                connection.abort()
            for phone in server.phones:
                await phone.close()


@asynccontextmanager
async def presidents(folder=None):
    with nullcontext(folder) if folder else TemporaryDirectory() as folder:
        flags = ["--host", "127.0.0.1", "--port", "0", "--data-dir", folder, "--host-keys", folder]
        flags += ["--max-connections", "5000", "--max-per-address", "5000"]
        async with started("-c", "from server.cli.main import main; main()", *flags) as server:
            yield server


@asynccontextmanager
async def troubled(server, code, kinds):
    """Gives a list that afterwards holds the troublemaker's account of what it did."""
    ports = map(str, (server.port, server.web_port))
    async with python("-m", "tools.benchmarks.trouble", *ports, code, *kinds) as troublemaker:
        await troublemaker.stdout.readline()
        yield (account := [])
        said, _ = await troublemaker.communicate(b"\n")
    assert said, "The troublemaker failed"
    account.append(said.decode().strip())


class Screen(asyncssh.SSHClientSession):
    """Doesn't emulate a terminal, which would cost more than the server's work. The title says whose turn it is."""

    def __init__(self):
        self.received = self.packets = 0
        self.called = False
        self.changed_at = self.pressed_at = 0.0
        self.drawn = asyncio.Event()
        self.update = None

    def connection_made(self, channel):
        self.channel = channel

    def press(self, key=b"\r"):
        self.pressed_at = perf_counter()
        self.channel.write(key)

    def shows_a_move(self, data):
        return _SEAT_ROW.search(data)

    def data_received(self, data, datatype):
        self.received += len(data)
        self.packets += 1
        if self.received > 2000:
            self.drawn.set()
        if titles := _TITLE.findall(data):
            self.called = bool(titles[-1])
        if self.shows_a_move(data):
            self.changed_at = perf_counter()
            if self.update and not self.update.done():
                self.update.set_result(self.changed_at)


async def key_to_all_screens(presser, screens):
    """Seconds from a key press until the last screen has the move, or None if it made no move."""
    for screen in screens:
        screen.update = asyncio.get_running_loop().create_future()
    presser.press()
    done, late = await asyncio.wait([screen.update for screen in screens], timeout=PATIENCE)
    return None if late else max(update.result() for update in done) - presser.pressed_at


class Program:
    def __init__(self, process):
        self.process, self.connection = process, process.channel.get_connection()

    def send(self, **command):
        self.process.stdin.write(json.dumps(command) + "\n")

    async def view(self):
        while (message := json.loads(await self.process.stdout.readline()))["type"] != "view":
            pass
        self.latest = message
        return message

    async def open_table(self, bots=(), **settings):
        self.send(do="rename", name=f"Bot{secrets.token_hex(3)}")
        self.send(do="create", **settings)
        for level in bots:
            self.send(do="add_bot", level=level)
        return (await self.view())["table"]

    async def play(self, until=lambda view: False):
        while not until(view := await self.view()):
            if view["legal"]:
                self.send(do="play", cards=view["legal"][0], version=view["version"])
            elif view["can_pass"]:
                self.send(do="pass", version=view["version"])
            elif any(action["do"] == "ready" for action in view["actions"]):
                self.send(do="ready")


class Table:
    def __init__(self, code, screens):
        self.code, self.screens = code, screens
        self.watchers = []
        self.start_counting()

    def start_counting(self):
        self.waits = []
        # The waits of presses that came too long after the player's last to be taken for a key that is held down.
        self.first_waits = []

    @classmethod
    async def seated(cls, server, pace, opener=None, code=None, effects=True, phones=0):
        """Eight screens at a waiting classic table. A program opens it, and leaves."""
        if opener is None:
            opener = await server.program()
            code = await opener.open_table(seats=SEATS + 1, pace=pace)
        screens = await asyncio.gather(*(server.screen(f"join {code}", effects=effects) for _ in range(SEATS - phones)))
        screens = [*screens, *[await server.phone(code) for _ in range(phones)]]
        opener.send(do="leave")
        opener.process.stdin.write_eof()
        await opener.process.wait()
        opener.connection.close()
        return cls(code, screens)

    async def play(self, every, moves=float("inf")):
        """Press Enter for whoever is called, `every` seconds apart. If nobody is, move the table on."""
        # Each table keeps to a beat of its own. Otherwise one delay would leave them all moving together.
        pressed, beat = 0.0, perf_counter() + Random(self.code).random() * every
        while len(self.waits) < moves:
            changed = max(screen.changed_at for screen in self.screens)
            called = next((screen for screen in self.screens if screen.called), None)
            # An automatic pass comes 0.7 s after the last move.
            ready = max(beat, changed + SETTLE) if called else max(pressed, changed) + 1
            if (now := perf_counter()) < ready:
                await asyncio.sleep(min(ready - now, 0.25))
                continue
            pressed = now
            if called:
                beat += every * (1 + (now - beat) // every)
                await self._time_a_move(called)
            else:
                for screen in self.screens:
                    screen.press()

    async def _time_a_move(self, player):
        first = perf_counter() - player.pressed_at > SECONDS_TO_FIRST_REPEAT
        # A press that is lost counts as the time for which it was waited for.
        wait = await key_to_all_screens(player, [*self.screens, *self.watchers]) or PATIENCE
        self.waits.append(wait)
        if first:
            self.first_waits.append(wait)
