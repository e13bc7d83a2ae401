"""Getting a seat back, as it looks on the screen."""

import asyncio
import re

import asyncssh
import pytest

from server.lobby.commands import Resume
from tests.support import internals
from tests.support.guest import CTRL_C, ENTER, MENU, RIGHT, until
from tests.support.lobby import play, seats

HANDS = ("8c 5c 5d", "9d Kd Ah", "7c 9c 6c", "Jc Qc 6d")
KEY = asyncssh.generate_private_key("ssh-ed25519")


async def keyed_game(host):
    return await host.seated(*HANDS, rules="regional", guest_options={"key": KEY})


async def cut_off(guest, witness):
    guest.hang_up()
    await until(lambda: not seats(witness)["Zoe"].connected)


def token_in(text):
    return re.search(r"\w{5}(-\w{5}){3}", text)[0]


async def test_a_key_is_straight_back_in_its_seat(host):
    zoe, (ann, *_) = await keyed_game(host)
    await cut_off(zoe, ann)
    again = await host.guest("anything", key=KEY)
    await again.sees("Zoe (you)")
    play(ann, "8c")
    await again.sees("Enter plays 9♦")


async def test_a_second_terminal_chooses_before_any_card_is_shown(host):
    zoe, _ = await keyed_game(host)
    second = await host.guest("Zoe", key=KEY)
    await second.sees("Continue as Zoe")
    assert "│9 " not in second.text
    await second.press("1", "Zoe (you)")
    await zoe.ends()
    assert b"taken over" in zoe.raw


async def test_a_friend_on_the_same_laptop_plays_as_somebody_else_or_watches(host):
    await keyed_game(host)
    friend, watcher = await host.guest("Zoe", key=KEY), await host.guest("Zoe", key=KEY)
    for guest in (friend, watcher):
        await guest.sees("Continue as Zoe")
    await friend.press("2", "That's me")
    await friend.press("Max" + ENTER, "Hello, Max")
    await watcher.press("3", "1 watching")
    assert "(you)" not in watcher.text
    assert host.client("Zoe").seated


async def test_watching_never_takes_a_seat_back(host):
    zoe, (ann, *_) = await keyed_game(host)
    await cut_off(zoe, ann)
    for user in ("watch", "Zoe"):
        guest = await host.guest(user, f"watch {ann.view().table}", key=KEY)
        await guest.sees("away")
        assert not ann.view().seat("Zoe").connected


async def test_a_guests_token_is_shown_on_request_and_at_goodbye_and_works_once(host):
    zoe, _ = await host.seated(*HANDS, rules="regional")
    await zoe.press(MENU + "ot", "Works once")
    await host.settled(zoe)
    token = token_in(zoe.text)
    await zoe.press(CTRL_C, "Quit?")
    zoe.type("y")
    await zoe.ends()
    assert token_in(zoe.raw.decode().rpartition("Your seat is kept")[2]) == token

    again = await host.guest("guest", f"rejoin {token}")
    await again.sees("Zoe (you)")
    third = await host.guest("guest", f"rejoin {token}")
    assert await third.ends() == 1


async def test_a_guest_whose_phone_died_asks_and_the_host_approves_with_one_key(host):
    ann = await host.in_lobby("Ann")
    await ann.press("p", "Table code")
    zoe = await host.in_lobby("Zoe")
    await zoe.press("p", "Get rid of your cards first. 3")
    await ann.tap("start", from_row=23)
    await zoe.sees("round 1")
    await cut_off(zoe, host.client("Ann"))

    borrowed = await host.guest("Zoe")
    await borrowed.sees("That's me")
    await borrowed.press(ENTER, "Welcome back?")
    await borrowed.press("y", "Asking for Zoe's seat")
    await ann.sees("Is that really Zoe")
    await ann.press("y" + ENTER, "Zoe is back")
    await borrowed.sees("You play from the next deal")
    await host.settled(borrowed)
    assert "░░" in borrowed.text
    assert not set("♣♦♥♠") & set("".join(borrowed.lines[-7:]))


async def test_after_a_crash_the_apology_says_how_to_come_back(host, monkeypatch, logged_errors):
    zoe, _ = await host.seated(*HANDS, rules="regional")
    with monkeypatch.context() as patch:
        patch.setattr(*internals.ENTER_AT_A_TABLE, lambda self: 1 / 0)
        zoe.type(ENTER)
        assert await zoe.ends() == 1
    assert "ZeroDivisionError" in logged_errors.pop()
    again = await host.guest("guest", f"rejoin {token_in(zoe.raw.decode())}")
    await again.sees("Zoe (you)")


async def test_a_table_that_cannot_be_saved_says_so(host, logged_errors):
    zoe, (ann, *_) = await host.seated(*HANDS, rules="regional")
    database = host.lobby.saver.store.connection
    database.execute("PRAGMA query_only = ON")
    play(ann, "8c")
    await zoe.sees("NOT SAVED")
    assert "Can't save" in logged_errors.pop()
    database.execute("PRAGMA query_only = OFF")
    host.clock.advance(5)
    await zoe.stops_seeing("NOT SAVED")


@pytest.mark.parametrize("turns", range(0, 12, 2))
async def test_a_key_that_comes_as_the_seat_is_taken_over_crashes_nothing(host, turns):
    zoe, _ = await keyed_game(host)
    await host.settled(zoe)
    zoe.type(RIGHT * 3)
    # The seat goes at each point of the keys' handling in turn.
    for _ in range(turns):
        await asyncio.sleep(0)
    host.lobby.connect("Zoe", key=KEY.get_fingerprint()).send(Resume())
    assert await zoe.ends() == 0
    assert b"taken over" in zoe.raw
