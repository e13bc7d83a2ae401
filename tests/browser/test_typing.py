"""Names, codes, passwords and talk: real fields, whose text stays text and whose refusals are shown beside them."""

import re

import pytest
from playwright.async_api import expect

from server.game.refusal import Refused
from server.lobby.commands import Say
from server.table.events import Said
from tests.browser.playing import STILL, at_a_table, in_turn
from tests.support.chromium import PHONE, SIDEWAYS
from tests.support.guest import until
from tests.support.lobby import heard, play
from tests.support.ssh import hosted

pytestmark = pytest.mark.asyncio(loop_scope="module")

# It has nothing left once what can't be shown has been taken out.
INVISIBLE = "\u202e\u202e"


def field(tab, name="Say something"):
    return tab.page.get_by_role("textbox", name=name)


async def is_uncovered(thing):
    await expect(thing).to_be_in_viewport(ratio=0.95)
    return await thing.evaluate("""(element) => {
        const { x, y, width, height } = element.getBoundingClientRect();
        return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    }""")


async def test_a_refused_name_or_code_is_explained_by_its_field_and_kept(host, chromium):
    zoe = await chromium.open(host, **STILL)
    for name, text, reason in (
        ("Your name", "Zoe the Magnificent", "too long"),
        ("Table code", "ZZZZ", "no table ZZZZ"),
    ):
        await zoe.enter(name, text)
        await expect(field(zoe, name)).to_have_accessible_description(re.compile(reason))
        await zoe.pause()
        assert await is_uncovered(zoe.page.get_by_role("alert").filter(has_text=reason))
        await expect(field(zoe, name)).to_have_value(text)
        await expect(field(zoe, name)).to_be_focused()
        if name == "Your name":
            await zoe.enter(name, "Zoe")
            await zoe.tap("Join by code")


@pytest.mark.parametrize("place", ["lobby", "table"])
async def test_a_refused_line_of_talk_is_explained_in_sight_and_kept(host, chromium, place):
    if place == "table":
        zoe, _ = await in_turn(host, chromium)
    else:
        host.game()
        zoe = await chromium.named(host, "Zoe", size=(360, 640), **STILL)
    with pytest.raises(Refused) as refusal:
        host.client("Zoe").send(Say(INVISIBLE))
    await zoe.tap("Chat")
    await zoe.enter("Say something", INVISIBLE)
    await zoe.pause()
    assert await is_uncovered(zoe.page.get_by_text(refusal.value.reason))
    await expect(field(zoe)).to_have_value(INVISIBLE)
    await expect(field(zoe)).to_be_focused()


async def test_a_closed_party_asks_once_in_a_real_password_field(tmp_path, chromium):
    async with hosted(tmp_path, password="crème brûlée") as host:
        (ann,) = host.table(1)
        zoe = await chromium.open(host, f"/join/{ann.view().table}", **STILL)
        password = zoe.page.locator("input[type=password]")
        await expect(password).to_be_focused()
        await zoe.enter("Password", "trifle")
        await expect(password).to_have_accessible_description(re.compile("not the password"))
        await expect(password).to_have_value("")
        assert len(host.clients()) == 1
        await password.fill("crème brûlée")
        await zoe.tap("Come in")
        await expect(field(zoe, "Your name")).to_be_focused()
        await expect(field(zoe, "Your name")).to_have_value("")
        await zoe.enter("Your name", "Zoe")
        await zoe.sees("Waiting for Ann")
        await zoe.page.reload()
        await zoe.sees("Waiting for Ann")
        await (await chromium.open(host, "/tv")).sees("This party has a password")
        await chromium.close_devices()


async def test_the_chat_line_has_the_focus_within_the_first_tap_and_keeps_its_draft(host, chromium):
    zoe, (ann, *_) = await at_a_table(host, chromium, "3c 5d", "4c 6d", "7c 8d", "Qc Kd")
    # An iPhone shows its keyboard only for a field that got the focus while the tap was being handled.
    await zoe.page.evaluate("addEventListener('click', () => { window.focused = document.activeElement.ariaLabel })")
    await zoe.tap("Chat")
    assert await zoe.page.evaluate("focused") == "Say something"
    await zoe.page.keyboard.type("half a")
    play(ann, "3c")
    await expect(zoe.status).to_contain_text("Your turn")
    await zoe.page.keyboard.type(" thou")
    await zoe.tap("Close", "Menu", "Close", "Chat")
    await expect(field(zoe)).to_have_value("half a thou")
    await zoe.page.reload()
    await zoe.tap("Chat")
    await zoe.page.keyboard.type("ght")
    await zoe.tap("Send")
    assert await until(lambda: heard(ann, Said)) == [Said("Zoe", "half a thought")]
    await expect(field(zoe)).to_be_hidden()
    await zoe.page.reload()
    await zoe.tap("Chat")
    await expect(field(zoe)).to_have_value("")


