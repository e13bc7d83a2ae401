"""The page itself: its fit, its text, its keys, its alerts and the codes that lead to it."""

from io import BytesIO
from urllib.parse import urlsplit

import pytest
import zxingcpp
from PIL import Image

from server.lobby.commands import Prefer, Say
from server.present.table.presenter import CARD_SOUND
from server.present.table.timeline import STAGINGS
from server.table.commands import AddBot, Start
from server.table.events import Said
from tests.browser.taps import at_a_table
from tests.support.chromium import LAPTOP, NAME, PHONE, SIDEWAYS, SMALL_PHONE
from tests.support.guest import MENU, until
from tests.support.lobby import heard, play, seats
from tests.support.moments import later
from tests.support.ssh import hosted
from tui.drawing.look import TARGET

pytestmark = pytest.mark.asyncio(loop_scope="module")

HANDS = ("3c 5d 9h", "4c 6d Th", "7c 8d Jh", "Qc Kd Ah")
SPY = """
window.alerts = [];
navigator.vibrate = () => alerts.push("vibration");
window.AudioContext = class extends AudioContext { constructor() { super(); window.audio = this; } };
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) { alerts.push("sound"); start.call(this, when); };
"""


async def scanned(tab):
    (found,) = zxingcpp.read_barcodes(Image.open(BytesIO(await tab.page.screenshot())))
    return found.text


async def test_it_fills_any_window_with_cells_that_make_a_large_enough_target(host, chromium):
    zoe, _ = await at_a_table(host, chromium)
    assert not await zoe.page.evaluate("isSecureContext")
    phones = (SMALL_PHONE, SIDEWAYS, PHONE, (664, 390), (844, 340), (375, 553), (592, 280), (667, 265))
    for width, height in (*phones, (820, 1100), (1024, 690), (700, 690)):
        await zoe.page.set_viewport_size({"width": width, "height": height})
        await zoe.page.wait_for_function(f"() => document.getElementById('screen').offsetWidth === {width}")
        lines = await zoe.lines()
        await until(lambda: host.apps()[0].size == (len(lines[0]), len(lines)))  # noqa: B023
        assert {len(line) for line in lines} == {len(lines[0])}
        assert await zoe.page.locator("#screen").bounding_box() == {"x": 0, "y": 0, "width": width, "height": height}
        assert min(width / len(lines[0]) * TARGET.width, height / len(lines) * TARGET.height) >= 44
        assert host.apps()[0].look.thumbs


async def test_it_keeps_clear_of_a_notch(host, chromium):
    zoe = await chromium.open(host, size=(844, 390))
    session = await zoe.page.context.new_cdp_session(zoe.page)
    await session.send("Emulation.setSafeAreaInsetsOverride", {"insets": {"left": 47, "right": 47, "bottom": 21}})
    await zoe.page.wait_for_function("() => document.getElementById('screen').offsetWidth === 750")
    assert await zoe.page.locator("#screen").bounding_box() == {"x": 47, "y": 0, "width": 750, "height": 369}


async def test_it_shows_what_a_terminal_shows(host, chromium):
    (ann,) = host.table(1)
    # This is too narrow for the big display, whose letters are finer in a browser.
    page = await chromium.open(host, f"/watch/{ann.view().table}", size=(700, 600))
    await page.sees("Waiting for Ann")
    lines = await page.lines()
    terminal = await host.guest("watch", f"watch {ann.view().table}", size=(len(lines[0]), len(lines)))
    await terminal.sees("Waiting for Ann")
    ann.send(Start())
    await later(host, 0, page)
    await later(host, 2, page)
    for words in ("漢字 and 🎉 too", "plain", "ｗｉｄｅ again"):
        ann.send(Say(words))
        host.clock.advance(1)
        await terminal.sees(words)
        await page.until(lambda shown: shown == terminal.text, terminal.text)


async def test_a_name_and_chat_are_typed_in_a_real_input_and_stay_text(host, chromium):
    (ann,) = host.table(1)
    zoe = await chromium.open(host, f"/join/{ann.view().table}")
    name = zoe.page.get_by_label("Your name")
    await name.fill("<script>")
    assert (await name.bounding_box())["height"] >= 44
    await zoe.tap("That's me", "Waiting for Ann")
    await zoe.tap("Chat", "Send")
    said = "<script>alert(1)</script>🎉"
    await zoe.page.get_by_label("Say something").fill("teh")
    await zoe.page.get_by_label("Say something").fill(said)
    await zoe.tap("Send")
    assert await until(lambda: heard(ann, Said)) == [Said("<script>", said)]
    await zoe.sees(said)
    assert await zoe.page.evaluate("[document.scripts.length, document.getElementById('screen').children.length]") == [
        1,
        0,
    ]


async def test_the_input_stays_above_a_keyboard(host, chromium):
    zoe, _ = await at_a_table(host, chromium)
    await zoe.tap("Chat", "Send")
    await zoe.page.set_viewport_size({"width": PHONE[0], "height": 330})
    await zoe.page.wait_for_function("() => document.querySelector('input').getBoundingClientRect().bottom < 331")
    assert len(await zoe.lines()) == 34


async def test_a_quick_typists_keys_go_where_they_would_over_ssh(host, chromium):
    (ann,) = host.table(1)
    zoe = await chromium.named(host, "Zoe", f"/join/{ann.view().table}", size=LAPTOP)
    for name in ("Cleo", "Dev"):
        host.join(name, ann)
    host.rng.stack(*HANDS)
    ann.send(Start())
    play(ann, "3c")
    await zoe.sees("Enter plays 4♣")
    host.let_them_notice()
    await zoe.page.keyboard.type("/good game\n/never mind")
    await zoe.page.keyboard.press("Escape")
    await zoe.page.keyboard.type("6\n")
    await zoe.sees("You play 6♦")
    assert heard(ann, Said) == [Said("Zoe", "good game")]
    await zoe.page.keyboard.press("Control+c")
    await zoe.press("y", "Your seat is kept for this browser")
    await zoe.presses_its_button("Play again")
    await zoe.sees("You are back")


