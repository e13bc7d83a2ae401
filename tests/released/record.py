"""Pins a release: python -m tests.released.record COMMIT, run on that commit.

The files of a release are never written again, since they stand for the programs and databases that people have.
"""

import asyncio
import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from server.lobby.commands import Create, Rename, ShowToken
from server.lobby.views import Token
from server.table.commands import Start
from server.text.wire import view_json
from tests.released import surface
from tests.store.evening import StoredParty
from tests.store.samples.make import after_a_round, fill
from tests.support.lobby import heard
from tests.support.ssh import hosted

GOLDEN = Path(__file__).with_name("golden")


def _write_lines(path, rows):
    with path.open("x", encoding="utf-8") as file:
        file.writelines(json.dumps(row, separators=(",", ":")) + "\n" for row in rows)


async def _conversation(folder):
    async with hosted(folder) as host:
        return await surface.conversation(host)


def _database(folder, path):
    """Tables in each phase. Returns a guest's token, and what each person is shown when they first come back."""
    with StoredParty(folder / "stored") as party:
        guest = party.lobby.connect("Mo")
        for command in (Rename("Mo"), Create("french", name="Guest"), Start(), ShowToken()):
            guest.send(command)
        token = heard(guest, Token)[0].token
        guest.close()
        fill(party)
        after_a_round(party, "Kit", "Lu", name="Results", rules="standard")
        names = [client.player.name for client in party.clients() if client.seated and client.player.key]
        party.database.execute("VACUUM INTO ?", (str(path),))
        party.restart()
        return [{"token": token}, *(view_json(party.back(name).view()) for name in names)]


def main(commit):
    (release := GOLDEN / commit).mkdir()
    with TemporaryDirectory() as folder:
        for part in (surface.names, surface.flags):
            rows = [{group: {name: each}} for group, items in part().items() for name, each in items.items()]
            _write_lines(release / f"{part.__name__}.jsonl", rows)
        _write_lines(release / "api.jsonl", asyncio.run(_conversation(Path(folder))))
        _write_lines(release / "restored.jsonl", _database(Path(folder), release / "presidents.db"))


if __name__ == "__main__":
    main(*sys.argv[1:])
