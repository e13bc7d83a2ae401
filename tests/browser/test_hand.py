"""Lifting cards, throwing them, and seeing them fly."""

from math import dist

import pytest
from playwright.async_api import expect

from server.lobby.commands import Prefer, Say
from server.table.commands import Pass
from tests.browser.fingers import Finger, stop_the_clock, touch
from tests.browser.playing import (
    HANDS,
    PLAY,
    STILL,
    at_a_table,
    caught_up,
    centre_of,
    in_turn,
    last_play,
    lifted,
    names_of,
)
from tests.support.lobby import play

pytestmark = pytest.mark.asyncio(loop_scope="module")

# Ann's 5 leaves Zoe a 4 that can't go, a 6 that is suggested, and a 10.
A_DIM_CARD = {"lead": "5d", "options": {"first_lead": "left-of-dealer"}}
# A clock that a test can turn would put its own time on each touch.
TIMED = {"real_time": True, **STILL}
SPY = """() => {
    window.moved = [];
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (frames, timing) {
        const motion = animate.call(this, frames, timing);
        const places = [0, timing.duration + (timing.delay || 0) - 1].map((time) => {
            motion.currentTime = time;
            const { x, y, width, height } = this.getBoundingClientRect();
            return [x + width / 2, y + height / 2];
        });
        motion.currentTime = 0;
        moved.push([this.querySelector("use").getAttribute("href"), ...places]);
        return motion;
    };
}"""


async def test_a_card_lifts_before_the_server_has_heard(host, chromium):
    zoe, ann = await in_turn(host, chromium)
    ten = zoe.card("10 of hearts")
    lying = await ten.locator("svg").bounding_box()
    async with zoe.inputs_held():
        await ten.tap()
        await expect(ten).to_have_attribute("aria-pressed", "true")
        assert (await ten.locator("svg").bounding_box())["y"] < lying["y"] - 8
        # An update that is no answer to the tap leaves the card up.
        ann.send(Say("well?"))
        await expect(zoe.log).to_contain_text("well?")
        assert await ten.get_attribute("aria-pressed") == "true"
        await expect(zoe.button(PLAY)).to_have_accessible_name("Play one 4")
    assert await lifted(zoe) == ["10 of hearts"]
    await zoe.tap(ten)
    assert await lifted(zoe) == []


async def test_a_dim_card_says_why_and_stays_down(host, chromium):
    zoe, _ = await in_turn(host, chromium, **A_DIM_CARD)
    assert await names_of(zoe.hand.get_by_role("button", disabled=True)) == ["4 of clubs"]
    await touch(zoe, await centre_of(zoe.card("4 of clubs")))
    assert await lifted(zoe) == ["6 of diamonds"]
    await expect(zoe.status).to_contain_text("4s can't go on 5s")


async def test_two_quick_taps_on_neighbouring_cards_both_count(host, chromium):
    """The first brings up the second, which the second tap must not put down again."""
    zoe, _ = await in_turn(host, chromium, "3c 3d 9h Td", "5c 5d 8c 8d", "7c 7d Jh Qd", "Qc Kd Ah As", lead="3c 3d")
    first, second = [await centre_of(zoe.card(f"8 of {suit}")) for suit in ("clubs", "diamonds")]
    await stop_the_clock(zoe)
    await touch(zoe, first)
    assert await lifted(zoe) == ["8 of clubs", "8 of diamonds"]
    await zoe.page.clock.run_for(150)
    await touch(zoe, second)
    assert await lifted(zoe) == ["8 of clubs", "8 of diamonds"]
    await zoe.pause()
    await touch(zoe, second)
    assert await lifted(zoe) == ["8 of clubs"]


