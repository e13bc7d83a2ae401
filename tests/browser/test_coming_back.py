"""Whatever happens to a phone, it comes back to its seat by itself."""

import json
import signal

import pytest

from server.lobby.commands import Say
from server.table.events import CameBack, Dropped
from tests.browser.taps import at_a_table
from tests.support.guest import until
from tests.support.lobby import heard, play
from tests.support.process import served
from tests.support.ssh import hosted

pytestmark = pytest.mark.asyncio(loop_scope="module")

HANDS = ("3c 5d 9h", "4c 6d Th", "7c 8d Jh", "Qc Kd Ah")


async def in_turn(host, chromium):
    zoe, (ann, *_) = await at_a_table(host, chromium, *HANDS)
    play(ann, "3c")
    ann.send(Say("your go"))
    await zoe.sees("your go")
    return zoe, ann


async def plays_on(host, zoe, ann):
    await zoe.sees("Ann leads 3♣")
    host.let_them_notice()
    await zoe.tap("Play 4♣", "Cleo to play")
    assert heard(ann, Dropped | CameBack) == []


async def test_a_reload(host, chromium):
    zoe, ann = await in_turn(host, chromium)
    await zoe.page.reload()
    await zoe.sees("your go")
    await plays_on(host, zoe, ann)


async def test_going_offline_and_a_tap_made_meanwhile_is_not_played_later(host, chromium):
    zoe, ann = await in_turn(host, chromium)
    host.let_them_notice()
    await zoe.page.context.set_offline(True)
    await zoe.page.get_by_text("Reconnecting").wait_for()
    await zoe.tap("Play 4♣")
    await zoe.page.context.set_offline(False)
    await zoe.page.get_by_text("Reconnecting").wait_for(state="hidden")
    assert ann.view().turn == ("Zoe",)
    await plays_on(host, zoe, ann)


async def test_a_stream_that_died_without_a_word_while_the_phone_was_locked(host, chromium):
    zoe, ann = await in_turn(host, chromium)
    await zoe.tap("Chat", "Send")
    await zoe.page.locator("input").fill("half a thou")
    (old,) = host.apps()
    old.terminal._send = lambda message: None
    await zoe.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    await until(lambda: host.apps() and old not in host.apps())
    await zoe.stops_seeing("Send")
    await zoe.tap("Chat", "Send")
    await zoe.sees("half a thou")
    await zoe.tap("×")
    await plays_on(host, zoe, ann)


async def test_a_second_tab_takes_over_and_the_first_waits_to_be_asked(host, chromium):
    first, ann = await in_turn(host, chromium)
    second = await chromium.open(host, device=first.page.context)
    await first.sees("another tab")
    await second.sees("your go")
    streams = []
    first.page.on("request", streams.append)
    await first.page.evaluate("dispatchEvent(new Event('online')); dispatchEvent(new Event('pageshow'))")
    await plays_on(host, second, ann)
    assert streams == []
    await first.presses_its_button("Play here")
    await first.sees("Cleo to play")
    await second.sees("another tab")


async def test_kill_9(tmp_path, chromium):
    async with served(tmp_path) as server:
        port = str(server.web_port)
        ann = await (await server.connect("Ann")).create_process("api")
        ann.stdin.write('{"do": "create", "turn_clock": 0, "options": {"first_lead": "left-of-dealer"}}\n')
        while (view := json.loads(await ann.stdout.readline()))["type"] != "view":
            pass
        zoe = await chromium.named(server, "Zoe", f"/join/{view['table']}")
        await zoe.sees("Waiting for Ann")
        ann.stdin.write('{"do": "start"}\n{"do": "pause"}\n')
        await zoe.sees("Paused by Ann")
        hand = (await zoe.lines())[-18:-6]
        await server.stop(signal.SIGKILL)
    await zoe.page.get_by_text("Reconnecting").wait_for()
    async with served(tmp_path, "--web-port", port):
        await zoe.page.get_by_text("Reconnecting").wait_for(state="hidden")
        await zoe.sees("Carry on")
        assert (await zoe.lines())[-18:-6] == hand
        assert "♥" in "".join(hand) or "♠" in "".join(hand)
        await zoe.tap("You are back", "The log")
        await zoe.sees("Round 1:")


async def test_a_closed_party_asks_once_in_a_real_input(tmp_path, chromium):
    async with hosted(tmp_path, password="crème brûlée") as host:
        (ann,) = host.table(1)
        zoe = await chromium.open(host, f"/join/{ann.view().table}")
        await zoe.sees("This party has a password")
        password = zoe.page.locator("input[type=password]")
        await password.fill("trifle")
        await password.press("Enter")
        await zoe.sees("Wrong")
        assert len(host.clients()) == 1
        await zoe.page.wait_for_function("() => document.querySelector('input').value === ''")
        await password.fill("crème brûlée")
        await zoe.page.get_by_role("button", name="Come in").tap()
        await zoe.sees("That's me")
        await zoe.enter("Zoe")
        await zoe.sees("Waiting for Ann")
        await zoe.page.reload()
        await zoe.sees("Waiting for Ann")
        await (await chromium.open(host, "/tv")).sees("This party has a password")
