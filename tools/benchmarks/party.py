"""A party: 40 players at five tables and one big display, and what a guest who arrives then waits for."""

import asyncio
from statistics import median
from time import perf_counter

from tests.support.guest import MENU
from tools.benchmarks.crowd import Crowd
from tools.benchmarks.figures import ms, p99, report
from tools.benchmarks.load import SEATS, Screen, presidents

PLAYERS, DISPLAY_SIZE, ARRIVALS = 40, (200, 55), 20
# A countdown's second is far fewer bytes than this, and a move is more.
_BYTES_OF_A_MOVE = 150


class Display(Screen):
    def shows_a_move(self, data):
        return len(data) > _BYTES_OF_A_MOVE


class Reader(Screen):
    """A screen that can be asked when some text arrived."""

    def __init__(self):
        super().__init__()
        self._stream = asyncio.StreamReader(limit=1 << 20)

    def data_received(self, data, datatype):
        self._stream.feed_data(data)

    async def sees(self, text):
        await asyncio.wait_for(self._stream.readuntil(text.encode()), 10)
        return perf_counter()

    async def time_for(self, key, text):
        await asyncio.sleep(0.3)
        pressed = perf_counter()
        self.channel.write(key.encode())
        return await self.sees(text) - pressed


async def arrive(server, code):
    """Seconds until the first screen, until the lobby's menu opens, and until a table's does."""
    began = perf_counter()
    guest = await server.screen(wait=False, kind=Reader)
    first_screen = await guest.sees("That's me") - began
    await guest.time_for("\r", "Join the party")
    lobby_menu = await guest.time_for("m", "Change your name")
    await guest.time_for(f"w0{code}\r", "watching")
    table_menu = await guest.time_for(MENU, "Leave the table")
    guest.channel.get_connection().close()
    return first_screen, lobby_menu, table_menu


async def _play(server, name, flags, phones=0):
    crowd = Crowd(server, phones=phones)
    await crowd.grow(PLAYERS)
    table = crowd.tables[0]
    table.watchers.append(await server.screen(f"watch {table.code}", DISPLAY_SIZE, kind=Display))
    # This is long enough for a round to end, and the next to be dealt.
    spell = await crowd.play(4 * flags.seconds)
    report(f"{name}: to all screens, 99th percentile", ms(p99(spell.waits)), spell)
    left_out = len(spell.waits) - len(spell.first_waits)
    report(f"{name}: the same, without second presses", ms(p99(spell.first_waits)), f"{left_out} left out")
    report(f"{name}: the longest wait", ms(max(spell.waits)), f"{sum(each > 0.05 for each in spell.waits)} over 50 ms")
    report(f"{name}: CPU", f"{spell.share:.1%}", "of a core")
    return crowd


async def half_in_browsers(flags):
    async with presidents() as server:
        await _play(server, "half in browsers", flags, phones=SEATS // 2)


async def party(flags):
    async with presidents() as server:
        crowd = await _play(server, "the party", flags)
        with crowd.playing():
            waits = [await arrive(server, crowd.tables[0].code) for _ in range(ARRIVALS)]
        figures = ("from login to the first screen", "from a key to the lobby's menu", "from a key to a table's menu")
        for figure, each in zip(figures, zip(*waits, strict=True), strict=True):
            report(f"{figure}, median", ms(median(each)), f"the longest of {ARRIVALS} was {ms(max(each))}")
