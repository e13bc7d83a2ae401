"""Keeps the host's terminal up to date: the ways in, each table, and who is connected."""

import asyncio
import logging
import sys
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import NamedTuple

from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.table import Column, Table
from rich.text import Text

from server.cli import system
from server.cli.banner import Greeting
from server.faults import printable
from server.lobby.rooms.overview import Overview
from server.terminal.pixels import half_blocks, qr_code

_SECONDS_BETWEEN_LOOKS = 1
_WARNINGS_SHOWN = 2
_LABEL_WIDTH = 13
# Beside the code, a narrower column would break the addresses.
_ROOM_FOR_WORDS = 40
# Under the code there must be room for the fingerprint and a table.
_ROWS_UNDER_THE_CODE = 5


class _Frame(NamedTuple):
    overview: Overview
    warnings: tuple[str, ...]
    size: tuple[int, int]


class Warnings(logging.Handler):
    """Holds what would otherwise be printed over the dashboard. The log has it all."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: deque[str] = deque(maxlen=_WARNINGS_SHOWN)

    def emit(self, record: logging.LogRecord) -> None:
        self.lines.append(printable(self.format(record).partition("\n")[0]))


def has_a_terminal() -> bool:
    """A server in the background shares its terminal with a shell, and must leave it alone."""
    return sys.stdout.isatty() and not Console().is_dumb_terminal and system.is_in_the_foreground()


@asynccontextmanager
async def dashboard(greeting: Greeting, overview: Callable[[], Overview], warnings: Warnings) -> AsyncIterator[None]:
    """A terminal stops reading while its user selects text or has pressed Ctrl+S, so only a thread writes to it."""
    console = Console(highlight=False)
    live = Live(console=console, screen=True, auto_refresh=False, redirect_stdout=False, redirect_stderr=False)

    def draw(frame: _Frame) -> None:
        live.start()
        live.update(_picture(greeting, frame, console), refresh=True)

    async def follow() -> None:
        shown = None
        while True:
            frame = _Frame(overview(), tuple(warnings.lines), console.size)
            if (frame != shown or not live.is_started) and system.is_in_the_foreground():
                shown = frame
                await asyncio.to_thread(draw, frame)
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)

    system.before_suspending(live.stop)
    following = asyncio.create_task(follow())
    try:
        yield
    finally:
        following.cancel()
        # Nothing waits for this until every table is saved.
        asyncio.get_running_loop().run_in_executor(None, _stop, live)


def _stop(live: Live) -> None:
    # The terminal may have been closed, which is one way of stopping the server.
    with suppress(OSError):
        live.stop()


def _picture(greeting: Greeting, frame: _Frame, console: Console) -> RenderableType:
    width, height = frame.size
    code = half_blocks(qr_code(greeting.address.link()))
    fits = width >= len(code[0]) + _ROOM_FOR_WORDS and height >= len(code) + _ROWS_UNDER_THE_CODE
    if not (fits and greeting.address.web) or console.options.ascii_only:
        code = ()
    top = Group(
        _ways_in(greeting, code),
        Text.assemble(("SSH fingerprint: ", "dim"), greeting.fingerprints[0]),
        *(Text(line, "bold red", no_wrap=True, overflow="ellipsis") for line in frame.warnings),
    )
    return Group(top, _people(frame.overview, height - len(console.render_lines(top)) - 1))


def _ways_in(greeting: Greeting, code: tuple[str, ...]) -> RenderableType:
    words = [Text.assemble(("Presidents is open.", "bold green"), " Ctrl+C stops it.")]
    for label, ways in greeting.ways_in(with_a_code=bool(code)):
        if code:
            words += [Text(f"{label}:", "dim"), *(Text(f"  {way}", "bold") for way in ways)]
        else:
            words.append(Text.assemble((f"{label}: ", "dim"), (" or ".join(ways), "bold")))
    if not code:
        return Group(*words)
    words.append(Text(f"The log is {printable(str(greeting.log_file))}", "dim", overflow="fold"))
    grid = Table.grid(Column(no_wrap=True), Column(overflow="fold"), padding=(0, 2))
    grid.add_row(Text("\n").join(Text(row, "color(16) on color(231)") for row in code), Group(*words))
    return grid


def _people(overview: Overview, room: int) -> RenderableType:
    rows = list(overview.rows)
    if len(rows) >= room:
        kept = max(0, room - 2)
        rows[kept:] = [("", f"and {len(rows) - kept} more. A taller window shows them")]
    # Names wrap only while every table can have a second line.
    names = Column(ratio=1, no_wrap=2 * len(rows) >= room, overflow="ellipsis")
    grid = Table.grid(Column(width=_LABEL_WIDTH, style="bold"), names, expand=True)
    for label, words in rows:
        grid.add_row(Text(label), Text(words))
    return Group(Text(overview.heading, "bold green"), grid)
