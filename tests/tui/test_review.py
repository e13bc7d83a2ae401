"""The review, from a round's results to the replay, and a solo player's record."""

import pytest

from server.lobby.bot_workers import BotWorkers
from tests.support import internals
from tests.support.guest import ENTER, ESCAPE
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
