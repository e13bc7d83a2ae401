"""Whatever happens to a phone, it comes back to its seat by itself, and never acts on a tap made meanwhile."""

import json
import signal
from time import monotonic

import pytest
from playwright.async_api import expect

from server.lobby.commands import Say
from server.table.events import CameBack, Dropped
from server.web import tab
from server.web.tab import SECONDS_TO_ARRIVE
from server.words.table import TOO_LATE
from tests.browser.fingers import stop_the_clock, touch
from tests.browser.playing import PLAY, STILL, caught_up, centre_of, in_turn, last_play, lifted, names_of
from tests.support.guest import PATIENCE
from tests.support.lobby import heard
from tests.support.process import served

pytestmark = pytest.mark.asyncio(loop_scope="module")


def reconnecting(zoe):
    return zoe.page.get_by_role("alert").filter(has_text="Reconnecting")


async def plays_on(host, zoe, ann):
    await expect(reconnecting(zoe)).to_be_hidden()
    await expect(zoe.log).to_contain_text("Ann leads 3")
    await caught_up(host, zoe)
    assert last_play(ann) == "3c"
    await zoe.tap(zoe.button(PLAY))
    await expect(zoe.status).to_contain_text("Cleo to play")
    assert heard(ann, Dropped | CameBack) == []


async def test_a_reload(host, chromium):
    zoe, ann = await in_turn(host, chromium)
    ann.send(Say("your go"))
    await zoe.page.reload()
    await expect(zoe.log).to_contain_text("your go")
    await plays_on(host, zoe, ann)


async def test_going_offline(host, chromium):
    zoe, ann = await in_turn(host, chromium)
    point = await centre_of(zoe.button(PLAY))
    await zoe.page.context.set_offline(True)
    await touch(zoe, point)
    await expect(reconnecting(zoe)).to_be_visible()
    await zoe.page.touchscreen.tap(*point)
    await zoe.page.keyboard.press("Enter")
    await zoe.page.context.set_offline(False)
    await plays_on(host, zoe, ann)


async def test_a_tap_that_is_only_delayed_is_refused_and_so_is_a_key_behind_it(host, chromium, monkeypatch):
    zoe, ann = await in_turn(host, chromium)
    await stop_the_clock(zoe)
    async with zoe.inputs_held():
        await zoe.button(PLAY).tap()
        await zoe.page.keyboard.press("t")
        await zoe.page.clock.fast_forward(3000)
        monkeypatch.setattr(tab, "monotonic", lambda: monotonic() + 60)
        monkeypatch.setattr(tab, "SECONDS_TO_ARRIVE", SECONDS_TO_ARRIVE)
    assert await lifted(zoe) == ["4 of clubs"]
    await expect(zoe.status).to_contain_text(TOO_LATE)
    monkeypatch.setattr(tab, "SECONDS_TO_ARRIVE", PATIENCE)
    await plays_on(host, zoe, ann)


async def test_news_that_was_delayed_does_not_make_the_next_tap_seem_so(host, chromium, monkeypatch):
    zoe, ann = await in_turn(host, chromium)
    await zoe.page.clock.fast_forward(20_000)
    ann.send(Say("sent twenty seconds before it came"))
    await expect(zoe.log).to_contain_text("twenty seconds")
    monkeypatch.setattr(tab, "monotonic", lambda: monotonic() + 20)
    monkeypatch.setattr(tab, "SECONDS_TO_ARRIVE", 15)
    await zoe.tap(zoe.button(PLAY))
    await expect(zoe.status).to_contain_text("Cleo to play")


async def test_a_stream_that_died_without_a_word_while_the_phone_was_locked(host, chromium):
    zoe, ann = await in_turn(host, chromium)
    point = await centre_of(zoe.button(PLAY))
    await zoe.page.evaluate("stream.close(); document.dispatchEvent(new Event('visibilitychange'))")
    ann.send(Say("still there?"))
    await touch(zoe, point)
    await zoe.page.clock.fast_forward(2500)
    await expect(zoe.log).to_contain_text("still there?")
    await plays_on(host, zoe, ann)


