"""A key never does more than it says, and none plays a card that the player can't see."""

import pytest

from server.lobby.commands import Leave, Say
from server.lobby.limits import MOVING_ABOUT
from server.table import commands as do
from server.table.events import Reacted
from tests.support.guest import CTRL_C, ENTER, ESCAPE, MENU, RIGHT, until
from tests.support.lobby import heard, play
from tests.support.situations import SITUATIONS
from tui.runtime import reader

HANDS = ("8c 5c 5d", "9d Kd 2d", "7c 9c 6c", "Jc Qc 6d")


@pytest.fixture
async def her_turn(host):
    zoe, (ann, *others) = await host.seated(*HANDS, rules="regional")
    play(ann, "8c")
    await zoe.sees("Enter plays 9♦")
    host.let_them_notice()
    return zoe, ann, others


async def taken(host, zoe):
    """Waits until every key that Zoe has sent has been dealt with."""
    host.clock.advance(2)
    marker = f"done {zoe.raw.count(b'Say:')}"
    await zoe.press(f"/{marker}{ENTER}", f"Zoe: {marker}")


async def test_alt_and_enter_does_not_close_a_menu_and_play(host, her_turn):
    zoe, ann, _ = her_turn
    await zoe.press(MENU, "Menu")
    zoe.type(ESCAPE + ENTER)
    await taken(host, zoe)
    assert ann.view().turn == ("Zoe",)


async def test_a_key_that_is_held_down_plays_once(host, her_turn, monkeypatch):
    monkeypatch.setattr(reader, "SECONDS_TO_FIRST_REPEAT", 60)
    monkeypatch.setattr(reader, "SECONDS_BETWEEN_REPEATS", 30)
    zoe, ann, _ = her_turn
    await zoe.press(f"2{ENTER}", "You play 2♦")
    # A keyboard's first repeat comes later than the time for which a changed Enter is ignored.
    host.let_them_notice()
    for _ in range(10):
        zoe.type(ENTER)
        await host.settled(zoe)
    await taken(host, zoe)
    assert len(ann.view().moves) == 2


async def test_a_key_that_is_held_down_before_her_turn_plays_nothing_on_it(host, monkeypatch):
    monkeypatch.setattr(reader, "SECONDS_TO_FIRST_REPEAT", 60)
    monkeypatch.setattr(reader, "SECONDS_BETWEEN_REPEATS", 30)
    zoe, (ann, *_) = await host.seated(*HANDS, rules="regional")
    zoe.type(ENTER * 3)
    await host.settled(zoe)
    play(ann, "8c")
    await zoe.sees("Enter plays 9♦")
    host.let_them_notice()
    zoe.type(ENTER * 3)
    await taken(host, zoe)
    assert ann.view().turn == ("Zoe",)


async def test_a_second_press_plays_again(host, her_turn):
    zoe, *_ = her_turn
    await zoe.press(f"2{ENTER}", "You play 2♦")
    host.let_them_notice()
    await zoe.press(ENTER, "You lead 9♦")


async def test_an_arrow_that_is_held_down_in_the_settings_is_told_to_slow_down(host):
    zoe = await host.in_lobby("Zoe")
    await zoe.press("ms" + RIGHT * (MOVING_ABOUT.burst + 5), "Slow down")
    await zoe.press(ESCAPE, "Join the party")


async def test_caps_lock_answers_a_question(host):
    zoe = await SITUATIONS["question"](host)
    zoe.type("Y" + ENTER)
    await until(lambda: not host.client("Zoe").view().action(do.AnswerOffer))


async def test_a_letter_of_another_alphabet_says_what_to_do_in_a_menu(her_turn):
    await her_turn[0].press(f"{MENU}н", "Switch your keyboard to Latin")


async def test_azerty_digits_choose_their_ranks_and_react_to_nobody(host, her_turn):
    zoe, ann, _ = her_turn
    await zoe.press("(", "You have no 5s")
    await zoe.press("_", "You have no 8s")
    await zoe.press("é", "Enter plays 2♦")
    await zoe.press("ç", "Enter plays 9♦")
    assert not heard(ann, Reacted)


@pytest.mark.parametrize("size", [(48, 17), (40, 10), (84, 12)], ids=str)
async def test_a_short_window_shows_the_hand_and_the_pile_and_plays(host, her_turn, size):
    zoe, *_ = her_turn
    zoe.resize(*size)
    await until(lambda: host.app("Zoe").size == size)
    await host.settled(zoe)
    assert all(text in zoe.text for text in ("Beat: one 8", "Enter plays 9♦", "Cleo"))
    assert [rank in "".join(zoe.lines[-5:-1]) for rank in "9K2"] == [True] * 3
    await zoe.tap("K", from_row=size[1] - 5)
    await zoe.sees("Enter plays K♦")
    await zoe.press(ENTER, "Cleo to play", "Waiting")


async def test_talk_is_shown_for_a_moment_where_there_is_no_room_for_the_log(host, her_turn):
    zoe, ann, _ = her_turn
    zoe.resize(40, 10)
    await until(lambda: host.app("Zoe").size == (40, 10))
    ann.send(Say("hello"))
    await zoe.sees("Ann: hello")
    await zoe.press("k", "Enter plays K♦")


@pytest.mark.parametrize("size", [(35, 24), (80, 9)], ids=str)
async def test_no_key_plays_in_a_window_that_is_too_small_even_before_it_is_redrawn(host, her_turn, size):
    zoe, ann, _ = her_turn
    zoe.resize(*size)
    zoe.type(f"{ENTER} {ENTER}")
    await zoe.sees("Too small")
    zoe.resize(80, 24)
    await taken(host, zoe)
    assert ann.view().turn == ("Zoe",)


async def test_quit_says_that_the_table_will_close_once_the_others_have_left(her_turn):
    zoe, ann, others = her_turn
    for each in (ann, *others):
        each.send(Leave())
    await zoe.press(CTRL_C, "The table will close")
    await zoe.press("k", "rejoin ")


@pytest.mark.parametrize("yes", ["y", CTRL_C], ids=["y", "Ctrl+C"])
async def test_quit_keeps_the_seat_that_it_promised_even_if_the_others_then_leave(host, her_turn, yes):
    zoe, ann, others = her_turn
    await zoe.press(CTRL_C, "kept for 20")
    for each in (ann, *others):
        each.send(Leave())
    await zoe.press(yes, "rejoin ")
    assert host.lobby.rooms