async def test_so_do_two_that_outrun_the_network(host, chromium):
    zoe, _ = await at_a_table(host, chromium, "3c 3d 9h Td", "5c 8c 8d 8h", "7c 7d Jh Qd", "Qc Kd Ah As")
    host.until_phase(host.client("Zoe"), "play")
    await caught_up(host, zoe)
    async with zoe.inputs_held():
        for suit in ("diamonds", "hearts"):
            await touch(zoe, await centre_of(zoe.card(f"8 of {suit}")))
    assert await lifted(zoe) == ["8 of diamonds", "8 of hearts"]


async def test_a_drag_to_the_pile_plays_and_a_short_one_or_a_dim_cards_does_not(host, chromium):
    zoe, ann = await in_turn(host, chromium, device=TIMED, **A_DIM_CARD)
    to_the_pile = (await centre_of(zoe.hand))[1] - (await centre_of(zoe.pile))[1]
    for name, pixels, top in (
        ("4 of clubs", to_the_pile, "5d"),
        ("6 of diamonds", 50, "5d"),
        ("10 of hearts", to_the_pile, "Th"),
    ):
        finger = await Finger.down_on(zoe, zoe.card(name))
        await finger.move_up(pixels, seconds=2)
        await finger.lift()
        assert await lifted(zoe) == (["6 of diamonds"] if top == "5d" else [])
        assert last_play(ann) == top


@pytest.mark.parametrize("rest", [0, 1])
async def test_a_flick_plays_though_it_is_as_short(host, chromium, rest):
    zoe, ann = await in_turn(host, chromium, device=TIMED)
    finger = await Finger.down_on(zoe, zoe.card("6 of diamonds"))
    await finger.move_up(0, seconds=rest)
    await finger.move_up(50, seconds=0.06)
    await finger.lift()
    await expect(zoe.pile.get_by_role("img", name="6 of diamonds")).to_be_visible()
    assert last_play(ann) == "6d"


async def test_a_card_that_was_played_from_under_the_finger_throws_no_other(host, chromium):
    zoe, _ = await in_turn(host, chromium, "3c 5d 9h", "2c 6d Th", *HANDS[2:])
    finger = await Finger.down_on(zoe, zoe.card("2 of clubs"))
    await finger.move_up(250, seconds=1)
    assert await lifted(zoe) == ["2 of clubs"]
    picture, place = await centre_of(zoe.card("2 of clubs").locator("svg")), await centre_of(zoe.card("2 of clubs"))
    assert picture[1] < place[1] - 200
    play(host.client("Zoe"), "2c")
    await caught_up(host, zoe)
    await finger.lift()
    assert await lifted(zoe) == ["6 of diamonds"]


@pytest.mark.parametrize(("motion", "effects"), [("no-preference", True), ("reduce", True), ("no-preference", False)])
async def test_cards_fly_from_their_seat_and_are_swept_unless_that_is_unwanted(host, chromium, motion, effects):
    zoe, (ann, cleo, dev) = await at_a_table(
        host, chromium, *HANDS, device={"reduced_motion": motion}, options={"must_play": "never"}
    )
    host.client("Zoe").send(Prefer("effects", effects))
    await caught_up(host, zoe)
    await zoe.page.evaluate(SPY)
    play(ann, "3c")
    await caught_up(host, zoe)
    seat, pile = await centre_of(zoe.seats.first), await centre_of(zoe.pile)
    for each in (host.client("Zoe"), cleo, dev):
        each.send(Pass())
    host.clock.until(lambda: ann.view().your_turn)
    play(ann, "5d")
    await caught_up(host, zoe)
    assert await names_of(zoe.pile.get_by_role("img")) == ["5 of diamonds"]
    moved = await zoe.page.evaluate("moved")
    if motion == "reduce" or not effects:
        assert moved == await zoe.page.evaluate("document.getAnimations()") == []
        return
    (_, flies_from, lands), (_, swept_from, swept_to) = [each for each in moved if each[0] == "#card-3c"]
    assert dist(flies_from, seat) < 40
    assert max(dist(lands, pile), dist(swept_from, pile)) < 40 < dist(swept_to, pile)
    await expect(zoe.pile.locator("use")).to_have_count(1)
