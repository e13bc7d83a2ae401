"""How long a league takes to open over SSH, with one round and with very many."""

import sqlite3
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import asyncssh

from server.lobby.history import league
from server.store.database import FILE_NAME
from tests.store.evening import StoredParty
from tests.support.lunch import found, lunch
from tools.benchmarks.figures import ms, report
from tools.benchmarks.load import presidents
from tools.benchmarks.neighbours import STORED_ROUNDS, copy_the_first_round

_KEY = asyncssh.generate_private_key("ssh-ed25519")
_ASKED = 9


async def _seconds_to_open(folder):
    """It is asked for straight after a start, while the ratings are still being added up."""
    async with presidents(folder) as server:
        connection, waits = await server.connect(key=_KEY), []
        for _ in range(_ASKED):
            began = perf_counter()
            await connection.run("league", check=True)
            waits.append(perf_counter() - began)
    return median(waits), waits[0]


async def opening():
    with TemporaryDirectory() as folder:
        with StoredParty(Path(folder)) as party:
            lunch(party, code := found(party, key=_KEY.get_fingerprint()), keys={"Ann": _KEY.get_fingerprint()})
        floor, _ = await _seconds_to_open(folder)
        with closing(sqlite3.connect(Path(folder, FILE_NAME))) as database, database:
            copy_the_first_round(database)
            # An hour apart, they fill eleven years of months.
            database.execute("UPDATE rounds SET finished_at = finished_at + 3600 * id")
        with StoredParty(Path(folder)) as party:
            began = perf_counter()
            for _ in league.count(party.lobby.saver, party.lobby.rooms[code].table.league):
                pass
            counted = perf_counter() - began
        seconds, first = await _seconds_to_open(folder)
    note = f"{seconds / floor:.1f}× one round's; {ms(first)} the first time; {counted:.0f} s to count them all again"
    report(f"a league of {STORED_ROUNDS:,} rounds opens in", ms(seconds), note)
