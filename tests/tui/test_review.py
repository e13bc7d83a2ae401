"""The review, from a round's results to the replay, and a solo player's record."""

import pytest

from server.lobby.bot_workers import BotWorkers
from server.lobby.commands import Leave, Solo
from tests.support import internals
from tests.support.guest import ENTER, ESCAPE
from tests.support.lobby import play
from tests.support.pilot import piloted
from tests.support.rounds import play_badly

pytestmark = pytest.mark.usefixtures("quick_reviews")


@pytest.fixture
async def host():
    async with piloted(BotWorkers()) as running:
        yield running


async def test_one_key_reviews_the_round_and_each_point_opens_the_replay_with_the_better_cards_marked(host):
    zoe = await host.guest("Zoe", "solo standard easy", size=(100, 36))
    await zoe.sees("round 1")
    play_badly(host, host.client("Zoe"))
    await zoe.sees("v where did it turn?")
    await zoe.press("v" + ENTER, "Going over your choices")
    await zoe.sees("could have gone better")
    assert " higher" in zoe.text
    await zoe.press(ENTER, "Before move")
    point, marked = internals.open_turning_point(host.app("Zoe"))
    assert f"Before move {point.move}" in zoe.text
    assert marked == point.better
    await zoe.press(ESCAPE, "Replay the whole round")


async def test_solo_keeps_a_record_and_suggests_the_next_level_after_three_wins(host):
    zoe = await host.in_lobby("Zoe")
    me = host.client("Zoe")
    for said in ("Against easy bots: won 1 of 1", "Against easy bots: won 2 of 2", "Won 3 of 3. Try normal bots next!"):
        host.rng.stack("3c", "5d", "7c", "Jc")
        me.send(Solo("classic", "easy"))
        await zoe.sees("round 1")
        play(me, "3c")
        host.until_phase(me, "results")
        await zoe.sees(said)
        me.send(Leave())
        await zoe.sees("That's the game!")
        zoe.type(ESCAPE)
        await zoe.stops_seeing("That's the game!")
    await zoe.press("s1", "easy: won 3 of 3")
    assert "you have earned this" in zoe.text
    await zoe.press(ESCAPE, "Join the party")
    await zoe.press("s2", "Which bots?")
    assert "won 3" not in zoe.text
