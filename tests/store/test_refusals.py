"""A data directory that can't be used is refused in one line, and left as it was."""

import sqlite3
from contextlib import closing

import pytest

from server.faults import CannotStart
from server.lobby.commands import Solo
from server.store.database import FILE_NAME
from tests.store.evening import StoredParty
from tests.support.ssh import hosted


def run(script):
    def change(file):
        with closing(sqlite3.connect(file)) as connection:
            connection.executescript(script)

    return change


def foreign(file):
    file.unlink()
    run("CREATE TABLE recipes (name TEXT)")(file)


async def complaint(folder):
    file = folder / "data" / FILE_NAME
    before = file.read_bytes()
    with pytest.raises(CannotStart) as caught:
        async with hosted(folder):
            pass
    assert file.read_bytes() == before
    (line,) = str(caught.value).splitlines()
    assert str(file.parent) in line
    return line


SPOILED = {
    "newer": run("PRAGMA user_version = 999"),
    "foreign": foreign,
    "text": lambda file: file.write_text("Shopping list\n" * 100),
    "one byte": lambda file: file.write_text("\n"),
    "cut short": lambda file: file.write_bytes(file.read_bytes()[:10_000]),
    "overwritten": lambda file: file.write_bytes(file.read_bytes()[:4096].ljust(file.stat().st_size, b"x")),
    "no profiles": run("DROP TABLE profiles"),
    "no rounds": run("DROP TABLE rounds"),
}


@pytest.mark.parametrize("how", SPOILED)
async def test_a_file_that_is_not_ours_to_use(tmp_path, how):
    with StoredParty(tmp_path / "data") as party:
        party.game()
        party.person("Eve").send(Solo())
    SPOILED[how](tmp_path / "data" / FILE_NAME)
    assert ("is from a newer Presidents" if how == "newer" else "is damaged") in await complaint(tmp_path)


async def test_a_second_server(party, tmp_path):
    people = party.game()
    assert "Another Presidents server is using" in await complaint(tmp_path)
    party.play_out(people)
    assert people[0].view().saved
