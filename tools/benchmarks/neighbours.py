"""What one greedy client does to another table's moves, and what a long history does to the start."""

import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory
from time import perf_counter

from server.store.database import FILE_NAME
from tests.store.evening import StoredParty
from tools.benchmarks.figures import ms, report
from tools.benchmarks.load import SETTLE, Table, presidents, troubled

STORED_ROUNDS = 100_000


async def _programs_moves(program, seconds):
    """It plays three bots as fast as it can. Each wait runs from its move until the move is shown to it."""
    waits, end = [], perf_counter() + seconds
    while perf_counter() < end:
        view = program.latest
        if view["legal"] or view["can_pass"]:
            sent = perf_counter()
            program.send(**({"do": "play", "cards": view["legal"][0]} if view["legal"] else {"do": "pass"}))
            while (await program.view())["version"] == view["version"]:
                pass
            waits.append(perf_counter() - sent)
        else:
            if any(action["do"] == "ready" for action in view["actions"]):
                program.send(do="ready")
            await program.view()
    return waits


async def _screens_moves(table, seconds):
    table.start_counting()
    playing = asyncio.create_task(table.play(SETTLE))
    await asyncio.sleep(seconds)
    playing.cancel()
    # A press may be on its way, and the next spell must not make it again.
    await asyncio.sleep(SETTLE)
    return table.waits


async def _a_program(server):
    program = await server.program()
    await program.open_table(["normal"] * 3, pace="instant")
    program.send(do="start")
    while (await program.view())["phase"] != "play":
        pass
    return lambda seconds: _programs_moves(program, seconds)


async def _eight_screens(server):
    table = await Table.seated(server, "instant")
    return lambda seconds: _screens_moves(table, seconds)


async def hogs(flags):
    seconds = flags.hog_seconds
    for kind in flags.hogs:
        for name, sit_down in (("a program", _a_program), ("eight screens", _eight_screens)):
            async with presidents() as server:
                moves = await sit_down(server)
                await moves(1)
                calm = await moves(seconds)
                async with troubled(server, "", [kind]) as account:
                    await moves(flags.warm_up)
                    waits = await moves(seconds)
            slower = f"mean {mean(waits) / mean(calm):.1f}×; longest {ms(max(waits))}, {ms(max(calm))} calm; "
            slower += f"calm median {ms(median(calm))}; {len(waits)} moves, {len(calm)} calm; {account[0]}"
            report(f"{name} beside {kind}: median wait", f"{median(waits) / median(calm):.1f}× calm", slower)


async def _start(folder):
    began = perf_counter()
    async with presidents(folder) as server:
        opened = perf_counter() - began
        await (await server.connect()).run("scores", check=True)
        return opened, perf_counter() - began


def copy_the_first_round(database):
    numbers = f"WITH RECURSIVE n(i) AS (SELECT 2 UNION SELECT i + 1 FROM n WHERE i < {STORED_ROUNDS})"
    columns = "code, finished_at, record, covered, rule_set, solo, league"
    database.execute(f"{numbers} INSERT INTO rounds SELECT i, {columns} FROM rounds, n")
    database.execute(f"{numbers} INSERT INTO places SELECT i, place, player, name, rated, 0 FROM places, n")


async def start_up():
    with TemporaryDirectory() as folder:
        with StoredParty(Path(folder)) as party:
            party.play_out(party.game())
        empty, _ = await _start(folder)
        with closing(sqlite3.connect(Path(folder, FILE_NAME))) as database, database:
            copy_the_first_round(database)
        opened, counted = await _start(folder)
    note = f"{empty:.2f} s with one; the scores are ready after {counted:.0f} s"
    report(f"start-up with {STORED_ROUNDS:,} stored rounds", f"{opened:.2f} s", note)
