"""Hundreds of players on one server: idle, playing and troubled."""

import asyncio
from contextlib import contextmanager
from statistics import median
from time import perf_counter
from typing import NamedTuple

from server.terminal.switchboard import Limits
from tools.benchmarks.figures import ms, p99, report
from tools.benchmarks.load import MB, SEATS, Table, presidents, troubled

SECONDS_A_MOVE = 2.0
# After this many at each table, the deal is over.
FIRST_MOVES = 4


class Spell(NamedTuple):
    waits: list[float]
    # Without second presses, which the server holds back on purpose.
    first_waits: list[float]
    # The server's, in seconds and as a share of one core.
    cpu: float
    share: float
    # The 99th percentile of the generator's own delays, which are counted against the server.
    lag: float

    def __str__(self):
        return (
            f"median {ms(median(self.waits))}, {len(self.waits)} presses, {self.share:.0%} of a core, "
            f"generator late by {ms(self.lag)}"
        )


class Crowd:
    def __init__(self, server, effects=True, phones=0):
        """`phones` is how many at each table are in browsers."""
        self.server, self.tables, self.effects, self.phones = server, [], effects, phones

    async def grow(self, players):
        """Every table is dealt at the same moment. Returns the longest wait for one of their first moves."""
        while len(self.tables) * SEATS < players:
            self.tables.append(await Table.seated(self.server, "normal", effects=self.effects, phones=self.phones))
        waits = []
        while len(waits) < FIRST_MOVES * len(self.tables):
            waits += (await self.play(5)).waits
        return max(waits)

    @contextmanager
    def playing(self):
        tasks = [asyncio.create_task(table.play(SECONDS_A_MOVE)) for table in self.tables]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()

    async def play(self, seconds):
        for table in self.tables:
            table.start_counting()
        before, end, lags = self.server.cpu(), perf_counter() + seconds, []
        with self.playing():
            while (began := perf_counter()) < end:
                await asyncio.sleep(0.02)
                lags.append(perf_counter() - began - 0.02)
        waits = [wait for table in self.tables for wait in table.waits]
        first_waits = [wait for table in self.tables for wait in table.first_waits]
        cpu = self.server.cpu() - before
        return Spell(waits, first_waits, cpu, cpu / seconds, p99(lags))

    async def play_through(self, kinds, seconds):
        """Returns the spell, and the troublemaker's account of what it did."""
        async with troubled(self.server, self.tables[0].code, kinds) as account:
            spell = await self.play(seconds)
        return spell, account[0]


async def idle():
    async with presidents() as server:
        tables = [await Table.seated(server, "normal") for _ in range(25)]
        in_the_lobby = []
        for _ in range(200):
            in_the_lobby.append(await server.screen())
            in_the_lobby[-1].channel.write(b"\r")
        # Somebody stands in for a host who has done nothing for two minutes, and that would be news.
        for screen in (screen for table in tables for screen in table.screens):
            screen.press(b"/hello\r")
        # The last arrival is news to everybody in the lobby, and their screens take turns to show it.
        received_before = 0
        while (received := sum(screen.received for screen in in_the_lobby)) > received_before:
            received_before = received
            await asyncio.sleep(3)
        # One whole period of the keepalives.
        before, period = server.cpu(), Limits().seconds_between_keepalives
        await asyncio.sleep(period)
        report("CPU with 400 idle connections", f"{(server.cpu() - before) / period:.2%}", "of a core")


async def scale(flags):
    """On two servers at once, so that the machine is the same. A busy one drops effects, so neither has them."""
    async with presidents() as one, presidents() as other:
        few, many = Crowd(one, effects=False), Crowd(other, effects=False)
        await many.grow(400)
        await asyncio.gather(few.grow(40), many.play(5))
        spells = await asyncio.gather(few.play(flags.seconds), many.play(flags.seconds))
        small, large = (spell.cpu / len(spell.waits) / SEATS for spell in spells)
        report("40 players: CPU for each viewer and key press", ms(small))
        report("400 players: the same", ms(large), f"{large / small:.2f}× that")
        report("memory for each connection at a table", f"{(other.memory() - one.memory()) / 360 / MB:.2f} MB")


async def tabs():
    """What 200 more phones add, their tables included, once they have all been dealt in and have played."""
    async with presidents() as server:
        crowd = Crowd(server, phones=SEATS)
        await crowd.grow(40)
        before = server.memory()
        await crowd.grow(240)
        report("phones: memory for each tab at a table", f"{(server.memory() - before) / 200 / MB:.2f} MB")


async def four_hundred(flags):
    async with presidents() as server:
        crowd = Crowd(server)
        report("50 tables dealt at one moment: the longest wait", ms(await crowd.grow(400)))
        calm = await crowd.play(flags.seconds)
        usual = p99(calm.waits)
        report("400 players: 99th percentile", ms(usual), calm)
        for kinds in flags.trouble:
            spell, account = await crowd.play_through(kinds.split(","), flags.seconds)
            worst = p99(spell.waits)
            report(f"the same, with {kinds}", ms(worst), f"{worst / usual:.1f}× calm; {spell}; {account}")
