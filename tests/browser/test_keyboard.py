"""A laptop, with no hand on its mouse."""

import pytest
from playwright.async_api import expect

from server.bots.choose import choose
from server.lobby.commands import ShowScores
from server.present.table.steps import Step, next_step
from server.table.commands import Pass
from server.table.events import Said
from tests.browser.fingers import stop_the_clock
from tests.browser.playing import HANDS, STILL, caught_up, in_turn, last_play, lifted
from tests.support.chromium import LAPTOP
from tests.support.lobby import heard

pytestmark = pytest.mark.asyncio(loop_scope="module")

ON_A_LAPTOP = {"size": LAPTOP, **STILL}


async def tab_to(tab, wanted):
    for _ in range(40):
        await tab.page.keyboard.press("Tab")
        if await wanted.evaluate("element => element === document.activeElement"):
            return
    raise AssertionError(f"Tab never reached {wanted}")


async def typed_at_once(tab, *keys):
    """All are pressed before the server has heard of the first. A word with a capital is a key's name."""
    async with tab.inputs_held():
        for each in keys:
            await (tab.page.keyboard.press(each) if each.istitle() and each.isalpha() else tab.page.keyboard.type(each))
    await tab.answered()


def line_of(tab):
    return tab.page.get_by_role("textbox", name="Say something")


async def takes_a_turn(host, tab, client):
    await caught_up(host, tab)
    keys, before = tab.page.keyboard, client.view()
    cards = () if isinstance(move := choose(before), Pass) else move.cards
    if cards:
        await keys.press("ArrowRight")
        await keys.type(cards[0].rank.letter.lower())
        if len(await lifted(tab)) != len(cards):
            await keys.press("ArrowUp")
    await keys.type("\n" if cards else "p\n")
    await tab.answered()
    assert client.view().version != before.version
    assert client.view().your_seat.cards == len(before.hand) - len(cards)


async def test_a_whole_round_from_the_name_onwards(host, chromium):
    host.rng.stack("3c 7c 7d Tc Kc Ac", "4d 5d 8d 8h Jd Qd", "4h 5h 6h 9h Jh Ah", "4s 5s 6s 9s Qs Ks")
    zoe = await chromium.open(host, size=LAPTOP, real_time=True)
    keys = zoe.page.keyboard
    await expect(zoe.page.get_by_role("textbox", name="Your name")).to_be_focused()
    await keys.type("Zoe\n")
    await tab_to(zoe, zoe.button("Join the party"))
    await keys.press("Enter")
    await tab_to(zoe, zoe.button("Start the game"))
    host.clock.advance(5)
    await keys.press("Enter")
    await zoe.sees("round 1")
    client = host.client("Zoe")
    host.until_phase(client, "play")
    await caught_up(host, zoe)

    # The first card goes by Tab and Space, and the rest by the table's keys.
    await tab_to(zoe, zoe.card("3 of clubs"))
    for expected in ([], ["3 of clubs"]):
        await keys.press("Space")
        assert await lifted(zoe) == expected
    await tab_to(zoe, zoe.button("Play one 3"))
    await keys.press("Enter")
    await zoe.answered()
    assert last_play(client) == "3c"
    while not client.view().ranking:
        if next_step(client.view()) is Step.PLAY:
            await takes_a_turn(host, zoe, client)
        else:
            host.clock.step()
    assert client.view().your_seat.cards < 3
    await zoe.sees("Round 1: the new order")


async def test_a_quick_typists_keys_go_where_they_would_over_ssh(host, chromium):
    zoe, ann = await in_turn(host, chromium, device=ON_A_LAPTOP)
    await typed_at_once(zoe, "/good game\n/never mind", "Escape", "6\n")
    assert heard(ann, Said) == [Said("Zoe", "good game")]
    assert last_play(ann) == "6d"
    await expect(line_of(zoe)).to_have_value("never mind")


async def test_talk_typed_at_the_table_in_a_burst_is_all_kept_and_plays_nothing(host, chromium):
    zoe, ann = await in_turn(host, chromium, device=ON_A_LAPTOP)
    await typed_at_once(zoe, "wait whay", "Backspace", "t\nand/or why")
    await expect(line_of(zoe)).to_have_value("wait what and/or why")
    assert heard(ann, Said) == []
    await typed_at_once(zoe, "\n\n")
    assert (heard(ann, Said), last_play(ann)) == ([Said("Zoe", "wait what and/or why")], "3c")

    await typed_at_once(zoe, "oops", "Escape", "t")
    await expect(line_of(zoe)).to_have_value("")
    assert await lifted(zoe) == ["10 of hearts"]


async def test_the_keys_go_back_to_the_table_after_a_click_on_it(host, chromium):
    zoe, ann = await in_turn(host, chromium, device=ON_A_LAPTOP)
    await typed_at_once(zoe, "hmm so")
    await zoe.tap(zoe.card("6 of diamonds"))
    await typed_at_once(zoe, "t\n")
    assert (heard(ann, Said), last_play(ann)) == ([], "Th")
    await expect(line_of(zoe)).to_have_value("hmm so")


async def test_a_dialog_has_keys_keeps_the_focus_and_gives_it_back(host, chromium):
    zoe = await chromium.named(host, "Zoe", **ON_A_LAPTOP)
    await tab_to(zoe, zoe.button("Solo"))
    await typed_at_once(zoe, "ms")
    await expect(zoe.dialog).to_have_accessible_name("Settings")
    for key in ["Tab"] * 10 + ["Shift+Tab"] * 10:
        await zoe.page.keyboard.press(key)
        assert await zoe.dialog.locator(":focus").count() == 1
    await tab_to(zoe, zoe.button("Four-colour"))
    await typed_at_once(zoe, " ", "Escape")
    assert host.client("Zoe").player.preferences.four_colour
    await expect(zoe.button("Solo")).to_be_focused()


async def test_a_key_that_is_held_down_counts_once(host, chromium):
    zoe, ann = await in_turn(host, chromium, HANDS[0], "2c 6d Th", *HANDS[2:], device=ON_A_LAPTOP)
    await typed_at_once(zoe, "2")
    for _ in range(3):
        await zoe.page.keyboard.down("Enter")
        await zoe.answered()
        host.let_them_notice()
    assert ann.view().seat("Zoe").cards == 2


async def test_a_dialog_that_comes_up_in_mid_sentence_is_not_answered_by_the_rest_of_it(host, chromium):
    zoe, _ = await in_turn(host, chromium, device=ON_A_LAPTOP)
    await stop_the_clock(zoe)
    await typed_at_once(zoe, "/see you ")
    host.client("Zoe").send(ShowScores())
    await expect(zoe.dialog).to_be_visible()
    await zoe.button("Close").focus()
    await typed_at_once(zoe, "all soon\n")
    await expect(zoe.dialog).to_be_visible()
    await zoe.page.clock.run_for(1500)
    await typed_at_once(zoe, "\n")
    await expect(zoe.dialog).to_be_hidden()
