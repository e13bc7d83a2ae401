"""`make bench`: measures the real server against the floor. docs/performance.md has the method."""

import argparse
import asyncio
import gc
import os
import platform
import resource
from statistics import median, quantiles

from server.ssh.listener import Limits
from tests.benchmarks.load import SEATS, SETTLE, Table, key_to_all_screens, presidents, started

MB = 1 << 20


def report(figure, value, note=""):
    print(f"{figure:58} {value:>12}  {note}", flush=True)


def ms(seconds):
    return f"{seconds * 1000:.2f} ms"


def p99(waits):
    return quantiles(waits, n=100, method="inclusive")[-1]


async def measure_floor():
    async with started("-m", "tests.benchmarks.floor") as server:
        screens = [await server.screen(wait=False) for _ in range(SEATS)]
        before, waits = server.cpu(), []
        for _ in range(2000):
            waits.append(await key_to_all_screens(screens[0], screens))
            await asyncio.sleep(0.002)
        cpu = (server.cpu() - before) / len(waits) / SEATS
    report("floor: CPU for one viewer", ms(cpu))
    report("floor: key to the last of eight, median", ms(median(waits)))
    return cpu, median(waits)


async def cost_of_moves(server, table, moves):
    """CPU and bytes for one viewer's update, with whatever effects follow it."""
    await table.play(SETTLE, moves=len(table.waits) + 3)
    table.waits.clear()
    cpu, received = server.cpu(), sum(screen.received for screen in table.screens)
    await table.play(SETTLE, moves)
    await asyncio.sleep(SETTLE)
    updates = moves * SEATS
    return (server.cpu() - cpu) / updates, (sum(screen.received for screen in table.screens) - received) / updates


async def lone_table(flags, floor):
    async with presidents() as server:
        table = await Table.seated(server, "instant")
        cpu, sent = await cost_of_moves(server, table, flags.moves)
    wait = median(table.waits)
    report("CPU for one viewer's update", ms(cpu), f"{cpu / floor[0]:.1f}× the floor")
    report("key to the last of eight screens, median", ms(wait), f"{wait / floor[1]:.1f}× the floor")
    report("bytes for one viewer's update, mean", f"{sent:.0f}")
    return cpu, wait


async def long_game(flags, first_round_cpu):
    """A program and seven bots play 199 rounds before a watching screen. Then eight screens take their seats."""
    async with presidents() as server:
        program = await server.program()
        code = await program.open_table(["greedy"] * (SEATS - 1), seats=SEATS + 1, pace="instant")
        watcher = await server.screen(f"watch {code}")
        program.send(do="start")
        memory = []
        for last in (50, 100, 150, 199):
            program.send(do="ready")
            await program.play(until=lambda view: view["round"] == last and view["phase"] == "results")  # noqa: B023
            memory.append(f"{server.memory() / MB:.1f}")
        report("memory after rounds 50, 100, 150 and 199, MB", "", ", ".join(memory))
        watcher.channel.close()
        for _ in range(SEATS - 1):
            program.send(do="remove_bot")
        cpu, _ = await cost_of_moves(server, await Table.seated(server, "instant", program, code), flags.moves)
    report("CPU for one viewer's update in round 200", ms(cpu), f"{cpu / first_round_cpu:.2f}× round 1")


async def idle(flags):
    async with presidents() as server:
        for _ in range(25):
            await Table.seated(server, "normal")
        for _ in range(200):
            (await server.screen()).channel.write(b"\r")
        await asyncio.sleep(3)
        # One whole period of the keepalives.
        before, period = server.cpu(), Limits().seconds_between_keepalives
        await asyncio.sleep(period)
        report("CPU with 400 idle connections", f"{(server.cpu() - before) / period:.2%}", "of a core")


async def play_for(server, tables, seconds):
    """Every table moves every two seconds. Returns the waits, and the server's share of a core."""
    for table in tables:
        table.waits, table.lost = [], 0
    before, tasks = server.cpu(), [asyncio.create_task(table.play(2.0)) for table in tables]
    await asyncio.sleep(seconds)
    for task in tasks:
        task.cancel()
    # A press that was lost counts as the five seconds that it was waited for.
    waits = [wait for table in tables for wait in table.waits + [5.0] * table.lost]
    return waits, (server.cpu() - before) / seconds


async def grow(server, tables, players):
    while len(tables) * SEATS < players:
        tables.append(await Table.seated(server, "normal"))
    await play_for(server, tables, 5)


async def make_trouble(server, tables):
    async def flood():
        screen = await server.screen()
        while True:
            screen.channel.write(b"\x1b[200~" + b"x" * MB + b"\x1b[201~")
            while screen.channel.get_write_buffer_size():  # noqa: ASYNC110
                await asyncio.sleep(0.05)

    async def stampede():
        while True:
            await asyncio.sleep(3)
            screens = await asyncio.gather(*(server.screen() for _ in range(50)))
            await asyncio.sleep(2)
            for screen in screens:
                screen.channel.get_connection().close()

    async def hard_bot():
        program = await server.program()
        await program.open_table(["hard"] * 3, pace="fast")
        program.send(do="start")
        await program.play()

    stalled = await server.screen(f"watch {tables[0].code}", size=(240, 70))
    stalled.channel.get_connection()._transport.pause_reading()
    return [asyncio.create_task(each) for each in (flood(), stampede(), *(hard_bot() for _ in range(8)))]


async def crowd(flags, lone_wait):
    async with presidents() as server:
        tables, costs, memory = [], {}, {}
        for players in (40, 400):
            await grow(server, tables, players)
            waits, share = await play_for(server, tables, flags.seconds)
            costs[players], memory[players] = share * flags.seconds / len(waits) / SEATS, server.memory()
            report(
                f"{players} players: CPU for each viewer and key press", ms(costs[players]), f"{share:.0%} of a core"
            )
        report("memory for each connection at a table", f"{(memory[400] - memory[40]) / 360 / MB:.2f} MB")
        calm = p99(waits)
        report(
            "400 players: 99th percentile",
            ms(calm),
            f"{calm / lone_wait:.1f}× a lone table's median, {len(waits)} presses",
        )

        trouble = await make_trouble(server, tables)
        waits, _ = await play_for(server, tables, flags.seconds)
        assert not any(task.done() for task in trouble), "Part of the trouble stopped early"
        for task in trouble:
            task.cancel()
        report(
            "the same, with trouble", ms(p99(waits)), f"{p99(waits) / calm:.1f}× the calm figure, {len(waits)} presses"
        )

        for players in range(800, flags.most + 1, 400):
            await grow(server, tables, players)
            waits, share = await play_for(server, tables, flags.seconds / 2)
            report(f"{players} players: 99th percentile", ms(p99(waits)), f"{share:.0%} of a core")
            if p99(waits) > 0.25:
                break


async def main(flags):
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    cpu, wait = await lone_table(flags, await measure_floor())
    if "long" in flags.parts:
        await long_game(flags, cpu)
    if "idle" in flags.parts:
        await idle(flags)
    if "crowd" in flags.parts:
        await crowd(flags, wait)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", default="long,idle,crowd", help="what to run besides the floor and a lone table")
    parser.add_argument("--moves", type=int, default=60, help="for each measure of one table")
    parser.add_argument("--seconds", type=float, default=24, help="for each measure of a crowd")
    parser.add_argument("--most", type=int, default=1200, help="the largest crowd to try")
    limit = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(limit, 8192) if limit > 0 else 8192, limit))
    # The generator's own collections would be counted as the server's delay.
    gc.disable()
    asyncio.run(main(parser.parse_args()))
