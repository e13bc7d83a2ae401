"""A double tap never reaches what comes up under the finger. Each case returns a tab, and the button to tap twice."""

from itertools import product

import pytest
from playwright.async_api import expect

from server.game.titles import Office
from tests.browser.fingers import stop_the_clock, touch
from tests.browser.playing import PLAY, STILL, at_a_table, centre_of, in_turn
from tests.support.chromium import MS_OF_A_DOUBLE_TAP
from tests.support.lobby import rig

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def send(host, chromium):
    zoe, _ = await in_turn(host, chromium)
    await zoe.tap("Chat")
    await zoe.page.keyboard.type("hello")
    return zoe, zoe.button("Send")


async def close_the_chat(host, chromium):
    zoe, _ = await in_turn(host, chromium)
    await zoe.tap("Chat")
    return zoe, zoe.button("Close")


async def close_a_dialog(host, chromium):
    zoe, _ = await in_turn(host, chromium)
    await zoe.tap("Menu")
    return zoe, zoe.dialog.get_by_role("button", name="Close")


async def never_mind(host, chromium):
    zoe, ann = await in_turn(host, chromium)
    host.room(ann).table.party.power = host.client("Zoe").player.id
    rig(host, ann, "Zoe", office=Office.TOP)
    await zoe.tap("Give a sip")
    return zoe, zoe.button("Never mind")


async def the_rule_menu(host, chromium):
    zoe, (ann, *_) = await at_a_table(host, chromium)
    rig(host, ann, "Zoe", rules_owed=1, office=Office.TOP)
    await zoe.tap("Make a rule")
    return zoe, zoe.button("for playing a rank")


async def thats_me(host, chromium):
    zoe = await chromium.open(host, **STILL)
    await zoe.page.get_by_role("textbox", name="Your name").fill("Zoe")
    return zoe, zoe.button("That's me")


def inputs_of(tab):
    sent = []
    tab.page.on("request", lambda request: request.method == "POST" and sent.append(request.post_data_json["do"]))
    # The page also answers the server's heartbeats.
    return lambda: [each for each in sent if each]


SENDING = (send, close_a_dialog, never_mind, the_rule_menu, thats_me)


@pytest.mark.parametrize(("case", "network"), [*product(SENDING, ("quick", "slow")), (close_the_chat, "quick")])
async def test_only_the_first_touch_counts(host, chromium, case, network):
    zoe, button = await case(host, chromium)
    await stop_the_clock(zoe)
    point, inputs = await centre_of(button), inputs_of(zoe)
    host.let_them_notice()

    async def again(milliseconds):
        await zoe.page.clock.run_for(milliseconds)
        host.let_them_notice()
        assert await touch(zoe, point) == "shield"

    if network == "slow":
        async with zoe.inputs_held():
            await touch(zoe, point)
            await again(150)
            await zoe.page.clock.run_for(3 * MS_OF_A_DOUBLE_TAP - 50)
    else:
        await touch(zoe, point)
    await zoe.answered()
    await expect(button).to_be_hidden()
    await again(80 if network == "quick" else 300)
    await again(300)
    await zoe.answered()
    assert len(inputs()) == (1 if case in SENDING else 0)

    await zoe.page.clock.run_for(MS_OF_A_DOUBLE_TAP)
    assert await touch(zoe, point) != "shield"


async def test_nor_does_a_second_tap_on_the_keyboards_own_key_reach_play(host, chromium):
    zoe, _ = await in_turn(host, chromium)
    play = await centre_of(zoe.button(PLAY))
    await zoe.tap("Chat")
    await stop_the_clock(zoe)
    await zoe.enter("Say something", "hello")
    await expect(zoe.button("Send")).to_be_hidden()
    await zoe.page.clock.run_for(300)
    assert await touch(zoe, play) == "shield"


async def test_the_shield_lifts_by_itself_and_spares_what_is_meant_to_be_tapped_again(host, chromium):
    zoe = await chromium.named(host, "Zoe", real_time=True, **STILL)
    await zoe.tap("Join the party")
    bots = zoe.button("Add a bot")
    await bots.tap(trial=True)
    for _ in range(2):
        await touch(zoe, await centre_of(bots))
    await expect(zoe.seats).to_have_count(3)
    await zoe.tap("Menu", "Close", "Menu")
    await expect(zoe.dialog).to_be_visible()
