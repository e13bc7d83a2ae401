"""Who waits for whom. `make bench` shows what that does for another table."""

import asyncio

import pytest

from server.lobby import limits, pacing
from server.lobby.commands import ShowReplay, Solo
from server.lobby.history.reports import Replay
from server.lobby.lobby import Lobby
from server.lobby.pacing import BURST, Lane, Pacer, Throttle
from server.table.commands import Start
from server.terminal.switchboard import Limits
from tests.support.lobby import heard, play
from tests.support.ssh import hosted
from tests.support.text import Program, run

# With this gap, a lane lets one waiter through and no more.
FOR_EVER = 3600


class Time:
    now = 100.0


@pytest.fixture
def time(monkeypatch):
    time = Time()
    monkeypatch.setattr(pacing, "monotonic", lambda: time.now)
    return time


@pytest.fixture
async def jammed(time):
    """A game is on at table 0, and the lane is shut."""
    pacer = Pacer(FOR_EVER)
    pacer.table_moved(0)
    await pacer.wait_for_a_turn("a")
    return pacer


async def waits(work):
    task = asyncio.create_task(work)
    await asyncio.sleep(0)
    return task.cancel()


async def press(taker, *address, **how):
    async with taker.turn(*address, **how):
        pass


async def free_turns(taker):
    count = 0
    while not await waits(press(taker)):
        count += 1
    return count


async def test_nobody_waits_unless_a_game_is_on(jammed, time):
    assert await waits(jammed.wait_for_a_turn("b"))
    time.now += 60
    assert not await waits(jammed.wait_for_a_turn("b"))


async def test_more_connections_get_an_address_no_more_turns():
    lane, order = Lane(0.001), []

    async def go(address):
        async with lane.turn(address):
            order.append(address)

    await asyncio.gather(*map(go, "aaaaaabbb"))
    assert "".join(order) == "aabababaa"


async def test_a_waiter_that_hangs_up_does_not_block_the_lane():
    lane = Lane(0.001)
    await press(lane, "a")
    assert await waits(press(lane, "a"))
    await asyncio.wait_for(press(lane, "a"), 30)


async def test_a_long_turn_is_followed_by_a_long_gap(time):
    lane = Lane(0.01)
    async with lane.turn("a"):
        time.now += 0.05
    time.now += 0.15
    assert await waits(press(lane, "b"))
    time.now += 0.02
    assert not await waits(press(lane, "b"))


async def test_a_turn_that_never_ends_does_not_block_the_lane(time):
    lane = Lane(0.01)
    async with lane.turn("a"):
        assert await waits(press(lane, "b"))
        time.now += 1
        assert not await waits(press(lane, "b"))


async def test_a_persons_speed_never_waits_even_from_the_floods_address(jammed, time):
    throttle = Throttle(jammed, "a")
    for _ in range(100):
        time.now += 1
        assert not await waits(press(throttle))


async def test_a_flood_gets_one_burst_however_long_it_was_quiet(jammed, time):
    throttle = Throttle(jammed, "a")
    time.now += 35
    assert await free_turns(throttle) == BURST


async def test_time_in_the_queue_earns_nothing(jammed, time):
    throttle = Throttle(jammed, "a")
    queued = asyncio.create_task(press(throttle))
    await asyncio.sleep(0)
    time.now += 2 * FOR_EVER
    jammed.table_moved(0)
    await queued
    assert await free_turns(throttle) == 0


def test_only_the_oldest_moving_table_may_go_at_any_speed(time):
    pacer = Pacer(0.01)
    for table in (2, 1, 3):
        pacer.table_moved(table)
    assert [pacer.pause_for_bots(table) for table in (1, 2, 3)] == pytest.approx([0, 0.06, 0.06])
    time.now += 11
    for table in (3, 2):
        pacer.table_moved(table)
    assert [pacer.has_right_of_way(table) for table in (2, 3)] == [True, False]
    pacer.table_closed(2)
    assert pacer.has_right_of_way(3)


@pytest.mark.parametrize(("is_oldest", "earned"), [(True, 1), (False, 0)])
async def test_a_move_earns_another_at_the_oldest_table(party, jammed, is_oldest, earned):
    party.lobby = Lobby(party.clock, party.rng, pacer=jammed)
    if is_oldest:
        jammed.table_closed(0)
    ann, bob, *_ = party.game("3c 5c", "9d Kd", "7c 9c", "Jc Qc")
    await free_turns(bob)
    play(ann, "3c")
    assert await free_turns(bob) == earned


async def test_a_partys_worth_of_screens_start_with_free_keys(party, jammed):
    lobby = Lobby(party.clock, pacer=jammed)
    assert await free_turns(lobby.connect("guest")) == 0
    free = [await free_turns(lobby.connect("guest", has_a_screen=True)) for _ in range(limits.SCREENS.burst + 1)]
    assert free == [limits.FREE_KEYS] * limits.SCREENS.burst + [0]


async def test_whole_screens_take_turns_in_a_lane_of_their_own(time):
    pacer = Pacer(1)
    pacer.table_moved(0)
    throttle = Throttle(pacer, "a")
    await press(throttle, whole_screen=True)
    time.now += 0.9
    assert not await waits(press(throttle))
    time.now += 2
    await free_turns(throttle)
    assert await waits(press(throttle, whole_screen=True))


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


async def test_a_flood_and_a_newcomer_wait_but_not_a_move_or_a_goodbye(tmp_path):
    async with hosted(tmp_path, limits=Limits(seconds_between_turns=FOR_EVER)) as host:
        (ann,) = host.table(1, rules="regional")
        bot, other = await Program.connect(host, "Bot", "api"), await Program.connect(host, "Other", "api")
        bot.send(do="join", table=ann.view().table)
        await asyncio.gather(bot.next("view"), other.next("lobby"))
        host.join("Cleo", ann), host.join("Dev", ann)
        host.rng.stack("8c 5c", "9d Kd", "7c 9c", "Jc Qc")
        ann.send(Start())
        await host.lobby.pacer.wait_for_a_turn("127.0.0.1")
        host.session(host.client("Bot")).throttle.allow()
        host.session(host.client("Other")).throttle.allow(-1000)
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
