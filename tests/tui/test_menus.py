"""The lobby, the menus and the forms, by keys and by taps alone."""

import re

import pytest

from server.game.rules import OPTIONS
from server.lobby.commands import Create
from server.table.commands import Start
from server.table.events import Said
from server.words.options import GROUPS
from tests.support import internals
from tests.support.guest import DOWN, ENTER, MENU, until
from tests.support.lobby import heard, play

PHONES = [(36, 30), (40, 34), (45, 50)]


async def test_the_lobby_shows_who_is_here_and_what_each_table_is_doing(host):
    zoe = await host.in_lobby("Zoe")
    ann, _ = host.table(2)
    host.person("Max")
    await zoe.sees("Waiting for Ann to start")
    await zoe.sees("4 here")
    await zoe.sees("Zoe (you), Max")
    assert re.search(rf"{ann.view().table} +Ann, Bob", zoe.text)
    ann.send(Start())
    host.until_phase(ann, "play")
    await zoe.sees("Playing round 1")


async def test_a_move_is_not_kept_waiting_while_the_lobby_is_redrawn(host):
    zoe, (ann, *_) = await host.seated("8c 5c", "9d Kd", "7c 9c", "Jc Qc", rules="regional")
    async with internals.redrawing_the_lobby(host.app("Zoe")):
        play(ann, "8c")
        await zoe.sees("Enter plays 9♦")
        await (await host.guest("Max")).sees("That's me")


@pytest.mark.parametrize("size", PHONES, ids=str)
async def test_a_phone_opens_a_table_with_a_house_rule_and_leaves_it_by_taps_alone(host, size):
    zoe = await host.guest("Zoe", size=size)
    for label in ("That's me", "New table", "Pace", "fast", "House rules", "Special cards"):
        await zoe.tap(label)
        await host.settled(zoe)
    # The group has been scrolled into view once its last row shows.
    await zoe.sees("Jokers")
    await zoe.tap("Jack back")
    await zoe.tap("Open the table")
    await zoe.sees("Enter starts the game")
    settings = host.client("Zoe").view().settings
    assert (settings.pace, settings.rules.jack_back) == ("fast", True)
    for label in ("esc menu", "Leave the table", "Yes, give up"):
        await zoe.tap(label)
    await zoe.sees("Join the party")


async def test_a_phone_joins_from_the_list_by_a_tap(host):
    host.person("Ann").send(Create(name="Kitchen"))
    zoe = await host.in_lobby("Zoe", size=PHONES[0])
    await zoe.tap("Kitchen")
    await until(lambda: host.client("Zoe").seated)


async def test_the_arrows_lead_from_a_new_tables_choices_to_its_name(host):
    zoe = await host.in_lobby("Zoe")
    await zoe.press("n", "Open the table")
    await zoe.press(f"{DOWN * 8}Zoe's room{ENTER}", "Table code")
    assert host.client("Zoe").view().settings.name == "Zoe's room"


async def test_a_word_typed_at_the_lobby_does_not_end_a_guests_evening(host):
    zoe = await host.in_lobby("Zoe")
    await zoe.press("quick", "without an SSH key")
    await zoe.press(ENTER, "you against three bots")
    await zoe.press("qy", "Thanks")


async def test_a_menu_shows_the_turn_clock_and_says_when_a_bot_has_stepped_in(host):
    zoe, (ann, *_) = await host.seated("8c 5c", "9d Kd", "7c 9c", "Jc Qc", rules="regional")
    await zoe.press(MENU, "Leave the table")
    play(ann, "8c")
    await zoe.sees("YOUR TURN! 30 s. Tap here")
    host.clock.advance(10)
    await zoe.sees("YOUR TURN! 20 s. Tap here")
    # The line and the game behind the menu change in the same frame.
    host.clock.advance(20)
    await zoe.sees("A bot is playing for you! Press esc")


def test_each_option_is_in_one_group_of_the_form():
    assert sorted(name for _, names in GROUPS.values() for name in names) == sorted(OPTIONS)


async def test_the_game_goes_on_in_sight_behind_a_menu(host):
    zoe, (ann, *_) = await host.seated("8c 5c", "9d Kd", "7c 9c", "Jc Qc", rules="regional")
    await zoe.press(MENU, "Leave the table")
    assert "Beat" not in zoe.text
    play(ann, "8c")
    await zoe.sees("Beat")
    assert "Leave the table" in zoe.text
    await host.settled(zoe)
    assert zoe.cells == await host.repainted(zoe, host.app("Zoe"))


@pytest.mark.parametrize("keys", ["/\t/", "\t\t/"])
async def test_a_slash_in_the_lobby_starts_talk_wherever_tab_has_been(host, keys):
    zoe, ann = await host.in_lobby("Zoe"), host.person("Ann")
    await zoe.press(f"{keys}pizza{ENTER}", "Zoe: pizza")
    assert [each.text for each in heard(ann, Said)] == ["pizza"]
