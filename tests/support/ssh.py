"""A real server on a loopback port, and guests who read their screens as a terminal would."""

import asyncio
import re
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import lru_cache
from math import inf
from pathlib import Path
from weakref import WeakSet

import asyncssh
import pyte

import tui.app
import tui.session
from server.cli.config import Config
from server.cli.serve import running
from server.table.commands import Start
from server.terminal.switchboard import Limits
from tests.support.lobby import FakeClock, Party, RiggedShuffle
from tui.app import PresidentsApp
from tui.runtime.internals import is_at_rest
from tui.table.moves import SECONDS_TO_NOTICE
from tui.table.screen import TableScreen

ENTER, ESCAPE, CTRL_C = "\r", "\x1b", "\x03"
# Esc, spelled so that the next key can follow it at once. It opens the menu at a table.
MENU = "\x1b[27u"
UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
PATIENCE = 30
_TITLE = re.compile(rb"\x1b\[2[23];0t")
# Each of these is one column wide.
_PLAIN_TEXT = re.compile("[ -~\u2500-\u259f]+")

_apps = WeakSet()


class _KnownApp(PresidentsApp):
    """The real app, where a test can find it."""

    CSS_PATH = [Path(tui.app.__file__).parent / name for name in PresidentsApp.CSS_PATH]  # noqa: RUF012

    def on_mount(self):
        _apps.add(self)


tui.session.PresidentsApp = _KnownApp


async def until(condition, describe=lambda: ""):
    """Poll for something that gives no signal of its own."""
    try:
        async with asyncio.timeout(PATIENCE):
            while not (result := condition()):  # noqa: ASYNC110
                await asyncio.sleep(0.002)
    except TimeoutError:
        raise AssertionError(f"Gave up waiting. {describe()}") from None
    return result


async def drawn(app):
    """Wait until Textual has no message, layout or repaint left for this app."""

    def is_busy():
        screens = [screen for screen in app.screen_stack[1:] if screen.is_current]
        nodes = [node for screen in screens for node in screen.walk_children(with_self=True)]
        # A scrollbar has its own messages, and is not among its widget's children.
        nodes += [bar for node in nodes for bar in node._get_virtual_dom()]
        return (
            app._resize_timer
            or not all(map(is_at_rest, [app, *nodes]))
            or any(screen._update_timer._active.is_set() for screen in screens)
        )

    with app._context():
        await until(lambda: not app.is_running or not is_busy())


def _colours(cell):
    ink = "" if cell.data in " " else f"{'bold ' * cell.bold}{cell.fg} "
    return f"{ink}on {cell.bg}{', reversed' * cell.reverse}"


class _Screen(pyte.Screen):
    def draw(self, data):
        """pyte measures and builds each character afresh, which is a sixth of the time that a screen's test takes."""
        cursor = self.cursor
        if not _PLAIN_TEXT.fullmatch(data) or cursor.x + len(data) > self.columns:
            super().draw(data)
            return
        self.buffer[cursor.y].update(enumerate(_characters(data, cursor.attrs), cursor.x))
        self.dirty.add(cursor.y)
        cursor.x += len(data)


@lru_cache(maxsize=4096)
def _characters(text, pen):
    return [pen._replace(data=each) for each in text]


