"""The terminal of the server's host, on a real pseudo-terminal."""

import asyncio
import fcntl
import os
import re
import signal
import termios
from contextlib import asynccontextmanager, suppress

import psutil
import pyte
import zxingcpp

from tests.support.guest import until
from tests.support.process import COMMAND, PATIENCE, Served
from tests.support.text import Program
from tools.screenshot import draw


class Window:
    def __init__(self, master):
        self.master, self.raw = master, b""
        self.screen = pyte.Screen(80, 24)
        self._stream = pyte.ByteStream(self.screen)

    def read(self):
        with suppress(OSError):
            self.raw += (data := os.read(self.master, 1 << 16))
            self._stream.feed(data)

    async def shows(self, pattern):
        return await until(lambda: re.search(pattern, "\n".join(self.screen.display)), lambda: self.screen.display)


@asynccontextmanager
async def in_a_window(folder, term="xterm-256color"):
    master, slave = os.openpty()
    termios.tcsetwinsize(slave, (24, 80))
    flags = ["--host", "127.0.0.1", "--port", "0", "--data-dir", folder, "--host-keys", folder]
    process = await asyncio.create_subprocess_exec(
        COMMAND,
        *flags,
        stdin=slave,
        stdout=slave,
        stderr=slave,
        env={"TERM": term, "LANG": "C.UTF-8"},
        start_new_session=True,
        preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
    )
    window, server, loop = Window(master), Served(process), asyncio.get_running_loop()
    loop.add_reader(master, window.read)
    try:
        server.port = int((await window.shows(r" -p (\d+)\s"))[1])
        yield window, server
    finally:
        for connection in server.connections:
            connection.abort()
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()
        loop.remove_reader(master)
        os.close(master)
        os.close(slave)


async def player(server, name, **first):
    program = await Program.connect(server, name, "api")
    program.send(**first, id=1)
    await program.next("ok")
    return program


async def test_it_keeps_the_ways_in_on_view_with_who_is_where_and_gives_the_terminal_back(tmp_path):
    async with in_a_window(tmp_path) as (window, server):
        await window.shows("0 connected, 0 tables")
        await player(server, "[red]Ann", do="join_party")
        bob = await player(server, "Bob", do="join_party")
        await player(server, "Cleo", do="solo")
        await player(server, "Dev", do="scores")
        bob.process.close()
        await window.shows(r"[A-Z]{4} +classic, waiting: \[red\]Ann, Bob \(away\)")
        await window.shows(r"Unlisted +classic, round 1: Cleo, 3 bots")
        await window.shows(r"3 connected, 2 tables\s+In the lobby +Dev")
        link = (await window.shows(r"The big display.*\n.*(http://\S+)/tv"))[1]
        await window.shows(r"To play on this machine")
        assert [found.text for found in zxingcpp.read_barcodes(draw(window.screen))] == [link]

        for number in range(8):
            await player(server, f"Solo{number}", do="create")
        await window.shows(r"and \d more")
        await window.shows("Presidents is open")

        # Ctrl+S stops the terminal, and the server goes on.
        os.write(window.master, b"\x13")
        await player(server, "Eve", do="create")
        seen = len(window.raw)
        async with asyncio.timeout(PATIENCE):
            solo = await player(server, "Finn", do="solo")
            solo.send(do="step_away")
            for _ in range(3):
                await solo.next("event", event="played")
        assert len(window.raw) == seen
        os.write(window.master, b"\x11")
        await window.shows("13 connected")

        # Ctrl+Z gives the screen back, and fg takes it again.
        os.write(window.master, b"\x1a")
        await until(lambda: psutil.Process(server.process.pid).status() == psutil.STATUS_STOPPED)
        await until(lambda: b"\x1b[?1049l" in window.raw)
        server.process.send_signal(signal.SIGCONT)
        await until(lambda: window.raw.count(b"\x1b[?1049h") == 2)

        os.write(window.master, b"\x03")
        assert await asyncio.wait_for(server.process.wait(), PATIENCE) == 0
        await until(lambda: window.raw.count(b"\x1b[?1049l") == window.raw.count(b"\x1b[?25h") == 2)


async def test_a_dumb_terminal_gets_plain_lines(tmp_path):
    async with in_a_window(tmp_path, "dumb") as (window, server):
        await window.shows("stops the server")
        server.process.send_signal(signal.SIGTERM)
        assert await asyncio.wait_for(server.process.wait(), PATIENCE) == 0
        assert b"\x1b" not in window.raw
