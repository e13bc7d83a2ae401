"""Somebody who presses keys, and reads their screen as a terminal would."""

import asyncio
import codecs
from contextlib import suppress
from functools import lru_cache

import asyncssh

from tests.support.emulator import Emulator

ENTER, ESCAPE, CTRL_C = "\r", "\x1b", "\x03"
# Esc, spelled so that the next key can follow it at once. It opens the menu at a table.
MENU = "\x1b[27u"
UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
PATIENCE = 30


async def until(condition, describe=lambda: "", at_once=0):
    """Poll for something that gives no signal of its own. The first looks, `at_once`, are a turn of the loop apart."""
    for _ in range(at_once):
        if result := condition():
            return result
        await asyncio.sleep(0)
    try:
        async with asyncio.timeout(PATIENCE):
            while not (result := condition()):  # noqa: ASYNC110
                await asyncio.sleep(0.002)
    except TimeoutError:
        raise AssertionError(f"Gave up waiting. {describe()}") from None
    return result


@lru_cache(maxsize=8192)
def _as_seen(cell):
    ink = "" if cell.data in " " else f"{'bold ' * cell.bold}{cell.fg} "
    return cell.data, f"{ink}on {cell.bg}{', reversed' * cell.reverse}"


class Guest:
    """`process` is what asyncssh gives a client, or whatever stands in for that."""

    def __init__(self, connection, process, size):
        self.connection, self.process = connection, process
        self._screen = Emulator(*size)
        self.raw = b""
        self._decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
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
        self._screen.feed(self._decoder.decode(self.raw[self._fed :]))
        self._fed = len(self.raw)
        return self._screen

    async def receives_all_from(self, apps):
        marks = self.raw.count(0)
        for app in apps:
            # A mark that terminals ignore, behind everything else on the channel.
            app.write("\0")
        await until(lambda: self.raw.count(0) > marks, at_once=5)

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
        return [[*map(_as_seen, row)] for row in rows]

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

    def hang_up(self):
        self.connection.abort()

    async def ends(self):
        await asyncio.wait_for(self.reader, PATIENCE)
        await self.process.wait_closed()
        return self.process.exit_status
