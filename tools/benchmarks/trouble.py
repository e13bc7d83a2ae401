"""Bad neighbours, in a process of their own: fifty handshakes would stall the generator that holds the stopwatch.

Takes the two ports, a table's code and the kinds of trouble. Runs until its input ends, and then says what it managed.
"""

import asyncio
import os
import sys
from time import perf_counter

from tools.benchmarks.hogs import HOGS, as_trouble
from tools.benchmarks.load import MB, Server

ARRIVALS = 50
HARD_BOTS = 8


async def stall(server, code, done):
    screen = await server.screen(f"watch {code}", size=(240, 70))
    screen.channel.get_connection()._transport.pause_reading()
    done["stall"] = "a 240×70 watcher stopped reading"
    await asyncio.Future()


async def flood(server, code, done):
    screen, pastes = await server.screen(), 0
    while True:
        screen.channel.write(b"\x1b[200~" + b"x" * MB + b"\x1b[201~")
        while screen.channel.get_write_buffer_size():  # noqa: ASYNC110
            await asyncio.sleep(0.05)
        pastes += 1
        done["flood"] = f"{pastes} MB pasted"


async def rush(server, code, done):
    waits = []
    while True:
        began = perf_counter()
        screens = await asyncio.gather(*(server.screen() for _ in range(ARRIVALS)))
        waits.append(perf_counter() - began)
        done["rush"] = f"{len(waits)} rushes, all in within {max(waits):.1f} s"
        await asyncio.sleep(2)
        for screen in screens:
            screen.channel.get_connection().close()
        await asyncio.sleep(3)


async def bots(server, code, done):
    moves = [0] * HARD_BOTS

    async def table(number):
        def count(view):
            moves[number] = view["version"]
            done["bots"] = f"{sum(moves)} moves at their tables"

        program = await server.program()
        await program.open_table(["hard"] * 3, pace="fast")
        program.send(do="start")
        await program.play(until=count)

    await asyncio.gather(*map(table, range(HARD_BOTS)))


KINDS = {kind.__name__: kind for kind in (stall, flood, rush, bots)} | {name: as_trouble(name) for name in HOGS}
USUAL = "stall,flood,rush,bots,replays"


async def main(port, web_port, code, *kinds):
    server, done = Server(None, int(port), int(web_port)), {}
    tasks = [asyncio.create_task(KINDS[kind](server, code, done)) for kind in kinds]
    # Nothing is measured until some of the trouble has gone all the way round once.
    while not done and not any(task.done() for task in tasks):  # noqa: ASYNC110
        await asyncio.sleep(0.1)
    print("started", flush=True)
    await asyncio.to_thread(sys.stdin.read)
    assert not any(task.done() for task in tasks), "Part of the trouble stopped early"
    print("; ".join(done.get(kind, f"{kind} had not finished once") for kind in kinds), flush=True)
    # The connections go with the process.
    os._exit(0)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
