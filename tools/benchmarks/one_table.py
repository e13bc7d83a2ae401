"""One table on an otherwise idle server, against the floor: in round 1, and after a long game."""

import asyncio
from contextlib import asynccontextmanager
from statistics import median

from tools.benchmarks.figures import ms, report
from tools.benchmarks.load import MB, SEATS, SETTLE, Table, key_to_all_screens, presidents, started

# A machine's speed drifts, so things that are compared take turns, this many moves at a time.
MOVES_A_TURN = 5
FLOOR_PRESSES_A_TURN = 100


class Meter:
    """The cost of one viewer's update, on a server that does nothing between the turns that it is given."""

    def __init__(self, server, screens, waits, take_turn):
        self.server, self.screens, self.waits, self.take_turn = server, screens, waits, take_turn

    def start(self):
        self.waits.clear()
        self._before = self._totals()

    def stop(self):
        updates = len(self.waits) * SEATS
        self.cpu, self.bytes, self.packets = (
            (total - before) / updates for total, before in zip(self._totals(), self._before, strict=True)
        )
        self.wait = median(self.waits)

    def _totals(self):
        screens = self.screens
        return self.server.cpu(), sum(each.received for each in screens), sum(each.packets for each in screens)


async def measure(meters, moves):
    for meter in meters:
        await meter.take_turn()
        meter.start()
    for _ in range(moves // MOVES_A_TURN):
        for meter in meters:
            await meter.take_turn()
    for meter in meters:
        meter.stop()


@asynccontextmanager
async def floor():
    async with started("-m", "tools.benchmarks.floor") as server:
        screens, waits = [await server.screen(wait=False) for _ in range(SEATS)], []

        async def take_turn():
            for _ in range(FLOOR_PRESSES_A_TURN):
                waits.append(await key_to_all_screens(screens[0], screens))
                await asyncio.sleep(0.002)

        yield Meter(server, screens, waits, take_turn)


def at_table(server, table):
    async def take_turn():
        await table.play(SETTLE, moves=len(table.waits) + MOVES_A_TURN)
        await asyncio.sleep(SETTLE)

    return Meter(server, table.screens, table.waits, take_turn)


async def against_the_floor(flags):
    async with floor() as bare, presidents() as server, presidents() as other:
        ours = at_table(server, await Table.seated(server, "instant"))
        still = at_table(other, await Table.seated(other, "instant", effects=False))
        await measure([bare, ours, still], flags.moves)
    report("floor: CPU for one viewer", ms(bare.cpu))
    report("floor: key to the last of eight, median", ms(bare.wait))
    _compare("effects on", ours, bare)
    _compare("effects off", still, bare)


async def phones_against_the_floor(flags):
    """Apart from the terminals, since a page's heartbeats go on while the other meters take their turns."""
    async with floor() as bare, presidents() as server:
        phones = at_table(server, await Table.seated(server, "instant", phones=SEATS))
        await measure([bare, phones], flags.moves)
    report("floor: CPU for one viewer", ms(bare.cpu))
    _compare("phones", phones, bare)


def _compare(name, meter, bare):
    report(f"{name}: CPU for one viewer's update", ms(meter.cpu), f"{meter.cpu / bare.cpu:.1f}× the floor")
    report(f"{name}: key to the last of eight, median", ms(meter.wait), f"{meter.wait / bare.wait:.1f}× the floor")
    report(f"{name}: bytes for an update, mean", f"{meter.bytes:.0f}", f"in {meter.packets:.1f} packets")


async def long_game(flags):
    """A program and seven bots play before a watching screen. Then eight screens take their seats."""
    async with presidents() as old, presidents() as new:
        program = await old.program()
        code = await program.open_table(["greedy"] * (SEATS - 1), seats=SEATS + 1, pace="instant")
        watcher = await old.screen(f"watch {code}")
        program.send(do="start")
        memory = {}
        for last in sorted({max(1, flags.rounds * quarter // 4) for quarter in (1, 2, 3)} | {flags.rounds - 1}):
            program.send(do="ready")
            await program.play(until=lambda view: view["round"] == last and view["phase"] == "results")  # noqa: B023
            memory[str(last)] = f"{old.memory() / MB:.1f}"
        report(f"memory after rounds {', '.join(memory)}, MB", "", ", ".join(memory.values()))
        watcher.channel.close()
        for _ in range(SEATS - 1):
            program.send(do="remove_bot")
        late = at_table(old, await Table.seated(old, "instant", program, code))
        first = at_table(new, await Table.seated(new, "instant"))
        await measure([late, first], flags.moves)
    report(f"CPU for an update from round {flags.rounds}", ms(late.cpu), f"{late.cpu / first.cpu:.2f}× from round 1")
