"""Who pays for the loop's time. `make bench` shows what that does for another table."""

import asyncio

import pytest

from server.lobby import pacing
from server.lobby.commands import ShowReplay, Solo
from server.lobby.history.reports import Replay
from server.lobby.pacing import Meter, Pacer
from server.table.commands import Start
from server.terminal.switchboard import Limits
from tests.support.lobby import heard, play
from tests.support.ssh import hosted
from tests.support.text import Program, run


class Time:
    now = 100.0


@pytest.fixture
def time(monkeypatch):
    time = Time()
    monkeypatch.setattr(pacing, "monotonic", lambda: time.now)
    return time


@pytest.fixture
def pacer(time):
    pacer = Pacer(share=0.25)
    pacer.table_moved(1)
    return pacer


def test_nobody_waits_unless_a_game_is_on(pacer, time):
    assert pacer.charge("a", 1) == 4
    time.now += 60
    assert pacer.charge("a", 1) == 0


def test_more_connections_get_an_address_no_more_time(pacer):
    meters = [Meter(pacer, "a") for _ in range(100)]
    for meter in meters:
        meter.spend(0.01)
    assert meters[-1].wait == pytest.approx(100 * 0.01 / 0.25)


def test_another_address_does_not_queue_behind_them(pacer):
    pacer.charge("a", 5)
    assert pacer.charge("b", 0.01) == pytest.approx(0.01 * 2 / 0.25)


def test_play_at_a_persons_speed_never_waits_even_from_the_same_address(pacer, time):
    player = Meter(pacer, "a", play=True)
    for _ in range(100):
        time.now += 0.3
        pacer.charge("a", 1, play=True)
        player.spend(0.01)
        assert player.wait == 0


def test_a_move_never_queues_behind_an_errand(pacer):
    pacer.charge("a", 5)
    assert pacer.charge("a", 0.01, play=True) == pytest.approx(0.01 / 0.25)


def test_programs_from_one_address_share_their_credit(pacer, time):
    programs = [Meter(pacer, "a", play=True) for _ in range(100)]
    time.now += 10
    for program in programs:
        program.is_a_program = True
        program.spend(0.01)
    assert sum(program.wait == 0 for program in programs) in (20, 21)


def test_a_flood_earns_nothing(pacer, time):
    flood, began = Meter(pacer, "a", play=True), time.now
    for _ in range(100):
        time.now += flood.wait + 0.01
        flood.spend(0.01)
    assert time.now - began >= 100 * 0.01 / 0.25


def test_only_the_oldest_moving_table_may_go_at_any_speed(pacer, time):
    assert [pacer.table_moved(table) for table in (2, 1, 3)] == [False, True, False]
    time.now += 11
    assert [pacer.table_moved(table) for table in (3, 2, 3)] == [True, True, False]
    pacer.table_closed(2)
    assert pacer.table_moved(3)


async def test_a_replay_is_made_in_steps_that_let_other_work_in(party):
    ann = party.person("Ann")
    ann.send(Solo())
    party.play_out([ann])
    ann.take_events()
    ann.send(ShowReplay())
    job, turns = asyncio.create_task(ann.finish_job()), 0
    while not job.done():
        turns += 1
        await asyncio.sleep(0)
    (replay,) = heard(ann, Replay)
    assert turns >= len(replay.frames) // 16 >= 2


async def test_an_address_in_debt_waits_for_its_errands_and_not_for_its_moves(tmp_path):
    async with hosted(tmp_path, limits=Limits()) as host:
        (ann,) = host.table(1, rules="regional")
        bot, other = await Program.connect(host, "Bot", "api"), await Program.connect(host, "Other", "api")
        bot.send(do="join", table=ann.view().table)
        await asyncio.gather(bot.next("view"), other.next("lobby"))
        host.join("Cleo", ann), host.join("Dev", ann)
        host.rng.stack("8c 5c", "9d Kd", "7c 9c", "Jc Qc")
        ann.send(Start())
        host.session(host.client("Bot")).play.grant(1)
        host.client("Other").errands.spend(1000)
        other.send(do="rename", name="Changed")
        newcomer = asyncio.create_task(run(host, "tables"))
        play(ann, "8c")
        bot.send(do="play", cards=["9d"], id=1)
        await bot.next("ok", id=1)
        assert host.client("Other")
        assert not newcomer.done()
        newcomer.cancel()
        host.lobby.close()
        await other.next("goodbye")
