"""`presidents backup` and `presidents restore`, beside a real server."""

import signal
import sqlite3
import stat
from contextlib import closing
from zipfile import ZipFile

import asyncssh
import pytest

from server.cli.main import main
from server.ssh import hostkey
from server.store.database import FILE_NAME
from tests.store.evening import StoredParty
from tests.support.process import served
from tests.support.text import Program


@pytest.fixture
def command(tmp_path, capsys):
    def run(verb, file, folder=tmp_path):
        status = main([verb, str(file), "--data-dir", str(folder / "data"), "--host-keys", str(folder / "keys")])
        (line,) = "".join(capsys.readouterr()).splitlines()
        return status, line

    return run


@pytest.fixture
def backup(tmp_path, command):
    with StoredParty(tmp_path / "data") as party:
        party.person("Ann")
    hostkey.load_or_create(tmp_path / "keys")
    assert command("backup", tmp_path / "backup.zip")[0] == 0
    return tmp_path / "backup.zip"


def names(folder):
    with closing(sqlite3.connect(folder / FILE_NAME)) as connection:
        return sorted(name for (name,) in connection.execute("SELECT name FROM profiles"))


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


async def sign_up(server, name):
    program = await Program.connect(server, name, "api", asyncssh.generate_private_key("ssh-ed25519"))
    program.send(do="rename", name=name, id=1)
    await program.next("ok")


async def test_a_backup_of_a_running_server_comes_back_exactly_after_a_crash(tmp_path, command):
    file = tmp_path / "backup.zip"
    async with served(tmp_path) as server:
        await sign_up(server, "Ann")
        assert command("backup", file)[0] == 0
        await sign_up(server, "Bob")
        assert "Another Presidents server is using" in command("restore", file)[1]
        await server.stop(signal.SIGKILL)
    assert (tmp_path / "data" / f"{FILE_NAME}-wal").stat().st_size
    assert command("restore", file)[0] == 0
    async with served(tmp_path) as server:
        assert await server.stop(signal.SIGTERM) == (0, "")
    assert names(tmp_path / "data") == ["Ann"]
    (kept,) = (tmp_path / "data").glob("before-restore-*")
    assert names(kept) == ["Ann", "Bob"]


def test_a_backup_is_private_and_moves_a_server_with_its_keys(tmp_path, command, backup):
    new = tmp_path / "new"
    hostkey.load_or_create(new / "keys")
    replaced = contents(new / "keys")
    assert command("restore", backup, new)[0] == 0
    assert contents(new / "keys") == contents(tmp_path / "keys")
    assert len(replaced) == 2
    assert contents(next((new / "data").glob("before-restore-*"))) == replaced
    assert names(new / "data") == ["Ann"]
    files = (backup, new / "data" / FILE_NAME, *(new / "keys").iterdir())
    assert {stat.S_IMODE(path.stat().st_mode) for path in files} == {0o600}


def test_a_copy_that_was_made_with_sqlite_is_restored_too(tmp_path, command, backup):
    with closing(sqlite3.connect(tmp_path / "data" / FILE_NAME)) as connection:
        connection.execute("VACUUM INTO ?", (str(tmp_path / "copy.db"),))
    assert command("restore", tmp_path / "copy.db", tmp_path / "new")[0] == 0
    assert names(tmp_path / "new" / "data") == ["Ann"]


def other_zip(file):
    with ZipFile(file, "w") as archive:
        archive.writestr("photo.jpg", "cheese")


def newer(file):
    with ZipFile(file, "a") as archive:
        archive.comment = b"Presidents backup, format 2"


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda file: file.write_bytes(file.read_bytes()[:-100]), "is damaged"),
        (lambda file: file.write_bytes(file.read_bytes()[:200] + b"oops" + file.read_bytes()[204:]), "is damaged"),
        (lambda file: file.write_bytes(b""), "is damaged"),
        (lambda file: file.write_bytes(b"SQLite format 3\0" + b"x" * 5000), "is damaged"),
        (other_zip, "not a Presidents backup"),
        (newer, "newer Presidents"),
        (lambda file: file.unlink(), "No such file"),
    ],
)
def test_a_bad_backup_is_refused_and_changes_nothing(tmp_path, command, backup, spoil, complaint):
    spoil(backup)
    before = contents(tmp_path / "data"), contents(tmp_path / "keys")
    status, line = command("restore", backup)
    assert (status, complaint in line) == (1, True), line
    assert (contents(tmp_path / "data"), contents(tmp_path / "keys")) == before


def test_a_backup_replaces_only_another_backup(tmp_path, command, backup):
    assert command("backup", backup)[0] == 0
    assert "is not a backup" in command("backup", tmp_path / "data" / FILE_NAME)[1]
    assert "There is no" in command("backup", backup, tmp_path / "elsewhere")[1]
    assert names(tmp_path / "data") == ["Ann"]