async def test_back_closes_a_page_and_does_not_bring_the_link_back(host, chromium):
    (ann,) = host.table(1)
    zoe = await chromium.open(host, f"/join/{ann.view().table}")
    await zoe.enter("Zoe")
    await zoe.sees("You're in!")
    await zoe.tap("How to play", "In short")
    await zoe.page.go_back()
    await zoe.stops_seeing("In short")
    assert urlsplit(zoe.page.url).path == "/"


async def test_input_that_is_refused_ends_with_the_servers_reason(host, chromium):
    zoe = await chromium.named(host, "Zoe")
    await zoe.page.route("**/input", lambda route: route.fulfill(status=403, body="The Origin is wrong."))
    await zoe.tap("Solo", "The Origin is wrong.")
    assert await zoe.page.get_by_role("button", name="Try again").is_visible()


async def test_a_swipe_scrolls_and_chooses_nothing(host, chromium):
    zoe, _ = await at_a_table(host, chromium)
    await zoe.tap("Rules", "In short")
    await zoe.swipe(8)
    await zoe.stops_seeing("In short")
    assert "Close" in await zoe.text()
    assert await zoe.page.evaluate("[visualViewport.scale, scrollY, String(getSelection())]") == [1, 0, ""]


@pytest.mark.parametrize("sound", [True, False])
async def test_a_turn_is_marked_by_the_title_a_vibration_and_a_sound_that_can_be_turned_off(host, chromium, sound):
    zoe, (ann, *_) = await at_a_table(host, chromium, *HANDS)
    await zoe.page.evaluate(f"() => {{ {SPY} }}")
    await zoe.tap("Menu", "Settings")
    await zoe.tap("Settings", "Sound")
    if not sound:
        await zoe.tap("Sound", "No sound")
    await zoe.tap("Close", "Chat")
    assert await zoe.page.title() == "Presidents"
    play(ann, "3c")
    await zoe.sees("YOUR TURN")
    await host.settled(zoe)
    assert await zoe.page.title() == "YOUR TURN - Presidents"
    assert set(await zoe.page.evaluate("alerts")) == ({"vibration", "sound"} if sound else {"vibration"})


async def test_a_spectator_can_change_nothing(host, chromium):
    people = host.game(*HANDS)
    before = people[0].view()
    watcher = await chromium.open(host, f"/watch/{before.table.lower()}")
    await watcher.sees("Watching")
    for row in (4, 8, 12, 29, 32):
        for column in (12, 20, 28, 36):
            await watcher.tap_cell(column, row)
    await watcher.press("sp3g \r/hi\rzbwdy\r?", "In short")
    after = people[0].view()
    assert (after.version, after.seats, after.paused) == (before.version, before.seats, False)
    assert heard(people[0]) == []


@pytest.mark.parametrize("size", [SMALL_PHONE, SIDEWAYS, LAPTOP], ids=str)
async def test_a_qr_code_on_a_screen_leads_to_its_table(tmp_path, chromium, size):
    async with hosted(tmp_path, public_address=NAME) as host:
        zoe = await chromium.named(host, "Zoe", size=size)
        await zoe.tap("be the first: open a table", "ssh -t")
        client = host.client("Zoe")
        await host.settled(zoe)
        url = urlsplit(link := await scanned(zoe))
        assert (url.hostname, url.port) == (NAME, host.web_port)
        bob = await chromium.named(host, "Bob", url.path)
        await bob.sees("Waiting for Zoe")
        assert list(seats(client)) == ["Zoe", "Bob"]

        client.send(AddBot())
        client.send(Prefer("effects", False))
        client.send(Start())
        await zoe.press(MENU + "v", "ssh -t")
        await zoe.sees("Invite friends")
        await host.settled(zoe)
        assert await scanned(zoe) == link


async def test_the_tv_shows_the_way_to_the_lobby_and_then_to_its_table(host, chromium):
    tv = await chromium.open(host, "/tv", size=LAPTOP)
    await tv.sees("ssh 127.0.0.1")
    await host.settled(tv)
    assert await scanned(tv) == host.server.address.web
    code = host.game()[0].view().table
    host.clock.advance(11)
    host.apps()[0].client.wake()
    await host.settled(tv)
    assert await scanned(tv) == f"{host.server.address.web}/join/{code}"


async def test_the_tv_plays_a_sound_for_a_card_and_a_tune_for_a_moment_after_one_click(host, chromium):
    ann, bob, *_ = host.game("3c 5d 9h", "2c 6d Th", "7c 8d Jh", "Qc Kd Ah")
    tv = await chromium.open(host, f"/watch/{ann.view().table}", size=LAPTOP)
    await tv.sees("Click for sound")
    await tv.page.evaluate(f"() => {{ {SPY} }}")
    play(ann, "3c")
    await host.settled(tv)
    assert await tv.page.evaluate("alerts") == []

    await tv.tap("Click for sound")
    await tv.stops_seeing("Click for sound")
    await tv.page.wait_for_function("() => audio.state === 'running'")
    play(bob, "2c")
    await host.settled(tv)
    assert (await tv.page.evaluate("alerts")).count("sound") == len(CARD_SOUND + STAGINGS["clear"].tune)