async def test_one_that_died_while_it_was_being_looked_at(host, chromium):
    zoe, ann = await in_turn(host, chromium)
    await zoe.tap("Chat")
    await zoe.page.keyboard.type("half a")
    await zoe.page.evaluate("stream.close()")
    ann.send(Say("still there?"))
    await zoe.page.clock.fast_forward(25_000)
    await expect(zoe.log).to_contain_text("still there?")
    await zoe.page.keyboard.type(" thought")
    await expect(zoe.page.get_by_role("textbox")).to_have_value("half a thought")
    await zoe.tap("Close")
    await plays_on(host, zoe, ann)


async def test_a_page_from_an_older_server_loads_itself_again(host, chromium):
    zoe, ann = await in_turn(host, chromium)
    async with zoe.page.expect_event("load"):
        await zoe.page.evaluate("document.documentElement.dataset.version = 'older'; stream.onerror()")
    await expect(zoe.hand).to_be_visible()
    await plays_on(host, zoe, ann)


async def test_input_that_is_refused_ends_with_the_servers_reason(host, chromium):
    zoe = await chromium.named(host, "Zoe", **STILL)
    await zoe.page.route("**/input", lambda route: route.fulfill(status=403, body="The Origin is wrong."))
    await zoe.tap("Solo")
    await zoe.sees("The Origin is wrong.")
    await expect(zoe.button("Try again")).to_be_focused()


async def test_a_second_tab_takes_over_and_the_first_waits_to_be_asked(host, chromium):
    first, ann = await in_turn(host, chromium)
    second = await chromium.open(host, device=first.page.context)
    await first.sees("another tab")
    await expect(first.page).to_have_title("Presidents")
    await expect(first.page.get_by_role("button")).to_have_text(["Play here"])
    await first.page.evaluate(
        "dispatchEvent(new Event('online')); document.dispatchEvent(new Event('visibilitychange'))"
    )
    await plays_on(host, second, ann)
    assert await first.page.evaluate("stream.readyState === EventSource.CLOSED")
    await first.tap("Play here")
    await expect(first.status).to_contain_text("Cleo to play")
    await second.sees("another tab")


async def test_taps_get_through_with_eight_tabs_open(host, chromium):
    zoe, ann = await in_turn(host, chromium)
    watchers = []
    for _ in range(7):
        watchers.append(await chromium.open(host, f"/watch/{ann.view().table}", device=zoe.page.context))
        await expect(watchers[-1].seats).to_have_count(4)
    await plays_on(host, zoe, ann)
    await expect(watchers[-1].status).to_contain_text("Cleo to play")
    # One that was crowded out comes back when it is looked at.
    await watchers[0].sees("other tabs")
    await watchers[0].page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    await expect(watchers[0].status).to_contain_text("Cleo to play")
    await watchers[0].stops_seeing("other tabs")


async def test_kill_9(tmp_path, chromium):
    async with served(tmp_path) as server:
        port = str(server.web_port)
        ann = await (await server.connect("Ann")).create_process("api")
        ann.stdin.write('{"do": "create", "turn_clock": 0, "options": {"first_lead": "left-of-dealer"}}\n')
        while (view := json.loads(await ann.stdout.readline()))["type"] != "view":
            pass
        zoe = await chromium.named(server, "Zoe", f"/join/{view['table']}", real_time=True, **STILL)
        await zoe.sees("Waiting for Ann")
        ann.stdin.write('{"do": "start"}\n{"do": "pause"}\n')
        await zoe.sees("Paused by Ann")
        hand = await names_of(zoe.hand.get_by_role("button"))
        await server.stop(signal.SIGKILL)
    await expect(reconnecting(zoe)).to_be_visible()
    async with served(tmp_path, "--web-port", port):
        await expect(reconnecting(zoe)).to_be_hidden()
        await expect(zoe.button("Carry on")).to_be_visible()
        assert await names_of(zoe.hand.get_by_role("button")) == hand
        assert len(hand) == 13
        await expect(zoe.log).to_contain_text("Round 1:")
        await zoe.tap("Menu")
        await zoe.sees("Invite friends")
