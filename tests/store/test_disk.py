"""What was committed reaches the disk, and what could not be is never passed off as saved."""

import os
import threading
from pathlib import Path

import pytest

from server.lobby.commands import ShowReplay, ShowReview, Solo
from server.lobby.history.reports import Replay
from tests.support.guest import until
from tests.support.lobby import Party, heard, refusal


async def test_each_commit_is_flushed_soon_after_and_not_by_the_loop(host, monkeypatch):
    flushes, fsync = [], os.fsync

    def noting(descriptor):
        flushes.append((Path(f"/proc/self/fd/{descriptor}").readlink().name, threading.current_thread()))
        fsync(descriptor)

    monkeypatch.setattr(os, "fsync", noting)
    for name in ("Ann", "Bob"):
        flushes.clear()
        host.person(name, key=name)
        file, thread = (await until(lambda: flushes))[0]
        assert (file, thread is threading.main_thread()) == ("presidents.db-wal", False)


@pytest.mark.parametrize("command", [ShowReplay(), ShowReview()], ids=["replay", "review"])
def test_the_latest_round_is_never_the_one_before_it_on_a_full_disk(command, logged_errors):
    party = Party()
    (ann := party.person("Ann")).send(Solo())
    party.play_out([ann])
    party.store.connection.execute("PRAGMA query_only = ON")
    party.next_deal(ann)
    party.play_out([ann])
    assert refusal(ann, command).code == "not_saved"
    party.store.connection.execute("PRAGMA query_only = OFF")
    party.lobby.saver.catch_up()
    ann.send(ShowReplay())
    assert heard(ann, Replay)[0].number == 2
    logged_errors.clear()