class Guest:
    def __init__(self, connection, process, size):
        self.connection, self.process = connection, process
        self._screen = _Screen(*size)
        self.raw = b""
        self._stream = pyte.ByteStream(self._screen)
        self._fed = 0
        self._lines = {}
        self.reader = asyncio.create_task(self._read())

    async def _read(self):
        with suppress(asyncssh.Error, OSError):
            while data := await self.process.stdout.read(1 << 16):
                self.raw += data

    @property
    def screen(self):
        """Reading the output is slow, so it waits until somebody looks."""
        self._stream.feed(_TITLE.sub(b"", self.raw[self._fed :]))
        self._fed = len(self.raw)
        return self._screen

    async def receives_all_from(self, apps):
        marks = self.raw.count(0)
        for app in apps:
            # A mark that terminals ignore, behind everything else on the channel.
            app.write("\0")
        await until(lambda: self.raw.count(0) > marks)

    @property
    def lines(self):
        """Tests poll this, so only the rows that have changed are read again."""
        screen = self.screen
        for y in screen.dirty:
            row = screen.buffer[y]
            self._lines[y] = "".join([row[x].data for x in range(screen.columns)])
        screen.dirty.clear()
        return [self._lines[y] for y in range(screen.lines)]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def cells(self):
        """Each row's characters, with the colours that can be seen: a space shows only its background."""
        screen = self.screen
        rows = ([screen.buffer[y][x] for x in range(screen.columns)] for y in range(screen.lines))
        return [[(cell.data, _colours(cell)) for cell in row] for row in rows]

    def type(self, keys):
        self.process.stdin.write(keys if isinstance(keys, bytes) else keys.encode())

    async def sees(self, *texts):
        """Wait for any of these, and return the one that came."""
        return await until(
            lambda: next((text for shown in [self.text] for text in texts if text in shown), None),
            lambda: f"Wanted {texts} on:\n{self.text}",
        )

    async def stops_seeing(self, text):
        await until(lambda: text not in self.text, lambda: self.text)

    async def press(self, keys, *then):
        self.type(keys)
        return await self.sees(*then)

    def click(self, x, y):
        self.type(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m")

    async def tap(self, text, from_row=0):
        await self.sees(text)
        y, line = next((y, line) for y, line in enumerate(self.lines) if y >= from_row and text in line)
        self.click(line.index(text), y)

    def resize(self, width, height):
        self.screen.resize(height, width)
        self.process.change_terminal_size(width, height)

    async def ends(self):
        await asyncio.wait_for(self.reader, PATIENCE)
        await self.process.wait_closed()
        return self.process.exit_status


class Host(Party):
    """`Party`'s in-process people can share a table with guests who come over SSH."""

    # On the way to a situation. With more than one, moments pile up, which only a snapshot minds.
    steps_a_drawing = 40

    def __init__(self, server, clock, rng):
        self.server, self.lobby, self.clock, self.rng = server, server.lobby, clock, rng
        self.port, self.web_port = server.port, server.web_port
        self.connections = []
        self.at_exit = AsyncExitStack()

    async def connect(self, user, key=None, **options):
        options = {"client_keys": [key] if key else None, "password": "", **options}
        connection = await asyncssh.connect(
            "127.0.0.1", self.port, username=user, known_hosts=None, agent_path=None, config=None, **options
        )
        self.connections.append(connection)
        return connection

    async def guest(self, user, command=None, *, size=(80, 24), term="xterm-256color", key=None, env=()):
        connection = await self.connect(user, key)
        process = await connection.create_process(command, term_type=term, term_size=size, encoding=None, env=env)
        return Guest(connection, process, size)

    async def in_lobby(self, user, **options):
        guest = await self.guest(user, **options)
        await guest.sees("That's me")
        await guest.press(ENTER, "Join the party")
        return guest

    async def seated(self, *hands, size=(80, 24), guest_options=None, **create):
        """Zoe, over SSH, in the second seat of a dealt game. Ann, Cleo and Dev are in-process."""
        (ann,) = self.table(1, **create)
        zoe = await self.guest("Zoe", f"join {ann.view().table}", size=size, **(guest_options or {}))
        await zoe.sees("Waiting for Ann")
        others = [ann, self.join("Cleo", ann), self.join("Dev", ann)]
        if hands:
            self.rng.stack(*hands)
        ann.send(Start())
        await zoe.sees("round 1")
        return zoe, others

    def apps(self):
        return [app for app in _apps if app.is_running and self.owns(app)]

    def owns(self, app):
        return app.client.now == self.clock.now

    async def settled(self, *guests):
        """Every app has drawn what it was told of, and these guests have received it."""
        for app in self.apps() if guests else ():
            app.client.wake()
        while any(app.client.has_news or app._busy.locked() for app in self.apps()):  # noqa: ASYNC110
            await asyncio.sleep(0)
        await asyncio.sleep(0)
        for client in self.clients():
            if not self.session(client).address:
                # Nobody else reads an in-process person's events.
                client.take_events()
        for guest in guests:
            for app in self.apps():
                await drawn(app)
            await guest.receives_all_from(self.apps())

    async def repainted(self, guest, app):
        """What the guest sees once their terminal has been wiped, and Textual has drawn the whole screen."""
        guest.screen.erase_in_display(2)
        app.screen.refresh()
        await self.settled(guest)
        return guest.cells

    def app(self, name):
        return next(app for app in self.apps() if name in (app.client.user, app.client.player.name))

    def let_them_notice(self):
        """As if they had looked at the screen for a while, but without giving the table that long."""
        self.clock.advance(SECONDS_TO_NOTICE + 0.01)
        for app in self.apps():
            if isinstance(app.place, TableScreen):
                app.place.guard.expect_a_stray(-inf)


@asynccontextmanager
async def hosted(folder, clock=None, limits=None, **settings):
    clock, rng = clock or FakeClock(), RiggedShuffle()
    config = Config(host="127.0.0.1", data_dir=folder / "data", host_keys=folder / "keys", **{"port": 0, **settings})
    # Tests press keys and turn the clock faster than any person, so nothing is paced unless a test asks for it.
    limits = limits or Limits(config.max_connections, config.max_per_address, seconds_between_turns=0)
    async with running(config, clock, rng, limits) as server:
        host = Host(server, clock, rng)
        try:
            yield host
        finally:
            for connection in host.connections:
                connection.abort()
            await host.at_exit.aclose()