async def test_a_line_is_said_once_and_the_next_is_not_lost_on_a_slow_network(host, chromium):
    zoe, ann = await in_turn(host, chromium)
    await zoe.tap("Chat")
    async with zoe.inputs_held():
        await zoe.page.keyboard.type("one\n\ntwo")
    await expect(field(zoe)).to_have_value("two")
    await expect(field(zoe)).to_be_focused()
    assert heard(ann, Said) == [Said("Zoe", "one")]


async def test_the_chat_line_stays_above_a_keyboard(host, chromium):
    zoe, _ = await at_a_table(host, chromium)
    await zoe.tap("Chat")
    # An iPhone's keyboard shrinks what can be seen of the page, which Chromium can only be told.
    await zoe.page.evaluate("""() => {
        Object.defineProperty(visualViewport, "height", { value: 400, configurable: true });
        visualViewport.dispatchEvent(new Event("resize"));
    }""")
    box = await field(zoe).bounding_box()
    assert 300 < box["y"] + box["height"] <= 400
    # Android's shrinks the window.
    await zoe.page.evaluate("delete visualViewport.height")
    await zoe.page.set_viewport_size({"width": PHONE[0], "height": 330})
    await expect(field(zoe)).to_be_in_viewport(ratio=1)


async def test_the_log_keeps_to_its_end_unless_it_has_been_scrolled_back(host, chromium):
    zoe, (ann, cleo, dev) = await at_a_table(host, chromium)
    await zoe.tap("Chat")
    for number in range(60):
        (ann, cleo, dev, host.client("Zoe"))[number % 4].send(Say(f"line {number}"))
    await expect(zoe.log.get_by_text("line 59")).to_be_in_viewport()
    await zoe.page.set_viewport_size({"width": SIDEWAYS[0], "height": SIDEWAYS[1]})
    await expect(zoe.log.get_by_text("line 59")).to_be_in_viewport()
    await zoe.log.get_by_text("line 10").scroll_into_view_if_needed()
    host.clock.advance(2)
    ann.send(Say("one more"))
    await expect(zoe.log).to_contain_text("one more")
    await expect(zoe.log.get_by_text("line 10")).to_be_in_viewport()


async def test_markup_in_names_and_talk_stays_text(host, chromium):
    name, said = "<u>\"'&lt;", "<script>alert(1)</script><u id=hand>🎉"
    (ann,) = host.table(1)
    zoe = await chromium.named(host, name, f"/join/{ann.view().table}", **STILL)
    await zoe.tap("Chat")
    await zoe.enter("Say something", said)
    assert await until(lambda: heard(ann, Said)) == [Said(name, said)]
    await expect(zoe.log).to_contain_text(f"{name}: {said}")
    await expect(zoe.seats.last).to_contain_text(name)
    await zoe.tap(f"About {name}")
    await expect(zoe.dialog).to_have_accessible_name(re.compile(re.escape(name)))
    assert await zoe.page.locator("body u, body script").count() == 0


async def test_right_to_left_text_runs_its_own_way_and_turns_nothing_round_it(host, chromium):
    (ann,) = host.table(1)
    zoe = await chromium.named(host, "Zoe", f"/join/{ann.view().table}", **STILL)
    host.join("דן", ann).send(Say("שלום 7!"))
    await zoe.tap("Chat")
    from_the_left = await zoe.log.locator("p", has_text="שלום").evaluate("""(line) => {
        const [texts, range, letters] = [document.createTreeWalker(line, NodeFilter.SHOW_TEXT), new Range(), []];
        while (texts.nextNode()) [...texts.currentNode.data].forEach((letter, at) => {
            range.setStart(texts.currentNode, at);
            range.setEnd(texts.currentNode, at + 1);
            if (letter.trim()) letters.push([range.getBoundingClientRect().x, letter]);
        });
        return letters.sort((a, b) => a[0] - b[0]).map(([, letter]) => letter).join("");
    }""")
    assert from_the_left == "דן"[::-1] + ":" + "שלום7!"[::-1]
    await field(zoe).fill("שלום")
    await expect(field(zoe)).to_have_css("direction", "rtl")
