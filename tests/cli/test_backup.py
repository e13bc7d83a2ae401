"""`presidents backup` and `presidents restore`, beside a real server."""

import os
import shutil
import signal
import sqlite3
import stat
from contextlib import closing
from itertools import count
from pathlib import Path
from zipfile import ZipFile

import asyncssh
import pytest

from server.cli.backups import finish_any_restore
from server.cli.config import Config
from server.cli.main import main
from server.lobby.commands import Daily
from server.ssh import hostkey
from server.store.database import FILE_NAME
from tests.store.evening import StoredParty
from tests.support.lunch import come, found, go, league_of, lunch
from tests.support.process import served
from tests.support.ssh import hosted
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


def test_a_backup_has_the_standing_tables_the_streaks_and_the_daily_deals_secret(tmp_path, command):
    def seen(party, newcomer):
        ann, other = come(party, "Ann"), come(party, newcomer)
        other.send(Daily())
        return league_of(ann), ann.view().tables, ann.player.usual, ann.daily_standing(), other.view().hand

    hostkey.load_or_create(tmp_path / "keys")
    with StoredParty(tmp_path / "data") as party:
        lunch(party, found(party))
        (ann := come(party, "Ann")).send(Daily())
        party.play_out([ann])
        go([ann])
        assert command("backup", tmp_path / "backup.zip")[0] == 0
        before = seen(party, "Eve")
    assert command("restore", tmp_path / "backup.zip", tmp_path / "elsewhere")[0] == 0
    with StoredParty(tmp_path / "elsewhere" / "data") as party:
        assert seen(party, "Finn") == before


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


def killed_at(step, run):
    """Runs this in a process that dies at that change to the disk, counted from 0. False if it finished first."""
    if child := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL
    steps = count()

    def dying(call):
        return lambda *a, **k: os.kill(os.getpid(), signal.SIGKILL) if next(steps) == step else call(*a, **k)

    try:
        for name in ("rename", "replace", "unlink", "rmdir", "fsync"):
            setattr(os, name, dying(getattr(os, name)))
        run()
    finally:
        os._exit(0)


def files_in(folder):
    return sorted(path.name for path in folder.iterdir())


@pytest.mark.filterwarnings("ignore:This process:DeprecationWarning")
def test_a_restore_that_is_killed_at_any_step_is_all_or_nothing(tmp_path, command, backup):
    before, outcomes = tmp_path / "before", []
    with StoredParty(tmp_path / "running") as party:
        party.person("Bob")
        # As after a crash, Bob is only in the write-ahead log.
        shutil.copytree(party.folder, before / "data")
    hostkey.load_or_create(before / "keys")
    for step in count():
        box = shutil.copytree(before, tmp_path / str(step))
        if not killed_at(step, lambda: command("restore", backup, box)):  # noqa: B023
            break
        assert names(box / "data") in (["Ann"], ["Bob"])
        finish_any_restore(Config(data_dir=box / "data", host_keys=box / "keys"))
        (name,) = names(box / "data")
        assert contents(box / "keys") == contents((tmp_path if name == "Ann" else before) / "keys")
        assert [names(kept) for kept in (box / "data").glob("before-restore-*")] == [["Bob"]] * (name == "Ann")
        assert not list((box / "data").glob("restore-*"))
        outcomes.append(name)
    assert (outcomes[0], outcomes[-1]) == ("Bob", "Ann")


@pytest.mark.filterwarnings("ignore:This process:DeprecationWarning")
def test_a_backup_that_is_killed_leaves_no_copy_behind(tmp_path, command, backup):
    (stick := tmp_path / "stick").mkdir()
    # At this step all of the backup has been written, and is about to be flushed.
    assert killed_at(1, lambda: command("backup", stick / "party.zip"))
    assert files_in(stick) == []
    # An instant later it has a name of its own, which the next backup clears away.
    assert killed_at(2, lambda: command("backup", stick / "party.zip"))
    assert command("backup", stick / "party.zip")[0] == 0
    assert files_in(stick) == ["party.zip"]


@pytest.mark.skipif(os.geteuid() != 0, reason="Only root can give files away")
def test_what_root_restores_belongs_to_the_owner_of_the_data(tmp_path, backup):
    (state := tmp_path / "private").mkdir()
    os.chown(state, 61234, 61235)
    # systemd's state directory is a link.
    (data := tmp_path / "state").symlink_to(state)
    for _ in range(2):
        assert main(["restore", str(backup), "--data-dir", str(data), "--host-keys", str(data / "hostkeys")]) == 0
    assert {(each.st_uid, each.st_gid) for each in map(Path.stat, state.rglob("*"))} == {(61234, 61235)}


async def test_a_backup_says_so_when_the_server_has_play_that_it_could_not_save(tmp_path, command, logged_errors):
    async with hosted(tmp_path) as host:
        host.lobby.saver.store.connection.execute("PRAGMA query_only = ON")
        host.person("Ann", key="ann")
        status, line = command("backup", tmp_path / "backup.zip")
        assert (status, "lacks the latest play" in line, "Saved" in line) == (1, True, False)
        host.lobby.saver.store.connection.execute("PRAGMA query_only = OFF")
        host.lobby.saver.catch_up()
        assert command("backup", tmp_path / "backup.zip")[0] == 0
    logged_errors.clear()
