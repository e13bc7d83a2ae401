"""Keys that arrive in one burst mean what they would have meant one at a time. It is Zoe's turn."""

import pytest

from server.lobby.commands import Configure
from server.table.events import Said
from tests.support.guest import ENTER, ESCAPE, MENU, until
from tests.support.lobby import heard, play

# Each of these is a key that chooses, plays or passes, or that leaves the table.
DANGEROUS = "k g p s 9 l"


@pytest.fixture
async def her_turn(host):
    zoe, (ann, *_) = await host.seated("8c 5c 5d", "3d 9d Kd", "7c 9c 6c", "Jc Qc 6d", rules="regional")
    play(ann, "8c")
    await zoe.sees("Enter plays 9♦")
    host.let_them_notice()
    return zoe, ann


@pytest.mark.parametrize(
    ("opening", "enter"),
    [("/", "\r\n"), (MENU + "/", "\n"), ("?" + ESCAPE + "/", "\r"), ("/never mind" + ESCAPE + "/", "\r\n")],
)
async def test_a_line_typed_in_one_burst_is_said_and_plays_nothing(host, her_turn, opening, enter):
    zoe, ann = her_turn
    before = ann.view().version
    await zoe.press(f"{opening}{DANGEROUS}{enter}/done{enter}", "Zoe: done")
    assert [said.text for said in heard(ann, Said)] == [DANGEROUS, "done"]
    assert ann.view().version == before
    await zoe.sees("Enter plays 9♦")


async def test_a_line_typed_into_a_dialog_in_one_burst_plays_nothing(host, her_turn):
    zoe, ann = her_turn
    before = ann.view().version
    await zoe.press(f"{MENU}oskgp{ENTER}/done{ENTER}", "Zoe: done")
    assert list(host.client("Zoe").player.rule_sets) == ["kgp"]
    assert ann.view().version == before


async def test_the_keys_after_a_line_are_the_tables_again(host, her_turn):
    zoe, _ = her_turn
    await zoe.press(f"/hello{ENTER}k{ENTER}", "You play K♦")


@pytest.mark.parametrize("place", [(5, 10), (200, 90)], ids=["on the felt", "outside the window"])
async def test_a_tap_elsewhere_leaves_the_line_with_the_keys(host, her_turn, place):
    zoe, ann = her_turn
    await zoe.press("/", "Say:")
    zoe.click(*place)
    await zoe.press(DANGEROUS + ENTER, f"Zoe: {DANGEROUS}")
    assert ann.view().turn == ("Zoe",)


async def test_a_burst_goes_from_the_welcome_through_two_menus_to_a_game(host):
    zoe = await host.guest("Zoe")
    await zoe.sees("That's me")
    await zoe.press(f"Zed{ENTER}s22", "round 1")
    view = host.client("Zed").view()
    assert (view.rules.name, {seat.bot for seat in view.seats}) == ("regional", {None, "easy"})


@pytest.mark.parametrize("seconds_a_key", [0, 2])
async def test_a_sentence_without_a_slash_ends_up_in_the_line_unsent(host, her_turn, seconds_a_key):
    zoe, ann = her_turn
    ann.send(Configure(turn_clock=0))
    before = ann.view()
    ann.take_events()
    for sentence in ("good luck", "brb", "pass it", "My go?", "jk", "q", "xx", "да"):
        for key in (*sentence, ENTER) if seconds_a_key else [sentence + ENTER]:
            zoe.type(key)
            await until(lambda: host.app("Zoe").presenter.viewer.pressed_at == host.clock.now())
            host.clock.advance(seconds_a_key)
        await zoe.sees("Enter again sends it")
        await zoe.sees(f"Say: {sentence}")
        assert (ann.view(), ann.take_events()) == (before, [])
        await zoe.press(ESCAPE, "Enter plays")
    await zoe.press(f"good luck{ENTER}", "Enter again sends it")
    await zoe.press(ENTER, "Zoe: good luck")
